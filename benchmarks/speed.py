"""Time what a teacher waits for in the app: `python -m benchmarks.speed`, on an idle machine.

It needs Chromium and no data set. The exit status is 1 where a bar is missed.
"""

import json
import statistics
import time
from itertools import islice
from urllib.parse import urlencode

from playwright.sync_api import BrowserContext, Page

from benchmarks.app_server import App, fresh_app, megabytes
from benchmarks.bars import Bars
from benchmarks.browser import TREE, fresh_browser, wait_for
from benchmarks.commands import compile_modules, numbered, sample_problems
from solver.core.paths import ROOT
from solver.models.shipped import DEFAULT_MODEL, shipped_models
from solver.papers.sheets import split_sheet
from solver.ui.solve.key_list import CARDS_A_PAGE

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
SHEET_LENGTH, PAPER_LENGTH = 50, 60
SECONDS_TO_FIND_A_PAPER, SECONDS_TO_COPY = 4, 1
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


def open_solve_page(page: Page, app: App) -> None:
    page.goto(app.url)
    wait_for(page, ".st-key-solve button")


def solve(page: Page, text: str, answers: str, count: int = 1) -> None:
    page.locator(".st-key-sheet_text textarea").fill(text)
    page.locator(".st-key-solve button").last.click()
    wait_for(page, answers, count)


def mixed_papers(stories: list[str]) -> list[str]:
    """Four unit tests, each made up to 60 items with word problems of its own."""
    files = (ROOT / "benchmarks" / "papers.jsonl", ROOT / "tests" / "cases" / "papers.jsonl")
    texts = [json.loads(line)["text"] for file in files for line in file.read_text("utf-8").splitlines()]
    left = iter(stories)
    return [
        f"{text}\n附加题\n{numbered(islice(left, PAPER_LENGTH - len(split_sheet(text).items)))}"
        for text in texts
    ]


def seconds_to_key(browser: BrowserContext, app: App, sheet: str) -> float:
    """From the paste until the key's first page is drawn, which it is once every question is solved."""
    with browser.new_page() as page:
        open_solve_page(page, app)
        page.wait_for_timeout(1000 * SECONDS_TO_COPY)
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


def seconds_to_first_answer(browser: BrowserContext) -> float:
    with browser.new_page() as page:
        started = time.perf_counter()
        with fresh_app() as app:
            open_solve_page(page, app)
            solve(page, PROBLEM, ".answer strong")
            return time.perf_counter() - started


def main() -> None:
    bars, stories = Bars(), sample_problems()
    first, *others = mixed_papers(stories)
    compile_modules()
    with fresh_browser() as browser:
        seconds = statistics.median(seconds_to_first_answer(browser) for _ in range(REPEATS))
        bars.at_most("suanshu app, to the first answer", seconds, 4, "s")
        with fresh_app() as app:
            title = f"A mixed paper of {PAPER_LENGTH} items, from paste to key"
            time.sleep(SECONDS_TO_FIND_A_PAPER)
            bars.at_most(f"{title}: the first", seconds_to_key(browser, app, first), 1, "s")
            bars.at_most(title, statistics.median(seconds_to_key(browser, app, x) for x in others), 1, "s")
            sheets = (numbered(stories[-(n + 1) * SHEET_LENGTH :][:SHEET_LENGTH]) for n in range(REPEATS))
            seconds = statistics.median(seconds_to_key(browser, app, sheet) for sheet in sheets)
            bars.at_most(f"A sheet of {SHEET_LENGTH} word problems, from paste to key", seconds, 2, "s")
            bars.at_most("Moving one step", statistics.median(seconds_a_step(browser, app)), 0.1, "s")
            load_every_model(browser, app)
            bars.at_most("The app's memory, with every model and the writer", megabytes(app), 1000, "MB")
    bars.exit()


if __name__ == "__main__":
    main()
