"""`sayso augment`."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.cli.tagged_output import Prefix, TaggedOutput
from sayso.results.term import Gender
from sayso.text.language_tags import primary_language
from sayso.workflows.names.tagging import LEFT_OUT, UNTAGGED, in_each_gender, read_examples


def augment(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Parallel text, or a fairseq manifest.")],
    to: options.To,
    out: Prefix,
    neutral: Annotated[bool, Option("--neutral", help="Write a neutral copy too.")] = False,
    neutral_style: options.NeutralStyle = None,
    force: options.Force = False,
    json: options.Json = False,
    servers: options.Servers = None,
    timeout: options.Timeout = None,
) -> None:
    """Write training data with the speaker's words in each gender, tagged. Doubtful rows are left out."""
    language, genders = primary_language(to), [Gender.FEMININE, Gender.MASCULINE, *[Gender.NEUTRAL] * neutral]
    output = TaggedOutput("augment", paths, out, language, force)
    with options.connect(servers) as client:
        check_many = functools.partial(client.check_many, to=to, neutral_style=neutral_style, timeout=timeout)
        examples = in_each_gender(read_examples(paths, language, output.manifest), check_many, genders)
        output.write(examples, [*(f"<{gender}>" for gender in genders), UNTAGGED, LEFT_OUT], json)
