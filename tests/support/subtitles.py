"""Writes small subtitle files."""

from sayso.files.clock import write_clock


def srt(*cues, step=2, start=0):
    times = [
        (write_clock(start + step * n, ","), write_clock(start + step * n + 1.5, ","))
        for n in range(len(cues))
    ]
    return "".join(f"{n + 1}\n{times[n][0]} --> {times[n][1]}\n{cue}\n\n" for n, cue in enumerate(cues))


def vtt(*cues):
    header = "WEBVTT - Estoy solo\n\nSTYLE\n::cue { color: red }\n\nNOTE Estoy solo.\n\n"
    return header + "".join(
        f"cue {n}\n00:{n:02}.000 --> 00:{n:02}.900 align:start\n{cue}\n\n" for n, cue in enumerate(cues)
    )


def before_and_after(template):
    """A text in which `⟨o|a⟩` is what is written, and what it must become."""
    parts = template.replace("⟩", "⟨").split("⟨")
    return [
        "".join(part.split("|")[side] if at % 2 else part for at, part in enumerate(parts)) for side in (0, 1)
    ]
