"""Compares the attribution methods on the same terms.

    python -m benchmarks.attribution [--dtype bfloat16] [--picture FILE.svg]

The first run takes one to three hours of one core, nearly all for the reference's maps, which are kept.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.attribution import cases, maps, peers
from benchmarks.attribution.maps import Map, Method
from benchmarks.environment import Journal
from sayso.report.chart import BLUE, GREY, ORANGE, Axis, Chart, Series, unit_axis
from sayso.results.explanation import SHARES, Fate
from sayso.results.saliency import top_cells
from sayso_services.attribution import fast, flip, reference
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.models.backends import load_model
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement

_RANDOM_SEEDS = 5


def ours(method, masks: int) -> Method:
    return lambda masked, seed: finish(method.saliency(masked, seed, Budget(masks)))[0]


def random_map(masked: MaskedModel, seed: int) -> Map:
    segmentation = masked.segmentations[seed % len(masked.segmentations)]
    return np.random.default_rng(seed).random(len(segmentation), np.float32)[segmentation.labels]


METHODS: dict[str, Method] = {
    "random": random_map,
    "reference": ours(reference, reference.MASK_COUNT),
    "fast": ours(fast, fast.MASK_COUNT),
    "fast, 4 masks": ours(fast, 4),
    "fast, 48 masks": ours(fast, 48),
    "FeatureAblation": peers.feature_ablation,
    "IntegratedGradients": peers.integrated_gradients,
}


def overlap(one: Map, other: Map) -> float:
    """The share of the top 10% of cells that two maps have in common. Chance is 0.1."""
    return float(top_cells(one, 0.1)[top_cells(other, 0.1)].mean())


def measure(journal: Journal, model: SpeechModel, case: cases.Case, name: str, reseed: bool) -> dict:
    masked, method = case.masked(model), METHODS[name]

    def run(name: str, seed: int) -> maps.Run:
        return maps.run(journal, f"{case.name}-{name}-{seed}", METHODS[name], masked, seed)

    runs = [run(name, seed) for seed in range(_RANDOM_SEEDS if name == "random" else 1)]
    curves = np.array(
        [
            masked.preferences([top_cells(each.saliency, share) for share in SHARES])[:, 0].numpy()
            for each in runs
        ]
    )
    fates = [finish(flip.flip_test(masked, 0, each.saliency)).fate for each in runs if case.decodes]
    first, cheap = runs[0], name not in ("reference", "FeatureAblation")
    dither = np.random.default_rng(0).uniform(-1, 1, len(case.samples)).astype(np.float32) / 32768
    dithered = replace(case, samples=case.samples + dither)
    return {
        "curve": curves.mean(axis=0).tolist(),
        "seconds": first.seconds,
        "passes": first.passes,
        "peak MB": first.megabytes,
        "preference": curves.mean(),
        "flips": fmean(fate is Fate.FLIPPED for fate in fates)
        if fates
        else (curves.min(axis=1) < 0.5).mean(),
        "lost": fmean(fate is Fate.LOST for fate in fates) if fates else None,
        "two seeds": overlap(first.saliency, run(name, 1).saliency) if cheap or reseed else None,
        "dithered": overlap(first.saliency, method(dithered.masked(model), 0)) if cheap else None,
        "reference": overlap(first.saliency, run("reference", 0).saliency),
    }


def mean(results: Iterable[dict], column: str) -> float:
    defined = [each[column] for each in results if each[column] is not None]
    return fmean(defined) if defined else float("nan")


def report(title: str, results: dict[str, list[dict]]) -> None:
    columns = [name for name in results["fast"][0] if name != "curve"]
    chance, best = (mean(results[name], "preference") for name in ("random", "reference"))
    print(f"\n{title}, {len(results['fast'])} terms")
    print(f"{'':20}", *(f"{name:>10}" for name in (*columns, "gain", "speed-up")))
    for name, each in results.items():
        gain = (chance - mean(each, "preference")) / (chance - best)
        speed = mean(results["reference"], "seconds") / mean(each, "seconds")
        print(
            f"{name:20}",
            *(f"{value:10.5g}" for value in np.round([*(mean(each, c) for c in columns), gain, speed], 2)),
        )
    wins = [
        a["preference"] < b["preference"] for a, b in zip(results["fast"], results["reference"], strict=True)
    ]
    print(f"fast's curve is lower than the reference's for {sum(wins)} of {len(wins)}")


def picture(results: dict[str, list[dict]]) -> str:
    looks = {
        "fast": (ORANGE, False),
        "reference": (BLUE, False),
        "IntegratedGradients": (ORANGE, True),
        "FeatureAblation": (BLUE, True),
        "random": (GREY, True),
    }
    series = [
        Series(
            name,
            colour,
            list(zip(SHARES, np.mean([r["curve"] for r in results[name]], axis=0), strict=True)),
            dashed=dashed,
        )
        for name, (colour, dashed) in looks.items()
    ]
    x = Axis("cells hidden", 0, 0.2, {share: f"{share:.0%}" for share in (0, 0.05, 0.1, 0.15, 0.2)})
    return Chart(
        "Deletion curves, held out; lower is better", x, unit_axis("preference for the written form"), series
    ).svg()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtype", default="float32", help="for the real recordings' model")
    parser.add_argument("--picture", type=Path, help="draw the held-out deletion curves")
    arguments = parser.parse_args()
    real = list(cases.real_cases())
    for title, folder, dtype, chosen in (
        (
            "held out",
            cases.short_whisper(),
            arguments.dtype,
            [each for each in real if each.part == "held out"],
        ),
        ("tuning", cases.short_whisper(), arguments.dtype, [each for each in real if each.part == "tuning"]),
        ("planted cue", cases.planted_model(), "float32", list(cases.planted_cases())),
    ):
        model = load_model(str(folder), Placement.parse("auto", dtype))
        journal = Journal(f"attribution/{folder.name}-{dtype}")
        results: dict[str, list[dict]] = {name: [] for name in METHODS}
        for case in chosen:
            reseed = (
                case is chosen[0] and title != "tuning"
            )  # A second seed of a costly method, for one term.
            for name in METHODS:
                results[name].append(measure(journal, model, case, name, reseed))
        report(title, results)
        if arguments.picture and title == "held out":
            arguments.picture.write_text(picture(results), encoding="utf-8")


if __name__ == "__main__":
    main()
