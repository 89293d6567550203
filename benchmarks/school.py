"""Twenty teachers on one server: `python -m benchmarks.school`, on an idle Linux or macOS machine.

docs/deployment.md says what it does. The exit status is 1 for an error, for one teacher's text in another's
session, for memory that keeps growing, and where a long sheet holds up a short one.
"""

import json
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise
from tempfile import TemporaryFile
from uuid import uuid4

from benchmarks.app_server import App, fresh_app, megabytes
from benchmarks.bars import Bars
from benchmarks.tab import USER_HEADER, PageError, Tab

TEACHERS = 20
QUESTIONS, SHORT_SHEET, LONG_SHEET = 50, 5, 2000
USUAL_SHEET = 20
"""Long enough to have to wait its turn."""
ROUNDS_STAYING = 6
"""One more than it takes for a session to keep as many sheets for Undo as it ever will."""
ROUNDS_OF_NEWCOMERS = 4
"""An expired session is dropped only when another closes, and freed at the next full collection."""
MOST_LATE_GROWTH = 25
"""Of memory in a round, as a percentage of its growth in the first rounds."""
MOST_SLOWDOWN = 5

_NAMES = "赵钱孙李周吴郑冯陈褚卫蒋沈韩杨朱秦尤许吕"
_STORIES = (
    "{name}有{a}张卡片，送给同学{b}张，还剩多少张？",
    "{name}每天读{b}页书，{c}天一共读了多少页？",
    "{name}带了{a}元，买了{c}支笔，每支{b}元，还剩多少元？",
    "{name}家有{a}只鸡，鸭比鸡多{b}只，鸡和鸭一共有多少只？",
)


class Teacher:
    """Each question names the teacher, who checks all that the server sends."""

    def __init__(self, number: int, tab: Tab) -> None:
        self.name, self.tab, self._random = _name(number), tab, random.Random(number)
        self._questions: list[str] = []

    def solve(self, count: int) -> float:
        """Paste a new sheet. Returns the seconds until its key is on the page."""
        draw = self._random.randint
        self._questions = [
            _STORIES[place % len(_STORIES)].format(
                name=self.name, a=draw(200, 999), b=draw(11, 19), c=draw(2, 9)
            )
            for place in range(count)
        ]
        sheet = "\n".join(f"{label}. {question}" for label, question in enumerate(self._questions, 1))
        started = time.perf_counter()
        self.tab.click("solve", sheet_text=sheet)
        seconds = time.perf_counter() - started
        if self._questions[0] not in self.tab.text:
            raise PageError(f"{self.name} wasn't shown the key.")
        self._check_page()
        return seconds

    def save_key(self) -> None:
        entries = json.loads(self.tab.download("download_saved_json"))["entries"]
        if [entry["computed"]["question"]["body"] for entry in entries] != self._questions:
            raise PageError(f"The key that {self.name} saved is not of the sheet.")
        if not all(entry["computed"]["answers"] for entry in entries):
            raise PageError(f"The key that {self.name} saved lacks an answer.")
        self._check_page()

    def look_around(self) -> None:
        """Wait for the step questions, and open a problem on each of the two other pages that take one."""
        while self.tab.is_waiting:
            self.tab.wait()
        for page in ("step_by_step", "more_questions"):
            self.tab.follow(page)
            self._check_page()
            self.tab.go_home()

    def _check_page(self) -> None:
        if self.name.encode() not in self.tab.received:
            raise PageError(f"{self.name} wasn't sent the sheet.")
        for other in map(_name, range(len(_NAMES))):
            if other != self.name and other.encode() in self.tab.received:
                raise PageError(f"{self.name} was sent the text of {other}.")
        self.tab.received.clear()


def _name(number: int) -> str:
    return f"{_NAMES[number]}老师"


@contextmanager
def watched_app() -> Iterator[App]:
    """An exception in the server is an error, even where no page shows it."""
    # A closed session is kept for a day. One second shows within the run whether it is then let go.
    with TemporaryFile() as log:
        try:
            with fresh_app(
                log, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1", SUANSHU_USER_HEADER=USER_HEADER
            ) as app:
                yield app
        finally:
            log.seek(0)
            if b"Traceback" in (logged := log.read()):
                raise PageError(logged.decode(errors="replace"))


