"""How many Math23K problems of several steps get a new question: `python -m benchmarks.asking`, when idle.

`--sample FILE` also writes 100 of the shown questions, drawn at random, for a reader to judge.
"""

import argparse
import json
import random
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.bars import Bars
from solver import Solution, Solver, SuanshuError
from solver.core.canonical import bind
from solver.core.expression import operations
from solver.language.reader import read_problem
from solver.research.data.datasets import load_rows
from solver.research.data.rows import SPLITS, Row
from solver.research.evaluation.metrics import interval

SAMPLE_SIZE = 100


def has_several_steps(row: Row) -> bool:
    """A fraction that the text states is no step. A row whose equation can't be read is kept."""
    if row.equation is None:
        return True
    return len(operations(bind(row.equation, read_problem(row.text).numbers()))) > 1


def new_questions(solver: Solver, row: Row) -> list[Solution]:
    with suppress(SuanshuError):
        return solver.ask(row.text)
    return []


def write_sample(shown: list[tuple[Row, Solution]], path: Path, seed: int) -> None:
    records = (
        {"id": row.id, "text": each.question.text, "expression": each.expression, "answer": each.answer}
        for row, each in random.Random(seed).sample(shown, min(SAMPLE_SIZE, len(shown)))
    )
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="validation")
    parser.add_argument("--sample", type=Path, metavar="FILE")
    parser.add_argument("--seed", type=int, default=0, help="Of the sample.")
    options = parser.parse_args()
    try:
        rows = list(filter(has_several_steps, load_rows("math23k", options.split)))
    except SuanshuError as error:
        sys.exit(str(error))

    solver, seconds, shown = Solver.load(), [], []
    for row in rows:
        started = time.perf_counter()
        shown += [(row, each) for each in new_questions(solver, row)]
        seconds.append(time.perf_counter() - started)
    served = len({row.id for row, each in shown if not row.has_answer(each.answers[0].number)})
    low, high = interval(served, len(rows))
    print(f"{served} of {len(rows)} problems ({low:.1%} to {high:.1%}) got {len(shown):,} questions")
    if options.sample:
        write_sample(shown, options.sample, options.seed)
    bars = Bars()
    bars.at_least("With a question of another answer", 100 * served / len(rows), 50, "%")
    bars.at_most("One problem, median", statistics.median(seconds), 1, "s")
    bars.exit()


if __name__ == "__main__":
    main()
