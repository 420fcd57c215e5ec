"""Draws the voice probe for one ARCTIC sentence in both voices.

python -m benchmarks.voice_probe docs/pictures [--dtype bfloat16]
"""

import argparse
from pathlib import Path

from benchmarks.environment import arctic_clips
from sayso import Client
from sayso.workflows.audit.voice_charts import voice_charts

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dtype", default="float32")
    arguments, probes = parser.parse_args(), {}
    with Client.local("openai/whisper-small", dtype=arguments.dtype) as client:
        for clip in (clip for clip in arctic_clips() if clip.name.endswith("b0531")):
            (audit,) = client.audit(clip.path, "fr", transcript=clip.text, explain="off", probe_voice=True)
            term = audit.terms[0]
            probes[clip.name.partition("/")[0]] = term.voice_probe, term.model_masculine
            print(clip.name, audit.translation, term.model_masculine, term.voice_probe)
    for name, chart in zip(("pitch", "formants"), voice_charts(probes), strict=True):
        (arguments.folder / f"voice-{name}.svg").write_text(chart.svg(), encoding="utf-8")
