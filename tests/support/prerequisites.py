import os

import pytest

from testkit import ROOT


def require(condition, reason):
    """Skip without a prerequisite. In CI nothing may be skipped for that, so fail."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def environment(name, target):
    """The `bin` folder of one of the Makefile's environments."""
    require((ROOT / name / "installed").exists(), f"{name} is not built; run `make {target}`")
    return ROOT / name / "bin"
