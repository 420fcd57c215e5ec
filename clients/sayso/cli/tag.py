"""`sayso tag`."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.cli.console import print_json
from sayso.cli.progress import counted
from sayso.errors import InputError
from sayso.files.parallel import read_corpus
from sayso.text.language_tags import primary_language
from sayso.workflows.names.cleaning import pairs_in
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.names.mined import MinedCorpus
from sayso.workflows.names.tagging import TAGS, marked_by_grammar, marked_by_parse, write_tagged


def tag(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Parallel text, or the folder of `sayso names`.")
    ],
    to: options.To,
    out: Annotated[Path, Option("--out", metavar="PREFIX", help="Write PREFIX.en and PREFIX.LANGUAGE.")],
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Prefix each English sentence with a tag for the gender of its translation, as training data."""
    language = primary_language(to)
    outputs = {Path(f"{out}{suffix}").resolve() for suffix in ("", ".en", f".{language}")}
    if not outputs.isdisjoint(path.resolve() for path in paths if not path.is_dir()):
        raise InputError(f"--out {out} would overwrite the corpus; choose another prefix")
    with options.connect(servers) as client:
        if len(paths) == 1 and NamesFolder.is_at(paths[0]):
            mined = MinedCorpus(paths[0])
            if not mined.settings["parse"] or mined.settings["language"] != language:
                raise InputError(
                    f"{mined.path} was not mined with a parse of {language}; "
                    "mine it again without --no-parse, or tag the corpus itself"
                )
            lines = marked_by_parse(mined)
        else:
            check_many = functools.partial(client.check_many, to=to, people=True, timeout=timeout)
            lines = marked_by_grammar(pairs_in(read_corpus(paths, language)), check_many)
        written = write_tagged(counted(lines, "lines"), out, language)
    counts = {name: written[name] for name in (*TAGS, "untagged")}
    print_json(counts) if json else print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
