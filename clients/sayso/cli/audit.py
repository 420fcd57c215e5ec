"""`sayso audit`."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from sayso.cli import options
from sayso.cli.console import ExitStatus, print_json, print_message, report_error, show
from sayso.cli.flags import with_flags_of
from sayso.cli.progress import progress_bar
from sayso.errors import AudioError, InputError, ModelMismatchError
from sayso.files.outputs import Output, job_of, refuse_inputs
from sayso.files.recordings import find_recordings
from sayso.files.subtitle_writer import NOT_TRANSLATED, SubtitleWriter
from sayso.report.terminal import plain, render_audit
from sayso.report.wording import CAVEAT
from sayso.results.audit import Audit, Model
from sayso.results.explanation import Method
from sayso.results.finding import Verdict
from sayso.results.progress import OnProgress
from sayso.results.records import to_record
from sayso.workflows.audit.endpoint_system import VOICE_CALLS
from sayso.workflows.audit.options import AuditOptions
from sayso.workflows.audit.page import write_page
from sayso.workflows.check.companions import VOICES_SUFFIXES, Companions

_UNTRANSLATED = f"{{}}: the speech from {{:.1f}} s is not translated; look for “{NOT_TRANSLATED.strip()}”"


@with_flags_of(AuditOptions)
def audit(
    recordings: Annotated[list[Path], Argument(metavar="AUDIO...", help="Audio or video files, or folders.")],
    to: options.To,
    model: options.Model = None,
    endpoint: options.Endpoint = None,
    speakers: options.Speakers = None,
    addressees: options.Addressees = None,
    groups: options.Groups = None,
    voices: options.Voices = None,
    *,
    terms: options.Terms = None,
    people: options.People = False,
    persons: options.Persons = None,
    mean_frame: options.MeanFrameFile = None,
    json: options.Json = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a self-contained web page.")] = None,
    subtitles: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write .srt or .vtt in the declared gender. {name} stands for the recording's name.",
        ),
    ] = None,
    force: options.Force = False,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    text_model: options.TextModel = None,
    timeout: options.Timeout = None,
    **keywords: Any,
) -> None:
    """Translate recordings, find the words that gender the speaker, and explain why the model chose them."""
    paths = find_recordings(recordings)
    turns = Companions("voices", voices, VOICES_SUFFIXES) if voices else None
    voices_files = [turns.of(path, Path(path.name)) if turns else None for path in paths]
    page = Output(html, [job_of("audit", *recordings)], force) if html else None
    captions = [
        Output(out, [job_of("subtitles", path)], force) if out else None
        for path, out in zip(paths, _caption_paths(subtitles, paths), strict=True)
    ]
    outputs = list(filter(None, [page, *captions]))
    refuse_inputs([each.path for each in outputs], list(filter(None, [*paths, *voices_files, mean_frame])))
    for output in outputs:
        output.refuse_loss()
    frame = options.read_mean_frame(mean_frame)
    status, last = ExitStatus.DONE, None
    if endpoint and AuditOptions(**keywords).method is Method.VOICE:
        print_message(VOICE_CALLS)
    with (
        options.connect(servers, model, devices, dtypes, user_dir, text_model) as client,
        _page(page) as add_to_page,
    ):
        stream = functools.partial(
            client.audit_stream,
            to=to,
            speaker=speakers,
            addressee=addressees,
            we=groups,
            terms=terms or (),
            people=persons or people,
            mean_frame=frame,
            endpoint=options.endpoint_of(endpoint, model),
            timeout=timeout,
            word_times=bool(subtitles),
            **keywords,
        )
        for path, voices_file, caption in zip(paths, voices_files, captions, strict=True):
            try:
                with _captions(caption) as add_to_captions:
                    for last in _with_progress(functools.partial(stream, voices=voices_file), path):
                        if servers and model:
                            _check_served(model, last.model)
                        print_json(to_record(last)) if json else show(render_audit(last))
                        sys.stdout.flush()
                        add_to_page(last)
                        add_to_captions(last)
                        if last.verdict is Verdict.MISGENDERED:
                            status = max(status, ExitStatus.MISGENDERED)
                        if caption and last.is_untranslated:
                            print_message(_UNTRANSLATED.format(caption.path, last.start_seconds))
                            status = ExitStatus.SERVICE_FAILED
            except AudioError as error:  # The other recordings go on.
                status = report_error(error)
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
def _page(output: Output | None) -> Iterator[Callable[[Audit], None]]:
    with contextlib.ExitStack() as stack:
        yield (
            stack.enter_context(write_page(stack.enter_context(output.writing_text()))) if output else _ignore
        )


@contextlib.contextmanager
def _captions(output: Output | None) -> Iterator[Callable[[Audit], None]]:
    with output.writing_text() if output else contextlib.nullcontext() as file:
        yield (
            SubtitleWriter(file, webvtt=output.path.suffix.lower() == ".vtt").add
            if file and output
            else _ignore
        )


def _ignore(_: Audit) -> None:
    pass


def _caption_paths(pattern: Path | None, recordings: Sequence[Path]) -> Sequence[Path | None]:
    if not pattern:
        return [None] * len(recordings)
    if pattern.suffix.lower() not in (".srt", ".vtt"):
        raise InputError(f"{pattern}: the name of a subtitle file must end in .srt or .vtt")
    paths = [Path(str(pattern).replace("{name}", recording.stem)) for recording in recordings]
    if len(set(paths)) < len(paths):
        raise InputError(
            "each recording needs its own subtitle file: use --subtitles '{name}.srt', and no two "
            "recordings with one name"
        )
    return paths


def _check_served(wanted: str, served: Model) -> None:
    if Path(wanted.partition("@")[0]).name != Path(served.name.partition("+")[0]).name:
        raise ModelMismatchError(
            f"the server runs {served.name}, not {wanted}; leave out --model, or use another server"
        )
