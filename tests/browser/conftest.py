import os
import shutil
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def app_url(tmp_path_factory):
    """A fresh `suanshu app`, started away from the checkout."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = (
        [os.environ["SUANSHU_COMMAND"]]
        if "SUANSHU_COMMAND" in os.environ
        else [sys.executable, "-m", "solver"]
    )
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(
        [*command, "app", "--port", str(port)], cwd=tmp_path_factory.mktemp("app"), env=environment
    ) as server:
        try:
            for _ in range(600):
                with socket.socket() as client:
                    if server.poll() is not None or client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture
def visit(chromium, app_url):
    """Opens a path or link in a new browser session. The test fails if a page asks for anything from outside."""
    contexts, outside = [], []

    def open_page(address="", locale="en-GB"):
        contexts.append(chromium.new_context(locale=locale, viewport={"width": 1280, "height": 1400}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda r: r.url.startswith((app_url, "data:", "blob:")) or outside.append(r.url))
        page.goto(address if address.startswith(app_url) else app_url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []
