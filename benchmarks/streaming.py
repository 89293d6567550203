"""Does `suanshu solve --file` stream? `python -m benchmarks.streaming`, on an idle Linux or macOS machine.

It solves a short and a long file, and compares their peak memory and their time a line. The lines are drawn
from the curriculum, so no data set is needed. The exit status is 1 where a bar is missed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from typing import NamedTuple

from benchmarks.bars import Bars
from solver.research.data.curriculum import draw_rows, load_stories

MOST_MEMORY_RATIO = 1.1
MOST_TIME_RATIO = 1.1
MOST_SECONDS_TO_FIRST = 8.0

_STORIES = 2000
_BYTES_IN_RSS = 1 if sys.platform == "darwin" else 1024
_FIRST_NUMBER = re.compile(r"\d+")


class Measured(NamedTuple):
    seconds_to_first: float
    seconds_a_line: float
    megabytes: float


def problems() -> Iterator[str]:
    """Each round changes a number, so that a cache without a bound would show."""
    texts = [row.text for row in draw_rows(load_stories(), _STORIES, "streaming") if "\n" not in row.text]
    for place, text in enumerate(cycle(texts)):
        found = _FIRST_NUMBER.search(text)
        yield text.replace(found[0], str(int(found[0]) + place // len(texts)), 1) if found else text


def write_input(path: Path, count: int, sums: bool) -> None:
    texts = (f"{1000 + n}×{2 + n % 97}+{n % 89}=" for n in range(count)) if sums else problems()
    with path.open("w", encoding="utf-8") as file:
        for place, text in enumerate(islice(texts, count)):
            row = json.dumps({"id": place, "text": text}, ensure_ascii=False)
            print(row if path.suffix == ".jsonl" else text, file=file)


def measure(path: Path, count: int, style: str) -> Measured:
    command = [sys.executable, "-m", "solver", "solve", "--file", str(path), "--format", style]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        first = time.perf_counter()
        # In text, a blank line parts two results.
        results = 1 + sum(style == "jsonl" or line == b"\n" for line in process.stdout)
        ended = time.perf_counter()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"suanshu solve failed on {path.name}")
    measured = Measured(first - started, (ended - started) / count, usage.ru_maxrss * _BYTES_IN_RSS / 1e6)
    print(
        f"{path.suffix} to {style}: {count:,} lines, {results:,} results, {ended - started:.1f} s "
        f"({usage.ru_utime + usage.ru_stime:.1f} s of CPU), {measured.megabytes:.0f} MB",
        flush=True,
    )
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs=2, default=[20_000, 200_000], metavar=("SHORT", "LONG"))
    parser.add_argument("--inputs", nargs="+", choices=["jsonl", "txt"], default=["jsonl", "txt"])
    parser.add_argument("--formats", nargs="+", choices=["jsonl", "text"], default=["jsonl", "text"])
    parser.add_argument(
        "--sums", action="store_true", help="Bare sums, which are quick: they skip the model."
    )
    options, bars = parser.parse_args(), Bars()

    for suffix, style in product(options.inputs, options.formats):
        runs = []
        with tempfile.TemporaryDirectory() as folder:
            for count in options.lines:
                write_input(path := Path(folder) / f"{count}.{suffix}", count, options.sums)
                runs.append(measure(path, count, style))
        short, long = runs
        bars.at_most("  The long file's first result", long.seconds_to_first, MOST_SECONDS_TO_FIRST, "s")
        bars.at_most(
            "  Peak memory, long over short", long.megabytes / short.megabytes, MOST_MEMORY_RATIO, "×"
        )
        ratio = long.seconds_a_line / short.seconds_a_line
        bars.at_most("  Time a line, long over short", ratio, MOST_TIME_RATIO, "×")
    bars.exit()


if __name__ == "__main__":
    main()
