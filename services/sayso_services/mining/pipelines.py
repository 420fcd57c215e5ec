"""spaCy's trained pipelines, by package name or folder."""

from __future__ import annotations

import importlib.util
import warnings
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language


def default_pipeline(language: str) -> str:
    return "en_core_web_sm" if language == "en" else f"{language}_core_news_sm"


@cache
def load_pipeline(name: str, language: str, component: str) -> Language:
    """With only what `component`, "ner" or "parser", needs."""
    if not importlib.util.find_spec("spacy"):
        raise ModelError("parsing needs spaCy; install Sayso's [names] or [all] extra, or use --no-parse")
    import spacy

    folder = Path(name)
    if folder.is_dir():  # An installed package's folder holds the pipeline one level down.
        name = str(next((each.parent for each in folder.glob("*/config.cfg")), folder))
    unused = ["parser", "tagger", "morphologizer", "attribute_ruler"] if component == "ner" else ["ner"]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # That it was trained with an older spaCy.
            pipeline = spacy.load(name, exclude=["lemmatizer", "senter", *unused])
    except (OSError, ValueError, ImportError, AttributeError) as error:
        wanted = name if name.isidentifier() else default_pipeline(language)
        raise ModelError(
            f"the spaCy pipeline {name} is missing or damaged; run `python -m spacy download {wanted}`, "
            f"or use --pipeline {language}=FOLDER or --no-parse"
        ) from error
    if pipeline.lang != language or component not in pipeline.pipe_names:
        raise ModelError(
            f"the spaCy pipeline {name} has no {component} for {language}; give another with --pipeline"
        )
    if "tok2vec" in pipeline.pipe_names and not pipeline.get_pipe("tok2vec").listening_components:  # type: ignore[attr-defined]
        pipeline.remove_pipe("tok2vec")  # The recogniser has one of its own.
    return pipeline


def signature(pipeline: Language) -> str:
    return f"{pipeline.lang}_{pipeline.meta['name']}@{pipeline.meta['version']}"
