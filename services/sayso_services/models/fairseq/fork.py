"""Puts a fork of fairseq, such as FBK's, in the place of the installed one. It must run before any import.

The fork's files are only read, so they may be on a read-only volume.
"""

from __future__ import annotations

import collections
import collections.abc
import hashlib
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from urllib.parse import urlsplit

import httpx
import platformdirs

from sayso.errors import ModelError, Setting
from sayso_services.models.fairseq import old_settings

_USUAL_USER_DIR = "examples/speech_to_text"
_ARCHIVES = (".tar.gz", ".tgz", ".tar", ".zip")
_DOWNLOAD_SECONDS = 600


def prepare(user_dir: str) -> str:
    """The folder that fairseq should import, given a plain user directory, or a fork in any form.

    A fork is its checkout, a folder inside that, an archive, or the URL of an archive or a git repository.
    """
    is_folder = "://" not in user_dir and not user_dir.lower().endswith(_ARCHIVES)
    folder = Path(user_dir).expanduser().resolve() if is_folder else _fetched(user_dir)
    if not folder.exists():
        raise ModelError(Setting("user_dir"), f" {user_dir} does not exist; check the path")
    candidates = [folder, *folder.parents] if is_folder else [folder, *folder.iterdir()]
    root = next((each for each in candidates if (each / "fairseq/__init__.py").is_file()), None)
    if not root and not is_folder:
        raise ModelError("the ", Setting("user_dir"), " holds no fairseq/__init__.py; give the whole fork")
    if not root:
        return str(folder)
    _use(root)
    return str(folder if is_folder and folder != root else root / _USUAL_USER_DIR)


def _use(root: Path) -> None:
    """Also supplies what the fork expects of Python 3.9, of its `setup.py`, and of its training."""
    if (imported := sys.modules.get("fairseq")) and Path(imported.__file__ or "").parents[1] != root:
        raise ModelError("another fairseq is already loaded; run each fork in a process of its own")
    if imported:
        return
    sys.path.insert(0, str(root))
    vars(collections).setdefault("Collection", collections.abc.Collection)
    if not any((root / "fairseq").glob("version.*")):
        _stand_in("fairseq.version", __version__="unknown")
    if not find_spec("parselmouth"):  # Praat is under the GPL, and only changes voices for training.
        _stand_in("parselmouth", Sound=None)
    try:
        old_settings.adapt(root)
    except ImportError as error:
        raise ModelError(
            f"the fork can't be imported ({error}); run Sayso from the environment that `make fairseq` builds"
        ) from error


def _stand_in(name: str, **attributes: object) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(attributes)


def _fetched(source: str) -> Path:
    """Unpacked or cloned into the cache, once. A local archive that has changed is unpacked again."""
    is_url = "://" in source
    try:
        identity = source.encode() if is_url else Path(source).expanduser().read_bytes()
        forks = platformdirs.user_cache_path("sayso") / "forks"
        if not (folder := forks / hashlib.sha256(identity).hexdigest()[:16]).exists():
            forks.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=forks) as scratch:
                _fetch(source, Path(scratch), draft := Path(scratch, "fork"))
                if not folder.exists():  # Another service may have been quicker.
                    draft.rename(folder)
        return folder
    except httpx.HTTPError as error:  # Its message has the URL, which may hold a token.
        cause = (
            error.response.status_code if isinstance(error, httpx.HTTPStatusError) else type(error).__name__
        )
        raise ModelError(
            f"the fork can't be downloaded ({cause}); check the ", Setting("user_dir"), " URL"
        ) from None
    except subprocess.SubprocessError:
        raise ModelError("git can't clone the fork; check the ", Setting("user_dir"), " URL") from None
    except OSError as error:
        raise ModelError(
            f"the fork can't be unpacked ({error.strerror or error}); check the ", Setting("user_dir")
        ) from None


def _fetch(source: str, scratch: Path, target: Path) -> None:
    suffix = next((each for each in _ARCHIVES if urlsplit(source).path.lower().endswith(each)), None)
    if not suffix:
        if not shutil.which("git"):
            raise ModelError("git is not installed; give the URL of the fork's .tar.gz or .zip instead")
        command = ["git", "clone", "--quiet", "--depth=1", "--", source, str(target)]
        subprocess.run(
            command, check=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=_DOWNLOAD_SECONDS
        )
        return
    archive = scratch / f"archive{suffix}"
    if "://" in source:
        answer = httpx.get(source, follow_redirects=True, timeout=_DOWNLOAD_SECONDS)
        archive.write_bytes(answer.raise_for_status().content)
    else:
        shutil.copyfile(Path(source).expanduser(), archive)
    if suffix == ".zip":
        shutil.unpack_archive(archive, target)
    else:
        shutil.unpack_archive(archive, target, filter="data")
