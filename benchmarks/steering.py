"""What steering gives and costs: whisper-small into French, each clip under both declarations.

python -m benchmarks.steering
"""

from __future__ import annotations

import time
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from benchmarks.environment import Clip, Journal, arctic_clips, librispeech_clips
from sayso import Client, Verdict

_MODEL = "openai/whisper-small"


def _steered(client: Client, clip: Clip, gender: str) -> dict[str, Any]:
    """Its time runs from the first forced term, since all before that is the unsteered translation."""
    began: list[float] = []
    audits = client.audit(
        clip.path,
        "fr",
        speaker=gender,
        transcript=clip.text,
        steer=True,
        causes=False,
        on_progress=lambda each: each.stage == "steering" and began.append(time.perf_counter()),
    )
    return {
        "seconds": time.perf_counter() - began[0] if began else 0,
        "text": " ".join(each.translation for each in audits),
        "is_marked": any(
            each.needs_review or each.verdict in (Verdict.CONSISTENT, Verdict.MISGENDERED) for each in audits
        ),
        "is_wrong": any(each.verdict is Verdict.MISGENDERED for each in audits),
        "is_doubtful": any(each.needs_review for each in audits),
    }


def _measure(client: Client, clip: Clip) -> dict[str, Any]:
    start = time.perf_counter()
    plain = client.audit(clip.path, "fr", transcript=clip.text, causes=False)
    seconds, runs = time.perf_counter() - start, []
    for gender in ("feminine", "masculine") if any(each.terms for each in plain) else ():
        rewritten = (getattr(each.rewrites, gender, each.translation) for each in plain)
        runs.append(_steered(client, clip, gender) | {"rewritten": " ".join(rewritten)})
    return {"seconds": seconds, "runs": runs}


def main() -> None:
    clips, journal = [*arctic_clips(), *librispeech_clips()], Journal("steering")
    with Client.local(_MODEL, dtype="auto") as client:
        client.audit(clips[-1].path, "fr", transcript=clips[-1].text, causes=False)
        results = [journal.get(clip.name, partial(_measure, client, clip)) for clip in clips]
    runs = [run for each in results for run in each["runs"]]
    marked, forced = [run for run in runs if run["is_marked"]], [run for run in runs if run["seconds"]]
    wrong, doubtful = (sum(run[name] for run in marked) for name in ("is_wrong", "is_doubtful"))
    print(
        f"{len(clips)} clips; of {len(marked)} marked outputs, {wrong} are wrong, and {doubtful} need review"
    )
    unsteered = 2 * sum(each["seconds"] for each in results)
    print(f"{1 + sum(run['seconds'] for run in runs) / unsteered:.2f}× the translation's time")
    others = [run for run in forced if run["text"] != run["rewritten"]]
    print(f"{len(others)} of {len(forced)} steered outputs differ from the rewritten translation:")
    for run in others:
        alike = SequenceMatcher(None, run["rewritten"].split(), run["text"].split()).ratio()
        print(f"  {alike:.0%} alike: {run['rewritten']} → {run['text']}")


if __name__ == "__main__":
    main()
