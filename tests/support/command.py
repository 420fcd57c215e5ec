"""Runs the `sayso` command inside the test's process, which saves starting Python each time."""

import contextlib
import os
import subprocess
import sys
import tempfile

import pytest

from sayso.cli.main import main


def sayso(*arguments, input="", cwd=None, env=None):
    """Like `testkit.processes.sayso`. The streams are files, as the command uses their descriptors."""
    with pytest.MonkeyPatch.context() as patch, contextlib.ExitStack() as stack:
        streams = [stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        streams[0].write(input)
        streams[0].seek(0)
        for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
            patch.setattr(sys, name, stream)
        patch.setattr(sys, "argv", ["sayso", *map(str, arguments)])
        patch.chdir(cwd or os.curdir)
        for name, value in (env or {}).items():
            patch.setenv(name, value)
        with pytest.raises(SystemExit) as ended:
            main()
        return subprocess.CompletedProcess(arguments, int(ended.value.code or 0), *map(_text, streams[1:]))


def _text(stream):
    stream.seek(0)
    return stream.read()
