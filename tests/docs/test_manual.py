"""The manual's examples run as they are written, and its links and its reference are complete.

A `console` block is run, and `...` in its output stands for any lines. So is a `python` block, whose output
is the `text` block after it. An `sh` block needs a model or starts a server, and is not run.
"""

import dataclasses
import inspect
import os
import re
import shutil
import subprocess
import sys

import pytest

import sayso
from sayso.workflows.audit.options import AuditOptions
from testkit import ROOT
from testkit.processes import BIN

WITH_EXAMPLES = [ROOT / "README.md", *sorted(ROOT.glob("docs/tutorials/*.md"))]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(text):
    """Each command, with its expected output."""
    blocks = BLOCK.findall(text)
    for (kind, body), (next_kind, next_body) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        assert kind in ("console", "python", "sh", "text")
        if kind == "python":
            yield [sys.executable, "-c", body], next_body if next_kind == "text" else ""
        for step in re.split(r"(?m)^\$ ", body)[1:] if kind == "console" else ():
            command, _, output = step.partition("\n")
            yield ["bash", "-c", command], output


def matches(expected, output):
    return re.fullmatch("(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", expected))), output)


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_the_text_examples_give_what_the_page_shows(page, text_server, text_gateway, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    text = page.read_text("utf-8").replace("http://127.0.0.1:8000", text_gateway.url)
    variables = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "SAYSO_HOME": str(tmp_path / "home")}
    folder, steps = tmp_path, list(examples(text.replace("127.0.0.1:50051", text_server)))
    assert steps
    for command, expected in steps:
        if command[-1].startswith("cd "):
            folder /= command[-1].removeprefix("cd ")
            continue
        ran = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
        assert matches(expected, ran.stdout) and not ran.stderr, f"{command[-1]}\n{ran.stdout}{ran.stderr}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text("utf-8"))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_reference_names_every_export_method_and_audit_option():
    documented = set(re.findall(r"`(?:Client\.)?(\w+)", (ROOT / "docs/sdk.md").read_text("utf-8")))
    methods = (name for name, _ in inspect.getmembers(sayso.Client) if name != "from_connection")
    names = [*sayso.__all__, *methods, *(field.name for field in dataclasses.fields(AuditOptions))]
    assert [name for name in names if not name.startswith("_") and name not in documented] == []
