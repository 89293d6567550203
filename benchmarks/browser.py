"""Chromium, for the benchmarks that time pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import BrowserContext, Page, sync_playwright

TREE = ".stGraphVizChart .node"
_MILLISECONDS_BETWEEN_LOOKS = 20


@contextmanager
def fresh_browser() -> Iterator[BrowserContext]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(locale="en-GB")
        context.set_default_timeout(120_000)
        yield context


def wait_for(page: Page, selector: str, count: int = 1) -> None:
    """Playwright's own waiting looks only twice a second, which would be added to the time."""
    page.wait_for_function(
        "([selector, count]) => document.querySelectorAll(selector).length >= count",
        arg=[selector, count],
        polling=_MILLISECONDS_BETWEEN_LOOKS,
    )
