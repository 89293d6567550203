"""Marking: the mistakes named in 500 simulated wrong answers, and the time for a class.

python -m benchmarks.marking [--misses]
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.bars import Bars
from solver.classroom.editing import accept, correct, make_key
from solver.classroom.files import open_text
from solver.classroom.key import AnswerKey
from solver.classroom.marking.grids import read_classes
from solver.classroom.marking.marker import Marker
from solver.classroom.marking.report import Report
from solver.core.numbers import decimal_places, write_decimal, write_exact
from solver.core.parser import parse
from solver.language.answers import compare
from solver.solving.pipeline import Pipeline

PUPILS, ITEMS = 45, 60
NAMES_FOR_LABEL = {
    "stop": "stopped_early skipped_step",
    "skip": "stopped_early skipped_step",
    "op": "wrong_operator",
    "rev": "reversed",
    "order": "left_to_right wrong_order",
    "conv": "not_converted wrong_rate",
    "round": "rounded_down rounded_up not_rounded misrounded",
    "rem": "gave_remainder missing_remainder swapped_remainder large_remainder",
    "number": "irrelevant_number wrong_number",
    "carry": "carry borrow",
    "column": "partial_product carry",
    "point": "point alignment quotient_zero",
    "fact": "times_table",
    "copy": "miscopied",
    "frac": "fraction_terms",
    "square": "power",
    "unit": "wrong_unit",
    "form": "form",
    "given": "",
    "other": "",
}

Case = tuple[AnswerKey, list[tuple[str, str]]]


def cases(pipeline: Pipeline) -> Iterator[Case]:
    """Each item's key as a teacher would leave it: ours, accepted, or her working where ours is wrong."""
    lines = Path(__file__).with_name("wrong_answers.txt").read_text(encoding="utf-8").splitlines()
    for text, working, answers in (line.split(" | ") for line in lines if not line.startswith("#")):
        key = make_key(pipeline, open_text(text))
        wrong = [(label, _written(each)) for label, each in (cell.split(":") for cell in answers.split())]
        hers = correct(key, 0, working)
        ours = key.entries[0].solution
        is_right = compare(ours.answers, hers.entries[0].solution.written_answer, ours.question)
        yield accept(key if is_right else hers, 0), wrong


def _written(answer: str) -> str:
    if not answer.startswith("="):
        return answer
    value = parse(answer[1:]).value
    return write_decimal(value, 2) if decimal_places(value) is None else write_exact(value)


def count_names(found: list[Case], shows_misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for key, wrong in found:
        marker = Marker(key.entries[0])
        for label, given in wrong:
            mark, mistake, _ = marker.judge(given)
            is_apt = mistake is not None and mistake.kind in NAMES_FOR_LABEL[label].split()
            counts.update(["all", mark, *["named"] * bool(mistake), *["apt"] * is_apt])
            if shows_misses and not is_apt and (mistake or NAMES_FOR_LABEL[label] or mark != "wrong"):
                solution = key.entries[0].solution
                print(solution.question.text[:16], solution.expression, label, given, mark, mistake)
    return counts


def seconds_for_a_class(found: list[Case]) -> float:
    """From the grid's bytes to every mark and total. A third of the cells are wrong."""
    rng, chosen = Random(0), found[:ITEMS]
    entries = [key.entries[0].with_item(label=str(at), uid=str(at)) for at, (key, _) in enumerate(chosen, 1)]
    rows = [["姓名", *(str(at) for at in range(1, ITEMS + 1))]]
    for pupil in range(PUPILS):
        rows.append([f"学生{pupil}"])
        for entry, (_, wrong) in zip(entries, chosen, strict=True):
            solution = entry.solution
            working = solution.workings["mainland"]
            right = [
                solution.written_answer,
                solution.written_answer,
                " ".join(working.steps),
                working.sentence,
            ]
            rows[-1].append(rng.choice([*right, rng.choice(wrong)[1], str(rng.randrange(1000))]))
    content = "\n".join("\t".join(row) for row in rows).encode()
    key = chosen[0][0].model_copy(update={"entries": tuple(entries)})
    start = time.process_time()
    [answers] = read_classes("class.tsv", content, key)
    report = Report(key, answers)
    assert len(report.pupils) == PUPILS and len(report.items) == ITEMS
    return time.process_time() - start


def main() -> None:
    bars, found = Bars(), list(cases(Pipeline()))
    bars.at_most(f"Marking {PUPILS} pupils by {ITEMS} items, CPU time", seconds_for_a_class(found), 3, "s")
    counts = count_names(found, "--misses" in sys.argv)
    print(dict(counts))
    bars.at_most(f"Marked right, of {counts['all']} wrong answers", counts["right"], 0, "")
    bars.at_least("Given a mistake", 100 * counts["named"] / counts["all"], 70, "%")
    bars.at_least("Of those, the labelled one", 100 * counts["apt"] / counts["named"], 90, "%")
    bars.exit()


if __name__ == "__main__":
    main()
