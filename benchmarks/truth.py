"""Whether written questions have the right answer as worded: `python -m benchmarks.truth`.

It draws 200 of the questions shown for `stories/stories.txt`, a third from stories that end in a change, and
looks each up in `stories/labels.tsv`. One without a label is printed, for a reader to judge and add there.
"""

import random
from contextlib import suppress
from pathlib import Path

from benchmarks.bars import Bars
from solver import Solver, SuanshuError
from solver.research.evaluation.metrics import interval

FOLDER = Path(__file__).parent / "stories"
DRAWN = {"change": 67, "plain": 133}


def read_stories() -> dict[str, list[str]]:
    stories: dict[str, list[str]] = {}
    for line in (FOLDER / "stories.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = stories[line.strip("[]")] = []
        elif not line.startswith("#"):
            kind.append(line)
    return stories


def shown_for(solver: Solver, story: str) -> list[str]:
    with suppress(SuanshuError):
        return [f"{each.question.text}\t{each.written_answer}" for each in solver.ask(story)]
    return []


def main() -> None:
    rows = (line.partition("\t") for line in (FOLDER / "labels.tsv").read_text("utf-8").splitlines())
    labels = {question: label for label, _, question in rows}
    solver, drawn, served = Solver.load(), [], {}
    for kind, stories in read_stories().items():
        shown = [shown_for(solver, story) for story in stories]
        questions = [question for own in shown for question in own]
        drawn += random.Random(0).sample(questions, min(DRAWN[kind], len(questions)))
        served[kind] = sum(map(bool, shown)) / len(stories)
        print(f"{kind}: {sum(map(bool, shown))} of {len(stories)} stories got {len(questions)} questions")
    for question in drawn:
        if labels.get(question) != "right":
            print(f"{labels.get(question, '?')}\t{question}")
    right = sum(labels.get(question) == "right" for question in drawn)
    print("{} of {} are right ({:.1%} to {:.1%})".format(right, len(drawn), *interval(right, len(drawn))))
    bars = Bars()
    bars.at_least("Questions drawn", len(drawn), sum(DRAWN.values()), "")
    bars.at_least("Right as worded", 100 * right / len(drawn), 97, "%")
    bars.at_least("Plain stories with a question", 100 * served["plain"], 70, "%")
    bars.exit()


if __name__ == "__main__":
    main()
