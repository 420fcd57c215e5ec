import contextlib
import shutil

from playwright.sync_api import sync_playwright

from tests.support.prerequisites import require


@contextlib.contextmanager
def chromium(*arguments):
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    require(path, "Chromium is not installed")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=arguments) as browser,
    ):
        yield browser
