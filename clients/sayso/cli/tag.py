"""`sayso tag`."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Annotated

from typer import Argument

from sayso.cli import options
from sayso.cli.tagged_output import Prefix, TaggedOutput
from sayso.errors import InputError
from sayso.text.language_tags import primary_language
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.names.mined import MinedCorpus
from sayso.workflows.names.tagging import TAGS, UNTAGGED, read_examples, tagged_by_grammar, tagged_by_parse


def tag(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Parallel text, a manifest, or the folder of `sayso names`."),
    ],
    to: options.To,
    out: Prefix,
    force: options.Force = False,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Prefix each English sentence with a tag for the gender of its translation, as training data."""
    language = primary_language(to)
    output = TaggedOutput("tag", paths, out, language, force)
    with options.connect(servers) as client:
        if len(paths) == 1 and NamesFolder.is_at(paths[0]):
            mined = MinedCorpus(paths[0])
            if not mined.settings["parse"] or mined.settings["language"] != language:
                raise InputError(
                    f"{mined.path} was not mined with a parse of {language}; "
                    "mine it again without --no-parse, or tag the corpus itself"
                )
            lines = tagged_by_parse(mined)
        else:
            check_many = functools.partial(client.check_many, to=to, people=True, timeout=timeout)
            lines = tagged_by_grammar(read_examples(paths, language, output.manifest), check_many)
        output.write(lines, [*TAGS, UNTAGGED], json)
