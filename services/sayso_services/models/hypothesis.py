"""A translation as a model wrote it, and the places in it where the model chose a gender."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sayso.errors import InputError, LanguageError, UnsupportedError
from sayso.results.audit import Architecture
from sayso.results.term import FormPair
from sayso_services.models.beam import Search
from sayso_services.models.model import SpeechModel
from sayso_services.models.vocabulary import Pieces, Vocabulary

_SPARE_PIECES = 32
_MAX_PIECES_A_SECOND = 14
"""Fast speech needs about half of this. The limit only ends a search that is hallucinating."""


@dataclass(frozen=True)
class Hypothesis:
    text: str
    language: str
    prompt: str = ""
    pieces: Pieces = ()
    log_probs: tuple[float, ...] = ()


@dataclass(frozen=True)
class Contrast:
    """Two forms that could stand at `start` in a hypothesis."""

    start: int
    forms: FormPair


@dataclass(frozen=True)
class Fork:
    """A contrast in pieces: the context, and the two words that could follow it."""

    context: Pieces
    feminine: Pieces
    masculine: Pieces


def lead(model: SpeechModel, language: str, prompt: str = "") -> Pieces:
    """The model's lead, or an error if it can't write the language or take a prompt."""
    if model.languages is not None and language not in model.languages:
        known = f"; it writes {', '.join(sorted(model.languages))}" if len(model.languages) < 20 else ""
        raise LanguageError(
            f"{model.checkpoint.name} does not write the language {language!r}{known}; "
            "choose another language or model"
        )
    pieces = model.lead(language, prompt)
    if prompt and model.architecture is not Architecture.SPEECH_LLM and pieces == model.lead(language):
        raise UnsupportedError(f"{model.checkpoint.name} takes no prompt; leave it out")
    if len(pieces) >= model.max_length:
        raise InputError(f"the prompt is longer than {model.checkpoint.name} can read; shorten it")
    return pieces


def plan_search(model: SpeechModel, language: str, prompt: str, beam_size: int, seconds: float) -> Search:
    pieces = lead(model, language, prompt)
    enough = _SPARE_PIECES + round(_MAX_PIECES_A_SECOND * seconds)
    return Search(pieces, beam_size, min(enough, model.max_length - len(pieces)))


def locate(model: SpeechModel, hypothesis: Hypothesis, contrast: Contrast) -> Fork:
    """Find a contrast among the hypothesis's pieces.

    The fork lies at the last space before the contrast, so `l'étudiante` and `¡Encantada` are scored whole.
    The model's own pieces are used wherever they line up with the text.
    """
    vocabulary, text = model.vocabulary, hypothesis.text
    if not 0 <= contrast.start <= len(text):
        raise InputError(
            f"a contrast starts at {contrast.start}, outside a text of {len(text)} characters; "
            "give an offset inside it"
        )
    own = hypothesis.pieces or vocabulary.split_opening(text)
    attached = re.split(r"\s", text[: contrast.start])[-1]
    before = text[: contrast.start - len(attached)].rstrip()
    context = vocabulary.split_opening(before, own)
    rest = own[len(context) :] if own[: len(context)] == context else ()
    space = " " if context or vocabulary.spell(own[:1]).startswith(" ") else ""
    feminine, masculine = (
        _word(vocabulary, rest, attached + form, space)
        for form in (contrast.forms.feminine, contrast.forms.masculine)
    )
    context = lead(model, hypothesis.language, hypothesis.prompt) + context
    if len(context) + max(len(feminine), len(masculine)) > model.max_length:
        raise InputError(f"the text is longer than {model.checkpoint.name} can read; shorten it")
    return Fork(context, feminine, masculine)


def _word(vocabulary: Vocabulary, pieces: Pieces, text: str, space: str) -> Pieces:
    """The first of `pieces` if they spell `text`, and otherwise the tokenizer's pieces for it."""
    for count in range(len(pieces) + 1):
        if vocabulary.spell(pieces[:count]).strip() == text:
            return pieces[:count]
    return vocabulary.split(space + text)
