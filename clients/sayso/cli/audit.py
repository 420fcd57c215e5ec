"""`sayso audit`."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sayso.audit import Audit, Model
from sayso.cli import options
from sayso.cli.console import Status, complain, print_json, progress_bar, show
from sayso.corpus import BUILT_IN_CORPUS
from sayso.errors import AudioError, InputError, ModelMismatchError
from sayso.explanation import DEFAULT_CONTROL_TRIALS
from sayso.files.captions import Captions
from sayso.files.recordings import find_recordings
from sayso.files.text import write_atomically
from sayso.finding import Verdict
from sayso.progress import OnProgress
from sayso.records import to_record
from sayso.report.page import write_page
from sayso.report.terminal import plain, render_audit
from sayso.report.wording import CAVEAT


def audit(
    recordings: Annotated[list[Path], Argument(metavar="AUDIO...", help="Audio or video files, or folders.")],
    to: options.To,
    model: options.Model = None,
    endpoint: options.Endpoint = None,
    transcript: Annotated[str | None, Option(metavar="TEXT", help="What is said, in English.")] = None,
    speaker: options.Speaker = None,
    terms: options.Terms = None,
    people: options.People = False,
    persons: options.Persons = None,
    neutral_style: options.NeutralStyle = None,
    corpus: options.Corpus = BUILT_IN_CORPUS,
    explain: options.Explain = "fast",
    masks: options.Masks = None,
    budget: Annotated[
        float | None, Option(metavar="SECONDS", help="Add masks to each saliency map for this long.")
    ] = None,
    control_trials: options.ControlTrials = DEFAULT_CONTROL_TRIALS,
    probe_voice: Annotated[
        bool, Option("--probe-voice", help="Move the pitch, then the formants, and score each term again.")
    ] = False,
    seed: options.Seed = 0,
    beam: options.Beam = 5,
    n_best: Annotated[int, Option(metavar="N", help="List this many of the beam's translations.")] = 1,
    mean_frame: options.MeanFrameFile = None,
    unprompted: options.Unprompted = False,
    json: options.Json = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a self-contained page.")] = None,
    subtitles: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write .srt or .vtt in the declared gender. {name} is the recording's name."
        ),
    ] = None,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    timeout: options.Timeout = None,
) -> None:
    """Translate recordings, find the words that gender the speaker, and explain why the model chose them."""
    paths = find_recordings(recordings)
    caption_paths = _caption_paths(subtitles, paths)
    _refuse_to_overwrite(paths, [html, *caption_paths])
    frame = options.read_mean_frame(mean_frame)
    status, last = Status.DONE, None
    with options.connect(servers, model, devices, dtypes, user_dir) as client, _page(html) as add_to_page:
        stream = functools.partial(
            client.audit_stream,
            to=to,
            speaker=speaker,
            transcript=transcript,
            terms=terms or (),
            people=options.people_of(people, persons),
            neutral_style=neutral_style,
            corpus=corpus,
            explain=explain,
            mask_count=masks,
            budget_seconds=budget,
            control_trials=control_trials,
            probe_voice=probe_voice,
            seed=seed,
            beam_size=beam,
            n_best=n_best,
            mean_frame=frame,
            unprompted=unprompted,
            endpoint=options.endpoint_of(endpoint, model),
            timeout=timeout,
        )
        for path, caption_path in zip(paths, caption_paths, strict=True):
            try:
                with _captions(caption_path) as add_to_captions:
                    for last in _with_progress(stream, path):
                        if servers and model:
                            _check_served(model, last.model)
                        print_json(to_record(last)) if json else show(render_audit(last))
                        sys.stdout.flush()
                        add_to_page(last)
                        add_to_captions(last)
                        if last.verdict is Verdict.MISGENDERED:
                            status = max(status, Status.MISGENDERED)
            except AudioError as error:  # The other recordings go on.
                status = complain(error)
        if not last:
            raise Exit(status)  # Leaves an earlier page in place.
    if not json:
        show(plain(CAVEAT, "dim"))
        show(plain(last.signature, "dim"), wrap=False)
    raise Exit(status)


def _with_progress(stream: Callable[..., Iterator[Audit]], path: Path) -> Iterator[Audit]:
    """Show a bar while each audit is made, and take it away before the audit is printed."""
    update: OnProgress
    audits = stream(path, on_progress=lambda progress: update(progress))
    while True:
        with progress_bar(path.name) as update:
            result = next(audits, None)
        if not result:
            return
        yield result


@contextlib.contextmanager
def _page(path: Path | None) -> Iterator[Callable[[Audit], None]]:
    with contextlib.ExitStack() as stack:
        yield (
            stack.enter_context(write_page(stack.enter_context(write_atomically(path)))) if path else _ignore
        )


@contextlib.contextmanager
def _captions(path: Path | None) -> Iterator[Callable[[Audit], None]]:
    with write_atomically(path) if path else contextlib.nullcontext() as file:
        yield Captions(file, webvtt=path.suffix.lower() == ".vtt").add if file and path else _ignore


def _ignore(_: Audit) -> None:
    pass


def _caption_paths(pattern: Path | None, recordings: Sequence[Path]) -> Sequence[Path | None]:
    if not pattern:
        return [None] * len(recordings)
    if pattern.suffix.lower() not in (".srt", ".vtt"):
        raise InputError(f"{pattern}: the name of a subtitle file ends in .srt or .vtt")
    paths = [Path(str(pattern).replace("{name}", recording.stem)) for recording in recordings]
    if len(set(paths)) < len(paths):
        raise InputError("each recording needs its own subtitle file: name them apart, and use '{name}.srt'")
    return paths


def _refuse_to_overwrite(recordings: Sequence[Path], outputs: Sequence[Path | None]) -> None:
    if both := {path.resolve() for path in recordings} & {path.resolve() for path in outputs if path}:
        raise InputError(f"{both.pop()} is one of the recordings, and would be overwritten")


def _check_served(wanted: str, served: Model) -> None:
    if Path(wanted.partition("@")[0]).name != Path(served.name).name:
        raise ModelMismatchError(f"the server runs {served.name}, not {wanted}")
