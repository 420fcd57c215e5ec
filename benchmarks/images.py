"""The images that `make images` has built: their sizes, how soon they answer, and an audit by six of them.

python -m benchmarks.images [--model openai/whisper-small]

The model must be in Hugging Face's cache, as must the aligner.
"""

from __future__ import annotations

import argparse
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
from huggingface_hub.constants import HF_HOME

from benchmarks.environment import data_folder
from testkit.compose import running_compose
from testkit.container import Container, signal_inside
from testkit.images import FAIRSEQ, Image, cpu_tag
from testkit.processes import eventually, free_port

_EXTRAS = ("grammar-gateway", "grammar", "gateway", "prevalence", "translation", "ilm", "attribution", "all")


def added_megabytes(image: Image) -> float:
    return int(subprocess.check_output(["du", "-sb", image.root / "opt/sayso"]).split()[0]) / 1e6


def seconds_until_ready(image: Image, services: list[str], model: str, models: Path) -> float:
    """From the start to the readiness probe's first yes, or for the sidecar, to its first check."""
    probes, port = free_port(), free_port()
    options = [f"--metrics-port={probes}", "--port=0", *([f"--http-port={port}"] * ("gateway" in services))]
    options += [f"--model={model}"] * (
        "torch" in {each.name for each in image.root.glob("opt/sayso/lib/*/*/*")}
    )
    body = {"language": "es", "translation": "Estoy cansado."}

    def answers() -> bool:
        assert process.poll() is None
        try:
            if services == ["grammar", "gateway"]:
                return http.post(f"http://127.0.0.1:{port}/v1/check", json=body).is_success
            return http.get(f"http://127.0.0.1:{probes}/readyz").is_success
        except httpx.TransportError:
            return False

    with tempfile.TemporaryDirectory() as folder, httpx.Client(trust_env=False, timeout=60) as http:
        mounts = [
            (Path(folder), "/tmp", False),
            (Path(folder), "/corpora", False),
            (models, "/models", False),
        ]
        container, start = Container(image, mounts, {"HF_HUB_OFFLINE": "1"}), time.perf_counter()
        with container.start(["sayso", "serve", *services, *options], stderr=subprocess.DEVNULL) as process:
            try:
                eventually(answers, 600)
                return time.perf_counter() - start
            finally:
                signal_inside(process, signal.SIGKILL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai/whisper-small")
    model, models = parser.parse_args().model, Path(HF_HOME).parent
    for extra in _EXTRAS:
        image = Image.open(cpu_tag(extra))
        # A gateway alone is not ready until its services are.
        services = {"all": [], "gateway": None}.get(extra, extra.split("-"))
        ready = (
            ""
            if services is None
            else f", ready in {seconds_until_ready(image, services, model, models):.1f} s"
        )
        print(f"{extra}: adds {added_megabytes(image):,.0f} MB{ready}", flush=True)
    print(f"translation for fairseq: adds {added_megabytes(Image.open(FAIRSEQ)):,.0f} MB", flush=True)
    clip = data_folder() / "arctic/bdl/arctic_b0531.flac"
    with tempfile.TemporaryDirectory() as folder, running_compose(model, models, Path(folder)) as url:
        form = {"data": {"language": "fr"}, "files": {"file": clip.read_bytes()}}
        (audit,) = httpx.post(f"{url}/v1/audit", **form, timeout=900, trust_env=False).json()["segments"]
    print(f"Six images audit {clip.name}: {audit['translation']}\nMissing: {audit['missing']}")
    for term in audit["terms"]:
        print(
            {
                name: term[name]
                for name in ("text", "prevalence", "ilm_masculine", "model_masculine", "decided_by")
            }
        )


if __name__ == "__main__":
    main()
