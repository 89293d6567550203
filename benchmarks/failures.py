"""Time a cached Failures page in Chromium: `python benchmarks/failures.py`, on an idle machine.

It needs Math23K. The clock runs from the request until the first case's trees are drawn, each time in a new
tab, whose session has nothing in memory. The exit status is 1 where the limit is passed.
"""

import os
import shutil
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import BrowserContext, sync_playwright

from solver.data.datasets import open_source
from solver.failures.analysis import Predictor
from solver.failures.parts import part_rows
from solver.messages import SuanshuError
from solver.model.shipped import DEFAULT_MODEL

MOST_SECONDS = 2.0
VISITS = 5


@contextmanager
def fresh_app() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()
    command = [sys.executable, "-m", "solver", "app", "--port", str(address[1])]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not is_listening(address):
                time.sleep(0.1)
            yield "http://{}:{}".format(*address)
        finally:
            server.kill()


def is_listening(address: tuple[str, int]) -> bool:
    with socket.socket() as client:
        return client.connect_ex(address) == 0


def seconds_to_open(browser: BrowserContext, app: str) -> float:
    with browser.new_page() as page:
        started = time.perf_counter()
        page.goto(f"{app}/failures?data=math23k&split=validation")
        page.wait_for_selector(".stGraphVizChart .node", timeout=120_000)
        return time.perf_counter() - started


def main() -> None:
    try:
        rows = part_rows(open_source("math23k"), "validation")
    except SuanshuError as error:
        sys.exit(str(error))
    predictor, started = Predictor(DEFAULT_MODEL), time.perf_counter()
    if waiting := predictor.rows_to_predict(rows):
        predictor.analyse(rows)
        print(f"Predicting and classing {waiting:,} rows: {time.perf_counter() - started:.1f} s")

    with fresh_app() as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context()
        print(f"The first visit, with a cold server and browser: {seconds_to_open(browser, app):.2f} s")
        seconds = statistics.median(seconds_to_open(browser, app) for _ in range(VISITS))
    print(f"A cached page, median of {VISITS}: {seconds:.2f} s, of {MOST_SECONDS} s allowed")
    sys.exit(0 if seconds <= MOST_SECONDS else 1)


if __name__ == "__main__":
    main()