def arrive(url: str, count: int, tabs: ExitStack) -> list[Teacher]:
    with ThreadPoolExecutor(count) as pool:
        opened = [
            tabs.enter_context(tab)
            for tab in pool.map(Tab, [url] * count, (uuid4().hex for _ in range(count)))
        ]
    return [Teacher(number, tab) for number, tab in enumerate(opened)]


def all_at_once(teachers: Sequence[Teacher], questions: int, look_around: bool = False) -> list[float]:
    """Each solves a sheet and saves its key. Returns how long each waited for the key."""

    def work(teacher: Teacher) -> float:
        seconds = teacher.solve(questions)
        if look_around:
            teacher.look_around()
        teacher.save_key()
        return seconds

    with ThreadPoolExecutor(len(teachers)) as pool:
        return list(pool.map(work, teachers))


def measure_memory(app: App, bars: Bars) -> None:
    memory = []

    def one_round(teachers: Sequence[Teacher], who: str) -> None:
        seconds = all_at_once(teachers, QUESTIONS)
        memory.append(megabytes(app))
        print(
            f"Round {len(memory)}, {who}: keys after a median {statistics.median(seconds):.1f} s, "
            f"at worst {max(seconds):.1f} s; {memory[-1]:.0f} MB"
        )

    with ExitStack() as tabs:
        teachers = arrive(app.url, TEACHERS, tabs)
        for _ in range(ROUNDS_STAYING):
            one_round(teachers, "the same sessions")
    for _ in range(ROUNDS_OF_NEWCOMERS):
        with ExitStack() as tabs:
            one_round(arrive(app.url, TEACHERS, tabs), "new sessions")
    with ExitStack() as tabs:
        all_at_once(arrive(app.url, TEACHERS, tabs), SHORT_SHEET, look_around=True)
        print(f"After each has used Step by step and More questions: {megabytes(app):.0f} MB")
    growth = [after - before for before, after in pairwise(memory)]
    early = statistics.mean(growth[: ROUNDS_STAYING - 2])
    print(f"In the first rounds, memory grew by {early:.0f} MB a round")
    for who, late in (("the same sessions", growth[ROUNDS_STAYING - 2]), ("new sessions", growth[-1])):
        bars.at_most(f"Growth in the last round of {who}", 100 * late / early, MOST_LATE_GROWTH, "%")


def measure_waiting(app: App, bars: Bars) -> None:
    with ExitStack() as tabs, ThreadPoolExecutor(1) as pool:
        hurried, busy = arrive(app.url, 2, tabs)
        all_at_once([hurried], SHORT_SHEET, look_around=True)
        alone = statistics.median(hurried.solve(USUAL_SHEET) for _ in range(5))
        print(f"A sheet of {USUAL_SHEET}, alone: {alone:.2f} s")

        def beside(task: str, work: Callable[[], object]) -> float:
            started, job, seconds = time.perf_counter(), pool.submit(work), []
            while not job.done():
                time.sleep(1)
                seconds.append(hurried.solve(USUAL_SHEET))
            job.result()
            print(
                f"While another's {task} ({time.perf_counter() - started:.0f} s): "
                f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
            )
            return statistics.median(seconds)

        def await_step_questions() -> None:
            for _ in range(10):
                busy.tab.wait()

        solving = beside(f"sheet of {LONG_SHEET:,} is solved", partial(busy.solve, LONG_SHEET))
        labelling = beside("step questions are written", await_step_questions)
    bars.at_most(
        "A short sheet beside a long one, against alone", max(solving, labelling) / alone, MOST_SLOWDOWN, "×"
    )


def main() -> None:
    bars = Bars()
    for measure in (measure_waiting, measure_memory):
        with watched_app() as app:
            measure(app, bars)
    bars.exit()


if __name__ == "__main__":
    main()
