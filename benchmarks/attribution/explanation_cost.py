"""What a default explanation costs, in translations of its sentence, for the terms that flip in a study.

python -m benchmarks.attribution.explanation_cost STUDY [--sample 7]
"""

from __future__ import annotations

import argparse
import random
from functools import partial
from statistics import median

from benchmarks.environment import arctic_clips
from benchmarks.measuring import seconds
from sayso import Client, Study


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", help="a study of ARCTIC; see docs/studies.md")
    parser.add_argument("--sample", type=int, default=7, help="how many of its rows to draw")
    arguments = parser.parse_args()
    study, ratios = Study(arguments.study), []
    flipped = [row for row in study.rows if len(row.terms) == 1 and row.terms[0].flipped]
    model, language = study.settings["model"], study.settings["language"]
    with Client.local(model["name"], dtype=model["dtype"]) as client:
        other = arctic_clips()[0]
        client.audit(
            other.path, language, transcript=other.text, mask_count=1, control_trials=1
        )  # Loads all.
        for row in random.Random(0).sample(flipped, min(arguments.sample, len(flipped))):
            audit = partial(client.audit, row.audio, language, transcript=row.source)
            # The service remembers a recording's encoder output, so only the first call pays for it.
            translation = seconds(partial(audit, explain="off"))
            again = seconds(partial(audit, explain="off"))
            explanation = seconds(audit) - again
            ratios.append(explanation / translation)
            print(
                f"{row.id}: {translation:.1f} s and {explanation:.1f} s; {row.terms[0].flipped_at:.0%}",
                flush=True,
            )
    print(f"median of {len(ratios)}: {median(ratios):.1f}× the translation")


if __name__ == "__main__":
    main()
