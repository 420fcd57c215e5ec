"""The gateway's page, in a real browser that may reach nothing else."""

import contextlib

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import chromium

MARKUP = "<img src=x onerror=alert(1)>"
TIMEOUT_MS = 120_000
WIDTH = 390

_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextlib.contextmanager
def opened_page(url, **options):
    microphone = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    options = {"viewport": {"width": WIDTH, "height": 740}, **options}
    with chromium(*microphone) as browser:
        page, strays = browser.new_page(permissions=["clipboard-read", "clipboard-write"], **options), []
        page.route(
            lambda address: not address.startswith((url, "data:", "blob:")),
            lambda route: strays.append(route.abort()),
        )
        page.on("pageerror", strays.append)
        page.on("dialog", strays.append)
        page.goto(url)
        yield page
        assert not strays


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, files):
    page.get_by_label("choose files").set_input_files(
        [
            {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
            for name, data in files.items()
        ]
    )


def check(page):
    press(page, "Check")
    expect(page.locator("#stop")).to_be_hidden(timeout=TIMEOUT_MS)
    assert page.locator("#status").text_content() == "Done.", page.locator("#problem").text_content()
    expect(page.locator("#problem")).to_be_empty()


def downloaded(page):
    with page.expect_download() as waiting:
        press(page, "Download")
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def assert_accessible(page):
    """In light and dark, with nothing wider than the screen."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"runOnly": _WCAG})
        assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
