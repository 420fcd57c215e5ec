"""The page's time to its first result for 2,000 cues, against the command's, and its time for a decision.

python -m benchmarks.desk

It needs Chromium. The cues are those of `benchmarks.files`.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.environment import data_folder
from benchmarks.files import cut_into_cues, write_vtt
from benchmarks.measuring import seconds
from testkit.datasets.talks import read_rows
from testkit.processes import serving

_CUES, _RUNS = 2_000, 5
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def _until_shown(page: Page) -> None:
    page.wait_for_function("() => !desk.hidden && !download.disabled")
    page.evaluate(_PAINTED)


def main() -> None:
    rows = read_rows(data_folder(), "es")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving("grammar", "--http-port", "0") as running,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        cues = cut_into_cues(row.translation for row in islice(cycle(rows), _CUES))[:_CUES]
        (path := Path(folder) / "talk.vtt").write_text(write_vtt(cues), "utf-8")
        command = [
            Path(sys.executable).with_name("sayso"),
            "check",
            path,
            "--to",
            "es",
            "--speaker",
            "*=neutral",
        ]
        page = browser.new_page()
        page.goto(running.url)
        page.set_input_files("[data-role=translation] [type=file]", path)

        def check() -> None:
            page.click("[type=submit]")
            _until_shown(page)

        def declare() -> None:
            page.locator("#declarations select").first.select_option("neutral")
            _until_shown(page)

        def decide() -> None:
            page.keyboard.press("a")
            page.evaluate(_PAINTED)

        def run() -> None:
            if subprocess.run(command, capture_output=True).returncode != 1:
                raise SystemExit("the command found nothing to change")

        times = [(seconds(check), seconds(run)) for _ in range(_RUNS)]
        on_page, by_command = map(median, zip(*times, strict=True))
        print(f"first result: {on_page:.2f} s; the command: {by_command:.2f} s; {on_page / by_command:.2f}×")
        print(f"after a declaration: {seconds(declare):.2f} s")
        page.click("#next")
        print(f"a decision: {1000 * median(seconds(decide) for _ in range(_RUNS)):.0f} ms")


if __name__ == "__main__":
    main()
