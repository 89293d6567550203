"""Check and time word attribution: `python -m benchmarks.attribution [--development]`, on an idle machine.

A pair's two wordings differ in one word. Where both are solved rightly by the model, that word should be
among the three that matter most at the step where they part. A pair counts only if it is so in both wordings.
The exit status is 1 where a bar is missed.
"""

import re
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.bars import Bars
from solver.core.parser import parse
from solver.models.attribution import Attribution, parting_step
from solver.models.trace import Trace
from solver.papers.sheets import split_problem
from solver.research.data.catalogue import SAMPLE
from solver.research.data.datasets import load_splits
from solver.solving.inspection import attribute
from solver.solving.pipeline import Pipeline

PAIRS = Path(__file__).parent / "pairs"
LONGEST_TIMED = 10
_LINE = re.compile(r"([^#].*?|)\{(.+)\|(.+)\}(\S*) (\S+) (\S+)")


class Wording(NamedTuple):
    text: str
    word: range
    equation: str


def read_pairs(name: str) -> Iterator[list[Wording]]:
    for line in (PAIRS / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if found := _LINE.fullmatch(line):
            before, first, second, after, *equations = found.groups()
            yield [
                Wording(before + word + after, range(len(before), len(before + word)), equation)
                for word, equation in zip((first, second), equations, strict=True)
            ]


def right_decode(pipeline: Pipeline, wording: Wording) -> Trace | None:
    solved = next(pipeline.solve(split_problem(wording.text)[:1]))
    is_right = [answer.number for answer in solved.solution.answers] == [parse(wording.equation).value]
    return solved.trace if is_right else None


def timed(pipeline: Pipeline, trace: Trace, seconds: list[float]) -> Attribution:
    started = time.perf_counter()
    attribution = attribute(pipeline, trace)
    seconds.append(time.perf_counter() - started)
    return attribution


def is_found(wording: Wording, attribution: Attribution, step: int) -> bool:
    spans = (span for word in attribution.deciding(step) for span in word.spans)
    return any(set(wording.word) & set(range(*span)) for span in spans)


def main() -> None:
    bars, pipeline = Bars(), Pipeline()
    pairs = list(read_pairs("development" if "--development" in sys.argv else "test"))
    results = []
    seconds: list[float] = []
    for pair in pairs:
        first, second = (right_decode(pipeline, wording) for wording in pair)
        if first is None or second is None:
            continue
        # Two decodes may differ only in how they are finished, and then no word is found.
        step = parting_step(first, second)
        found = [
            step is not None and is_found(wording, timed(pipeline, trace, seconds), step)
            for wording, trace in zip(pair, (first, second), strict=True)
        ]
        results.append(found)
        for wording, is_hit in zip(pair, found, strict=True):
            if not is_hit:
                print(f"missed {wording.text[wording.word.start : wording.word.stop]}: {wording.text}")
    print(f"Of {len(pairs)} pairs, the model solves both wordings rightly in {len(results)}.")
    print(f"The word is found in {sum(map(sum, results))} of their {2 * len(results)} wordings.")
    print(f"It is found in at least one wording of {sum(map(any, results))} pairs.")
    bars.at_least(
        "Pairs with the word in both wordings' top three", 100 * statistics.mean(map(all, results)), 80, "%"
    )

    texts = sorted((row.text for rows in load_splits(SAMPLE).values() for row in rows), key=len)
    longest = [split_problem(text)[0] for text in texts[-LONGEST_TIMED:]]
    for solved in pipeline.solve(longest):
        if solved.trace:
            timed(pipeline, solved.trace, seconds)
    bars.at_most("Word attribution for one problem, median", statistics.median(seconds), 1, "s")
    bars.at_most(f"Word attribution, the slowest of {len(seconds)} problems", max(seconds), 1, "s")
    bars.exit()


if __name__ == "__main__":
    main()
