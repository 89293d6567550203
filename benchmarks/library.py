"""A library of 1,000 papers in Chromium: opening and searching it, and correcting a paper of 60 items."""

import random
import statistics
import time
from collections.abc import Callable

from playwright.sync_api import Page

from benchmarks.app_server import fresh_app
from benchmarks.bars import Bars
from benchmarks.browser import fresh_browser, wait_for
from solver.classroom.editing import make_key, set_headings
from solver.classroom.library import Library
from solver.core.messages import message
from solver.papers.sheets import split_sheet
from solver.solving.pipeline import Pipeline

PAPERS, ITEMS, TRIALS = 1000, 60, 7
MOST_SECONDS = 0.3

_STORIES = (
    "书店上午卖出{a}本书，下午卖出{b}本，一共卖出多少本？",
    "一箱苹果{a}个，分给同学{b}个，还剩多少个？",
    "每盒彩笔{b}元，买3盒，付{a}元，应找回多少元？",
)
# Timed in the page, from the act to the first change that meets the condition.
_ACT_AND_WAIT = """([selector, text, condition]) => new Promise(resolve => {
    const isMet = new Function(`return ${condition}`), started = performance.now();
    new MutationObserver((_, observer) => {
        if (isMet()) { observer.disconnect(); resolve((performance.now() - started) / 1000); }
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    const target = [...document.querySelectorAll(selector)].at(-1);
    if (text === null) return target.click();
    target.focus();
    target.select();
    document.execCommand("insertText", false, text);
})"""


def fill(library: Library) -> str:
    """Returns the id of the last paper."""
    draw = random.Random(0).randint
    stories = (_STORIES[n % len(_STORIES)].format(a=draw(200, 999), b=draw(11, 60)) for n in range(ITEMS))
    sheet = split_sheet("\n".join(f"{number}. {story}" for number, story in enumerate(stories, 1)))
    key = make_key(Pipeline(), sheet).model_copy(update={"shows_labels": False})
    with library.database.writing():
        for number in range(PAPERS):
            paper = library.papers.add(set_headings(key, f"第{number}周练习"), message("solve.did_solve"))
    return paper.id


def act(page: Page, selector: str, condition: str, text: str | None = None) -> float:
    page.wait_for_selector('.stApp[data-test-script-state="notRunning"]')
    time.sleep(0.5)
    return float(page.evaluate(_ACT_AND_WAIT, [selector, text, condition]))


def open_papers(page: Page, _: int) -> float:
    act(page, ".st-key-link_solve a", "document.querySelector('.st-key-solve')")
    return act(page, ".st-key-link_papers a", "document.querySelectorAll('.facts').length > 9")


def search(page: Page, trial: int) -> float:
    title = f"第{100 + trial}周"
    found = f"document.querySelector('[class*=st-key-listed_] a')?.textContent.includes('{title}')"
    return act(page, ".st-key-search input", found, f"{title} 彩笔")


def correct(page: Page, trial: int) -> float:
    card = page.locator('[class*="st-key-card_"]').nth(trial)
    card.locator('[class*="st-key-edit_"] button').last.click()
    card.get_by_role("textbox", name="Working").fill("500+600")
    corrected = f"document.querySelectorAll('.status.corrected').length > {trial}"
    return act(page, '[class*="st-key-save_"] button', corrected)


def main() -> None:
    bars = Bars()
    with fresh_app() as app, fresh_browser() as browser:
        paper = fill(Library(app.data_folder / "library" / "library.sqlite3"))
        page = browser.new_page()

        def measure(name: str, job: Callable[[Page, int], float]) -> None:
            seconds = statistics.median(job(page, trial) for trial in range(TRIALS))
            bars.at_most(f"{name}, median of {TRIALS}", seconds, MOST_SECONDS, "s")

        page.goto(f"{app.url}/papers")
        wait_for(page, ".facts")
        measure(f"Opening Papers with {PAPERS:,}", open_papers)
        measure("Searching them, from the last keystroke", search)
        page.goto(f"{app.url}/?paper={paper}")
        measure(f"A correction on a paper of {ITEMS} items", correct)
    bars.exit()


if __name__ == "__main__":
    main()
