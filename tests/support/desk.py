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


def as_uploads(files):
    return [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files.items()
    ]


def choose(page, files, place="translation"):
    """A recording goes to its own place, wherever it is chosen."""
    for upload in as_uploads(files):
        page.locator(f"[data-role={place}] [type=file]").set_input_files(upload)
        expect(page.locator(".chosen strong, #problem").filter(has_text=upload["name"]).first).to_be_visible()


def settled(page):
    expect(page.get_by_role("button", name="Download")).to_be_enabled(timeout=TIMEOUT_MS)


def declare(page, **genders):
    for name, gender in genders.items():
        page.locator("#declarations").get_by_role("combobox", name=name).select_option(gender)
        settled(page)


def check(page):
    page.locator("#status").evaluate("(status) => status.replaceChildren()")
    press(page, "Check")
    ended = page.locator("#status:text-matches('Done|Stopped'), #problem:not(:empty)")
    expect(ended).to_be_visible(timeout=TIMEOUT_MS)
    assert page.locator("#status").text_content() == "Done.", page.locator("#problem").text_content()
    expect(page.locator("#problem")).to_be_empty()


def downloaded(page, name="Download"):
    with page.expect_download() as waiting:
        press(page, name)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def assert_accessible(page):
    """In light and dark, with nothing wider than the screen."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"runOnly": _WCAG})
        assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
