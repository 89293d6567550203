"""Time what a teacher waits for: `python -m benchmarks.speed`, on an idle machine.

It needs Chromium and no data set. The exit status is 1 where a bar is missed.
"""

import statistics
import subprocess
import sys
import time
from urllib.parse import urlencode

from playwright.sync_api import BrowserContext, Page

from benchmarks.app_server import App, fresh_app, megabytes
from benchmarks.bars import Bars
from benchmarks.browser import TREE, fresh_browser, wait_for
from solver.models.shipped import DEFAULT_MODEL, shipped_models
from solver.research.data.catalogue import SAMPLE
from solver.research.data.datasets import load_splits
from solver.ui.solve.key_list import CARDS_A_PAGE

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
SHEET_LENGTH = 50
REPEATS = 3

# Timed inside the page, since a message to or from Playwright takes a good part of the bar.
_PRESS_AND_WAIT = """async button => {
    const shown = () => [".narration", ".stGraphVizChart"].map(s => document.querySelector(s)?.textContent);
    const before = shown(), started = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (!shown().every((text, index) => text && text !== before[index]));
    return (performance.now() - started) / 1000;
}"""


def seconds_to_help() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "solver", "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def open_solve_page(page: Page, app: App) -> None:
    page.goto(app.url)
    wait_for(page, ".st-key-solve button")


def solve(page: Page, text: str, answers: str, count: int = 1) -> None:
    page.locator(".st-key-sheet_text textarea").fill(text)
    page.locator(".st-key-solve button").last.click()
    wait_for(page, answers, count)


def seconds_to_key(browser: BrowserContext, app: App, texts: list[str]) -> float:
    """From the paste until the key's first page is drawn, which it is once every question is solved."""
    sheet = "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))
    with browser.new_page() as page:
        open_solve_page(page, app)
        started = time.perf_counter()
        solve(page, sheet, '[class*="st-key-card_"] .question', CARDS_A_PAGE)
        return time.perf_counter() - started


def open_steps_page(page: Page, app: App, model: str) -> None:
    page.goto(f"{app.url}/step_by_step?{urlencode({'text': PROBLEM, 'model': model})}")
    wait_for(page, TREE)


def seconds_a_step(browser: BrowserContext, app: App) -> list[float]:
    """From the press until both the words and the tree have changed."""
    seconds = []
    with browser.new_page() as page:
        open_steps_page(page, app, DEFAULT_MODEL)
        for key in ("next", "next", "previous", "previous") * REPEATS:
            page.wait_for_timeout(300)
            seconds.append(page.locator(f".st-key-{key} button").last.evaluate(_PRESS_AND_WAIT))
    return seconds


def load_every_model(browser: BrowserContext, app: App) -> None:
    with browser.new_page() as page:
        for model in shipped_models():
            open_steps_page(page, app, model)
        page.goto(f"{app.url}/more_questions")
        page.get_by_role("button", name="A story without a question").click()
        page.get_by_role("button", name="How it was written").first.wait_for()


def main() -> None:
    bars, texts = Bars(), [row.text for rows in load_splits(SAMPLE).values() for row in rows]
    if sys.dont_write_bytecode:
        print("PYTHONDONTWRITEBYTECODE is set, so the start-up times may include compiling every module.")
    bars.at_most("suanshu --help", statistics.median(seconds_to_help() for _ in range(REPEATS)), 0.5, "s")
    with fresh_browser() as browser, browser.new_page() as first_page:
        started = time.perf_counter()
        with fresh_app() as app:
            open_solve_page(first_page, app)
            solve(first_page, PROBLEM, ".answer strong")
            bars.at_most("suanshu app, to the first answer", time.perf_counter() - started, 8, "s")
            wait_for(first_page, TREE)

            sheets = (texts[n * SHEET_LENGTH : (n + 1) * SHEET_LENGTH] for n in range(REPEATS))
            seconds = statistics.median(seconds_to_key(browser, app, sheet) for sheet in sheets)
            bars.at_most(f"A sheet of {SHEET_LENGTH} questions, from paste to key", seconds, 2, "s")
            seconds = statistics.median(seconds_a_step(browser, app))
            bars.at_most("Moving one step", seconds, 0.2, "s")
            load_every_model(browser, app)
            bars.at_most("The app's memory, with every model and the writer", megabytes(app), 1000, "MB")
    bars.exit()


if __name__ == "__main__":
    main()
