"""Time a cached Failures page in Chromium: `python -m benchmarks.failures`, on an idle machine.

It needs Math23K. The clock runs from the request until the first case's trees are drawn, each time in a new
tab, whose session has nothing in memory. The exit status is 1 where the limit is passed.
"""

import statistics
import sys
import time

from playwright.sync_api import BrowserContext

from benchmarks.app_server import App, fresh_app
from benchmarks.bars import Bars
from benchmarks.browser import fresh_browser, wait_for
from benchmarks.commands import compile_modules
from solver.core.messages import SuanshuError
from solver.core.paths import data_folder
from solver.models.shipped import DEFAULT_MODEL
from solver.research.data.datasets import open_source
from solver.research.failures.analysis import Predictor
from solver.research.failures.parts import part_rows

MOST_SECONDS = 1.0
VISITS = 5
FAILURES = "/failures?data=math23k&split=validation"


def seconds_to_open(
    browser: BrowserContext, app: App, path: str = FAILURES, last: str = ".drawn-tree img"
) -> float:
    with browser.new_page() as page:
        started = time.perf_counter()
        page.goto(app.url + path)
        wait_for(page, last)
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

    compile_modules()
    with fresh_app(SUANSHU_DATA=str(data_folder())) as app, fresh_browser() as browser:
        print(f"The first visit, with a cold server and browser: {seconds_to_open(browser, app):.2f} s")
        seconds = statistics.median(seconds_to_open(browser, app) for _ in range(VISITS))
        least = statistics.median(seconds_to_open(browser, app, "/papers", ".brand") for _ in range(VISITS))
        print(f"The menu alone in a new tab, which is Streamlit's own start: {least:.2f} s")
    bars = Bars()
    bars.at_most(f"A cached page, median of {VISITS}", seconds, MOST_SECONDS, "s")
    bars.exit()


if __name__ == "__main__":
    main()
