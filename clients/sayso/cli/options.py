"""Options that several subcommands take, and the client that they describe."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sayso.client import Client
from sayso.errors import InputError
from sayso.files.formats import FORMATS
from sayso.files.text import read_lines
from sayso.results.mean_frame import MeanFrame
from sayso.text.language_tags import primary_language
from sayso.transport.connection import Connection
from sayso.transport.deployment import (
    DEFAULT_ENDPOINT_MODEL,
    DEFAULT_MODEL,
    MODEL_SERVICES,
    SERVICES,
    UPSTREAM_KEY,
)
from sayso.transport.embedded import InProcessGrammar

if TYPE_CHECKING:
    from sayso.workflows.audit.endpoint import SpeechEndpoint

To = Annotated[
    str,
    Option("--to", metavar="LANGUAGE", help="The translation's language, such as es. See `sayso languages`."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object per line.")]
Terms = Annotated[
    list[str] | None,
    Option(
        "--term",
        metavar="FEMININE/MASCULINE",
        help="Treat this pair of forms as the speaker's wherever it occurs. Repeatable.",
    ),
]
Speaker = Annotated[
    str | None,
    Option(metavar="GENDER", help="The gender that the speaker declares: feminine, masculine or neutral."),
]
Speakers = Annotated[
    list[str] | None,
    Option(
        "--speaker",
        metavar="[NAME=]GENDER",
        help="The gender that a speaker declares: feminine (or female, woman), masculine (male, man) "
        "or neutral (nonbinary). "
        "Without NAME=, it is for the only voice, or for all who are not named. "
        "*=GENDER is for everyone. Repeatable.",
    ),
]
Addressees = Annotated[
    list[str] | None,
    Option(
        "--addressee",
        metavar="[SPEAKER=]GENDER",
        help="The gender of whoever is spoken to, by everyone or by one speaker. Repeatable.",
    ),
]
Groups = Annotated[
    list[str] | None,
    Option(
        "--we",
        metavar="[SPEAKER=]GENDER",
        help="The gender in which to write “we”, for everyone or for one speaker. Repeatable.",
    ),
]
Voices = Annotated[
    Path | None,
    Option(
        "--voices",
        metavar="FILE",
        help="Who spoke when: RTTM, or a table of times or cues. {name} stands for each input's name.",
    ),
]
Files = Annotated[
    list[Path] | None,
    Argument(
        metavar="[FILE]...",
        help="Subtitles, videos, transcripts, XLIFF, PO, tables or folders. The default is stdin.",
    ),
]
Format = Annotated[
    str | None,
    Option("--format", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}. The default is to detect it."),
]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The files' encoding, such as windows-1252. The default is UTF-8, or what a file declares.",
    ),
]
Endpoint = Annotated[
    str | None,
    Option(
        "--endpoint",
        metavar="URL",
        help="Test an OpenAI-style API, by the URL of its /chat/completions or /audio/transcriptions. "
        "--model is its model, and SAYSO_UPSTREAM_KEY its key.",
    ),
]
People = Annotated[bool, Option("--people", help="Also report named and other third persons.")]
Persons = Annotated[
    list[str] | None,
    Option(
        "--person",
        metavar="NAME[=GENDER]",
        help="Report on a person, given by name or by an English word such as teacher, and optionally "
        "declare their gender. Repeatable.",
    ),
]
NeutralStyle = Annotated[
    str | None, Option(metavar="STYLE", help="How neutral forms are written, such as ':in' in German.")
]
Corpus = Annotated[str, Option(metavar="NAME", help="The corpus in which forms are counted.")]
Lines = Annotated[bool, Option("--lines", help="Count the lines that hold a form, not occurrences.")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", min=0, help="The time limit for each segment or batch.")
]
Servers = Annotated[
    list[str] | None,
    Option("--server", metavar="[SERVICE=]ADDRESS", help="Use running services, at HOST:PORT. Repeatable."),
]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME", help=f"A hub name, a folder or a fairseq checkpoint. The default is {DEFAULT_MODEL}."
    ),
]
TextModel = Annotated[
    str | None,
    Option(metavar="NAME", help="A Marian, M2M100, NLLB or T5, which translates what --model transcribes."),
]
Devices = Annotated[
    list[str] | None,
    Option("--device", metavar="[SERVICE=]DEVICE", help="auto (the default), cpu or cuda[:N]. Repeatable."),
]
Dtypes = Annotated[
    list[str] | None,
    Option(
        "--dtype",
        metavar="[SERVICE=]DTYPE",
        help="float32 (the default), float16, bfloat16, int8, or auto: int8 where it runs. Repeatable.",
    ),
]
Force = Annotated[
    bool, Option("--force", help="Replace a file that is not an earlier result of the same job.")
]
Track = Annotated[
    int | None,
    Option(
        metavar="N", help="Which subtitle track of a video, counting from 1. The default is the language's."
    ),
]
Seed = Annotated[int, Option(metavar="N", help="The random seed.")]
MeanFrameFile = Annotated[
    Path | None,
    Option(
        metavar="FILE", help="Estimate the internal language model with this file from `sayso mean-frame`."
    ),
]
UserDir = Annotated[
    str | None,
    Option(
        metavar="FOLDER", help="A fairseq user directory; or a fork of fairseq, by folder, archive or URL."
    ),
]
Pipelines = Annotated[
    list[str] | None,
    Option("--pipeline", metavar="LANGUAGE=NAME", help="A spaCy package or folder to use. Repeatable."),
]
Out = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the results.")]
Folder = Annotated[Path, Argument(metavar="DIR", help="The folder of results.")]
Shard = Annotated[str | None, Option(metavar="I/N", help="Do only the Ith of N shards of the work.")]
NoReport = Annotated[bool, Option("--no-report", help="Write no report. `sayso merge` writes it later.")]


def endpoint_of(url: str | None, model: str | None) -> SpeechEndpoint | None:
    from sayso.workflows.audit.endpoint import SpeechEndpoint  # It loads PyAV, which a check does without.

    return SpeechEndpoint(url, model or DEFAULT_ENDPOINT_MODEL, os.environ.get(UPSTREAM_KEY)) if url else None


def by_language(pipelines: Sequence[str] | None) -> dict[str, str]:
    named = [each.partition("=") for each in pipelines or ()]
    if not all(name for _, _, name in named):
        raise InputError("give each pipeline with its language: --pipeline fr=fr_core_news_md")
    return {primary_language(language): name for language, _, name in named}


def by_service(values: Sequence[str] | None, services: Sequence[str] = MODEL_SERVICES) -> dict[str, str]:
    """Read `SERVICE=VALUE` for one service, and a bare value for all the others."""
    named = dict(value.rpartition("=")[::2] for value in values or ())
    return (dict.fromkeys(services, named.pop("")) if "" in named else {}) | named


def read_mean_frame(path: Path | None) -> MeanFrame | None:
    return MeanFrame.from_json("".join(line.text for line in read_lines(path))) if path else None


def connect_for_checks(servers: Sequence[str] | None) -> Client:
    """Without servers, run the grammar service in this process, which starts sooner than a second one."""
    if servers:
        return connect(servers)
    grammar = InProcessGrammar()
    return Client.from_connection(Connection(grammar.address, grammar.close))


def refuse_unused_model(servers: Sequence[str] | None, model: str | None, endpoint: str | None) -> None:
    if servers and model and not endpoint:
        raise InputError("--model does not go with --server; pass it to `sayso serve`")


def connect(
    servers: Sequence[str] | None,
    model: str | None = None,
    devices: Sequence[str] | None = None,
    dtypes: Sequence[str] | None = None,
    user_dir: str | None = None,
    text_model: str | None = None,
    pipelines: Sequence[str] | None = None,
) -> Client:
    if not servers:
        return Client.local(
            model or DEFAULT_MODEL,
            device=by_service(devices),
            dtype=by_service(dtypes),
            user_dir=user_dir,
            pipelines=by_language(pipelines),
            text_model=text_model,
        )
    if devices or dtypes or user_dir or text_model or pipelines:
        raise InputError(
            "--device, --dtype, --user-dir, --text-model and --pipeline do not go with --server; "
            "pass them to `sayso serve`"
        )
    return Client(by_service(servers, SERVICES))
