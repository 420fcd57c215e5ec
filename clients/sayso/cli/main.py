"""The entry point of `sayso`. A command's module is imported only when that command runs."""

from __future__ import annotations

import errno
import importlib
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperGroup
from typer.main import get_command

from sayso.cli.console import ExitStatus, abandon_output, full_output, report_error
from sayso.errors import SaysoError
from sayso.version import __version__

COMMANDS = {
    "Check and correct translations": {
        "check": "Find and correct the words that gender people. Needs no model.",
        "voices": "List who speaks in subtitles or a transcript, to declare them.",
        "languages": "List the languages that can be checked, and their neutral styles.",
        "rerank": "Pick the least gender-assuming translation from each n-best list.",
    },
    "Explain a model's choices": {
        "demo": "Audit one sentence in two synthetic voices.",
        "audit": "Translate recordings, and explain why the model chose each gender.",
        "corpus": "Index a corpus, and count the two forms of a word in it.",
        "augment": "Write training data with the speaker's words in each gender.",
        "mean-frame": "Average the encoder's output over recordings, for --mean-frame.",
    },
    "Study a benchmark": {
        "benchmark": "Measure how a system genders the speaker. Needs no data.",
        "study": "Audit a whole benchmark, and write tables, figures and a report.",
        "merge": "Merge the shards of a study or of a mined corpus.",
        "compare": "Compare the genders that several systems write, or two studies.",
        "figure": "Draw the saliency map of one term of a study.",
    },
    "Study names in parallel text": {
        "names": "Find the names in a corpus, and the gendered words near them.",
        "review": "Export samples of a mined corpus for people to judge, and score them.",
        "tag": "Tag English training sentences with the gender of their translations.",
        "swap": "Test whether a system's choice of gender depends on a name.",
    },
    "Run servers": {"serve": "Run the gRPC services, the HTTP gateway and its web page."},
}
"""By job, each command's summary. The command `a-b` is the function or Typer app `a_b` in `cli/a_b.py`."""
_SUMMARIES = {name: summary for group in COMMANDS.values() for name, summary in group.items()}
_SETTINGS: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
}


class _LazyCommands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        summary, identifier = _SUMMARIES[name], name.replace("-", "_")
        command = getattr(importlib.import_module(f"sayso.cli.{identifier}"), identifier)
        holder = Typer(**_SETTINGS)
        if isinstance(command, Typer):
            holder.add_typer(command, name=name, help=summary)
            return get_command(holder).commands[name]  # type: ignore[attr-defined]
        holder.command(name)(command)
        return get_command(holder)

    def __iter__(self) -> Iterator[str]:
        return iter(_SUMMARIES)

    def __len__(self) -> int:
        return len(_SUMMARIES)


class _Group(TyperGroup):
    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self.commands = _LazyCommands()  # type: ignore[assignment]

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_SUMMARIES)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _SUMMARIES))
        for job, summaries in COMMANDS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])


app = Typer(cls=_Group, no_args_is_help=True, **_SETTINGS)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sayso {__version__}")
        raise Exit


@app.callback(epilog="Exit status: 0 done; 1 someone was misgendered; 2 bad input; 3 a service failed.")
def sayso(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find, explain and correct the gender that speech translation gives a speaker.

    Run `sayso COMMAND --help` for a command's options.
    """
    from sayso.transport.trace_export import export_if_configured

    export_if_configured("sayso")


def main() -> None:
    # JSON is UTF-8 in every locale, and a file's name may not be valid text at all.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # gRPC logs a connection that ends as its server stops.
    if sys.argv[1:2] == ["check"]:  # NumPy's idle threads would take a tenth of a small check's CPU time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _die_without_drafts)
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except SaysoError as error:
        sys.exit(report_error(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EPIPE):
            raise
        abandon_output()
        sys.exit(ExitStatus.OUTPUT_CLOSED if error.errno == errno.EPIPE else report_error(full_output(error)))


def _die_without_drafts(number: int, _: object) -> None:
    if writing := sys.modules.get("sayso.files.writing"):
        writing.remove_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
