"""Time loading, one problem and a long sheet: `python benchmarks/speed.py`, on an idle machine."""

import json
import statistics
import time
from itertools import cycle, islice
from pathlib import Path

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases" / "classroom.jsonl"
SHEET_LENGTH = 2000


def main() -> None:
    texts = [json.loads(line)["text"] for line in CASES.read_text(encoding="utf-8").splitlines()]

    started = time.perf_counter()
    from solver import Solver

    solver = Solver.load()
    print(f"Import and load: {time.perf_counter() - started:.1f} s")

    seconds = []
    for text in texts:
        started = time.perf_counter()
        solver.solve(text)
        seconds.append(time.perf_counter() - started)
    print(f"One problem, median of {len(texts)}: {1000 * statistics.median(seconds):.0f} ms")

    numbered = enumerate(islice(cycle(texts), SHEET_LENGTH), 1)
    sheet = "\n".join(f"{number}. {text}" for number, text in numbered)
    started = time.perf_counter()
    solutions = solver.solve_sheet(sheet)
    print(f"A sheet of {len(solutions):,} questions: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
