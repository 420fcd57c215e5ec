"""Where Sayso keeps what it can do without. None of it is a user's text."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("SAYSO_CACHE") or platformdirs.user_cache_path("sayso")).expanduser()
