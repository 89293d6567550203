"""Time the commands, from launch to exit: `python -m benchmarks.commands`, on an idle machine.

It needs no data set. The exit status is 1 where a bar is missed.
"""

import compileall
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bars import Bars
from solver.core.paths import ROOT
from solver.research.data.catalogue import SAMPLE
from solver.research.data.datasets import load_splits

NO_MODEL = Path(__file__).parent / "no-model.txt"
PAPER_B_LENGTH = 500
_PAPER_B = ("ask", "--questions", "0", "--variants", "1", "--file")


def compile_modules() -> None:
    """As installing does, so that PYTHONDONTWRITEBYTECODE makes no difference."""
    compileall.compile_dir(ROOT / "solver", quiet=1)


def sample_problems() -> list[str]:
    return [row.text for rows in load_splits(SAMPLE).values() for row in rows]


def numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


def seconds_to_run(*arguments: str | Path, repeats: int = 5) -> float:
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "solver", *arguments], check=True, capture_output=True)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def time_sheets(bars: Bars, folder: Path) -> None:
    sums, paper, key = folder / "sums.txt", folder / "paper.docx", folder / "key.docx"
    sums.write_text(numbered(f"{37 * n}+{n + 11}×{n % 9 + 2}=" for n in range(1, 41)), "utf-8")
    seconds_to_run("solve", "--file", NO_MODEL, "--output", paper, "--for-pupils", repeats=1)
    for title, arguments in {
        'suanshu solve "3+4="': ["3+4="],
        "A sheet of 40 sums": ["--file", str(sums)],
        "A mixed sheet that needs no model": ["--file", str(NO_MODEL)],
        "The same, from Word to Word": ["--file", str(paper), "--output", str(key), "--force"],
    }.items():
        bars.at_most(title, seconds_to_run("solve", *arguments), 0.6, "s")


def time_paper_b(bars: Bars, folder: Path) -> None:
    """The sample is shorter than the paper, so each of its problems comes two or three times."""
    paper, key = folder / "long.txt", folder / "long.json"
    paper.write_text(numbered(islice(cycle(sample_problems()), PAPER_B_LENGTH)), "utf-8")
    title = f"Paper B for {PAPER_B_LENGTH} problems"
    bars.at_most(title, seconds_to_run(*_PAPER_B, paper, repeats=1), 4, "s")
    seconds_to_run("solve", "--file", paper, "--output", key, "--no-step-questions", repeats=1)
    bars.at_most("The same, from their saved key", seconds_to_run(*_PAPER_B, key, repeats=1), 4, "s")


def main() -> None:
    bars = Bars()
    compile_modules()
    bars.at_most("suanshu --help", seconds_to_run("--help"), 0.5, "s")
    with TemporaryDirectory() as folder:
        time_sheets(bars, Path(folder))
        time_paper_b(bars, Path(folder))
    bars.exit()


if __name__ == "__main__":
    main()
