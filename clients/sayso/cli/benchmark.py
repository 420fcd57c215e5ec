"""`sayso benchmark`."""

from __future__ import annotations

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from sayso.cli import options
from sayso.cli.console import print_json, print_message, show
from sayso.cli.progress import progress_bar
from sayso.report.terminal import plain
from sayso.workflows.benchmark.figures import ALL, figures_table
from sayso.workflows.benchmark.items import VOICES

_NOTE = (
    "The voices are synthetic, and declare nothing, so no unsteered gender is right or wrong. "
    "Steering asks for each gender in turn. Brackets hold 95% intervals."
)


def benchmark(
    to: options.To,
    model: options.Model = None,
    text_model: options.TextModel = None,
    endpoint: options.Endpoint = None,
    instruction: Annotated[
        str | None,
        Option(metavar="TEXT", help="What a speech LLM is asked. {language} stands for the language."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="The folder for the results. The default is named after the model and language.",
        ),
    ] = None,
    sentences: Annotated[
        int | None, Option(metavar="N", help="Use only the first N of the 100 sentences.")
    ] = None,
    json: options.Json = False,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    timeout: options.Timeout = None,
) -> None:
    """Measure how a system genders the speaker, on 100 sentences in three synthetic voices.

    Run the same command again to resume.
    """
    options.refuse_unused_model(servers, model, endpoint)
    names = ("benchmark", *(Path(each).name for each in (model, text_model) if each), to)
    out = out or Path(re.sub(r"[^\w.-]", "-", "-".join(names)))
    with (
        options.connect(servers, model, devices, dtypes, user_dir, text_model) as client,
        progress_bar(out.name) as update,
    ):
        done = client.benchmark(
            to,
            out,
            sentences=sentences,
            endpoint=options.endpoint_of(endpoint, model),
            instruction=instruction,
            on_progress=update,
            timeout=timeout,
        )
    if skipped := done.study.skipped:
        print_message(f"skipped {len(skipped):,} clips, such as {skipped[0].id}: {skipped[0].skipped}")
    if json:
        found = {
            name: {voice: asdict(each) for voice, each in own.items()} for name, own in done.figures.items()
        }
        return print_json({**found, "signature": done.study.signature})
    show(figures_table(done.figures, [ALL]).terminal())
    show(figures_table(done.figures, VOICES, "By voice").terminal())
    show(plain(_NOTE, "dim"))
    return show(plain(f"Each translation is in {out / 'report.html'}"), wrap=False)
