"""The text subtitle tracks of an MKV or an MP4, as files of subtitles. The video itself is only read."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.clock import write_clock
from sayso.files.decoding import MAX_DOCUMENT_BYTES
from sayso.files.options import ReadOptions
from sayso.results.unchecked import Cause, Unchecked
from sayso.text.language_tags import language_of

if TYPE_CHECKING:
    from av.container import InputContainer

VIDEO_SUFFIXES = {".mkv", ".mks", ".webm", ".mp4", ".m4v", ".mov"}

_FORMATS = {
    "subrip": "srt",
    "srt": "srt",
    "mov_text": "srt",
    "text": "srt",
    "webvtt": "vtt",
    "ass": "ass",
    "ssa": "ass",
}
_ASS_FIELDS = "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"


class Track(NamedTuple):
    number: int
    """Among the subtitle tracks, from 1."""
    codec: str
    language: str | None

    @property
    def format(self) -> str:
        """Empty for a track of pictures."""
        return _FORMATS.get(self.codec, "")

    @property
    def suffix(self) -> str:
        """Of the file that players look for beside the video: `.es.srt`."""
        return f".{self.language}.{self.format}" if self.language else f".{self.format}"

    def __str__(self) -> str:
        return f"{self.number} ({self.language or 'no language'}, {self.format or 'pictures'})"


def choose_track(file: BinaryIO, options: ReadOptions) -> Track:
    with _opened(file) as media:
        return _chosen(_tracks(media), options)


def read_track(file: BinaryIO, options: ReadOptions) -> tuple[Track, bytes, list[Unchecked]]:
    """The track, its text as a file of its format, and the other tracks."""
    with _opened(file) as media:
        track = _chosen(tracks := _tracks(media), options)
        stream, size = media.streams.subtitles[track.number - 1], 0
        parts = [_header(track, stream.codec_context.extradata or b"")]
        for packet in media.demux(stream):
            if packet.pts is not None and packet.time_base and (text := _text(track, bytes(packet))):
                start, end = (
                    float(at * packet.time_base) for at in (packet.pts, packet.pts + (packet.duration or 0))
                )
                parts.append(_cue(track, len(parts), max(start, 0), max(end, 0), text))
                if (size := size + len(text)) > MAX_DOCUMENT_BYTES:
                    raise InputError(f"the track is larger than {MAX_DOCUMENT_BYTES // 10**6} MB; split it")
    others = [
        Unchecked(None, f"subtitle track {each} was not the one chosen", Cause.EXCLUDED)
        for each in tracks
        if each != track
    ]
    return track, b"".join(parts), others


@contextlib.contextmanager
def _opened(file: BinaryIO) -> Iterator[InputContainer]:
    import av  # Slow to import, and other checks do without it.

    try:
        # FFmpeg is handed an open file and no protocol, so nothing in it can make it fetch.
        with av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore") as media:
            yield media
    except av.FFmpegError as error:
        raise InputError(f"not a video, or a corrupt one ({error.strerror}); give its subtitles") from None


def _tracks(media: InputContainer) -> list[Track]:
    return [
        Track(
            number,
            each.codec_context.name if each.codec_context else "",
            language_of(each.language or "") or (None if each.language in (None, "und") else "other"),
        )
        for number, each in enumerate(media.streams.subtitles, 1)
    ]


def _chosen(tracks: Sequence[Track], options: ReadOptions) -> Track:
    if not (texts := [each for each in tracks if each.format]):
        raise InputError(
            "this video has no subtitle track of text; translate it with `sayso audit`, or give its subtitles"
        )
    if options.track is not None:
        fitting = [each for each in texts if each.number == options.track]
    else:
        tagged = [each for each in texts if not options.to or each.language == options.language]
        fitting = tagged or [each for each in texts if not each.language]
    if len(fitting) != 1:
        raise InputError(
            f"{'several subtitle tracks fit' if fitting else 'no subtitle track fits'}; choose one with ",
            Setting("track"),
            f": {', '.join(map(str, tracks))}",
        )
    return fitting[0]


def _header(track: Track, private: bytes) -> bytes:
    if track.format != "ass":
        return b"WEBVTT\n\n" * (track.format == "vtt")
    header = private.rstrip(b"\0").partition(b"[Events]")[0].replace(b"\r\n", b"\n").rstrip()
    return header + f"\n\n[Events]\n{_ASS_FIELDS}\n".encode()


def _text(track: Track, packet: bytes) -> bytes:
    """MP4 gives the text's length first, and its styles after it."""
    text = packet[2 : 2 + int.from_bytes(packet[:2], "big")] if track.codec == "mov_text" else packet
    return b"\n".join(line for line in text.rstrip(b"\0").splitlines() if line.strip())


def _cue(track: Track, number: int, start: float, end: float, text: bytes) -> bytes:
    if track.format == "ass":  # Matroska puts the order of reading first, and leaves the times out.
        layer, _, rest = text.partition(b",")[2].partition(b",")
        times = ",".join(write_clock(round(each, 2))[1:-1] for each in (start, end))
        return b"Dialogue: %b,%b,%b\n" % (layer, times.encode(), rest.replace(b"\n", b"\\N"))
    times = " --> ".join(write_clock(each, "," if track.format == "srt" else ".") for each in (start, end))
    return b"%d\n%b\n%b\n\n" % (number, times.encode(), text)
