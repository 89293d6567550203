"""`suanshu score`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from solver.cli.common import explained_file_errors
from solver.cli.options import ModelOption
from solver.models.shipped import DEFAULT_MODEL
from solver.research.evaluation.keyed_papers import Lines, read_keyed_papers
from solver.research.evaluation.metrics import interval
from solver.research.evaluation.papers import Scored, score_papers
from solver.solving.pipeline import Pipeline


def score(
    files: Annotated[list[Path], typer.Argument(help="JSON lines: a paper and its answers on each.")],
    model: ModelOption = DEFAULT_MODEL,
    lines: Annotated[Lines, typer.Option(help="Counted from 0: tune on one half, score the other.")] = "all",
    misses: Annotated[bool, typer.Option(help="List each item that is not right.")] = True,
) -> None:
    """Score whole papers against their keys, from the text to the last blank."""
    pipeline = Pipeline(model)
    for path in files:
        with explained_file_errors("storage.cannot_read", path):
            papers = read_keyed_papers(path, lines)
        results = list(score_papers(pipeline, papers))
        for result in results if misses else ():
            if result.is_confidently_wrong or (result.expected.answers and not result.is_right):
                _print_miss(result)
        _print_figures(path, results)


def _print_miss(result: Scored) -> None:
    statuses = sorted({each.status for each in result.solutions})
    verdict = "CONFIDENT AND WRONG" if result.is_confidently_wrong else ", ".join(statuses) or "lost"
    print(f"{verdict}: {result.paper} {result.expected.label}".rstrip())
    for solution in result.solutions:
        words = [solution.question.text, *(option.written for option in solution.question.choices)]
        print("    " + " ".join(" ".join(words).split()))
        print(f"    -> {solution.written_answer or solution.reason} ({solution.source})")
    print(f"    key: {'; '.join(result.expected.answers) or 'no answer'}")


def _print_figures(path: Path, results: Sequence[Scored]) -> None:
    answerable = [each for each in results if each.expected.answers]
    print(f"{path}: {len(answerable):,} items with answers")
    counts = {
        "Items right": sum(each.is_right for each in answerable),
        "Right and confident": sum(each.is_right and each.is_confident for each in answerable),
        "Confident and wrong": sum(each.is_confidently_wrong for each in results),
    }
    for title, count in counts.items():
        total = max(len(answerable), count, 1)
        low, high = interval(count, total)
        print(f"  {title:<22}{count / total:>7.1%}  ({count:,}; 95% interval {low:.1%} to {high:.1%})")
