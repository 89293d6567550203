import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.app_server import fresh_app

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def running_app():
    with fresh_app() as app:
        yield app


@pytest.fixture
def app(running_app):
    """With an empty library. `app.restart()` kills the server, and starts it again on the same data."""
    shutil.rmtree(running_app.data_folder / "library", ignore_errors=True)
    return running_app


@pytest.fixture
def app_url(app):
    return app.url


@pytest.fixture
def visit(chromium, app_url):
    """Opens a path or link in a new browser session. The test fails if a page asks for anything from outside."""
    contexts, outside = [], []

    def open_page(address="", locale="en-GB", width=1280):
        contexts.append(chromium.new_context(locale=locale, viewport={"width": width, "height": 1400}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda r: r.url.startswith((app_url, "data:", "blob:")) or outside.append(r.url))
        page.goto(address if address.startswith(app_url) else app_url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []
