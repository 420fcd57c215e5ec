"""The chart's sidecar, from its built image."""

import subprocess

import pytest

from testkit.images import Image, cpu_tag, folder_of
from testkit.upstream import upstream
from tests.support.prerequisites import require

TAG = cpu_tag("grammar-gateway")
TIRED = {
    "es": ("Estoy cansado.", "Estoy cansada."),
    "fr": ("Je suis fatigué.", "Je suis fatiguée."),
    "it": ("Sono stanco.", "Sono stanca."),
    "pt": ("Estou cansado.", "Estou cansada."),
    "de": ("Ich bin Lehrer.", "Ich bin Lehrerin."),
    "pl": ("Byłem zmęczony.", "Byłam zmęczona."),
    "ru": ("Я устал.", "Я устала."),
}


@pytest.fixture(autouse=True)
def built():
    require((folder_of(TAG) / "config.json").exists(), "the sidecar's image is not built; run `make sidecar`")


def test_the_sidecar_checks_each_language_alone_and_corrects_its_neighbours_answers(new_site):
    site = new_site("sidecar")
    with upstream() as neighbour:
        site.install("sidecar", gateway={"upstream": neighbour.url})
        with site.gateway() as http:
            for language, (written, right) in TIRED.items():
                body = {"language": language, "translation": written, "speaker": "feminine"}
                assert http.post("/check", json=body).json()["corrected"] == right
            fields = {"to_language": "es", "speaker": "feminine"}
            proxied = http.post("/audio/translations", data=fields, files={"file": b"audio"})
    assert proxied.json()["text"] == "Estoy cansada."
    assert len(site.items("pods")) == 1


def test_the_images_user_may_read_all_of_it():
    """Bubblewrap maps that user to the files' owner, so running it does not show this."""
    closed = ["find", Image.open(TAG).root / "opt/sayso", "!", "-type", "l", "!", "-perm", "-o=r"]
    assert subprocess.check_output(closed, text=True) == ""


def test_the_image_has_pytorch_compile_no_kernels():
    assert Image.open(TAG).environment["TORCH_DISABLE_NATIVE_JIT"] == "1"
