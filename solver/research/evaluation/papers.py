"""Scoring whole papers: an item counts when all its blanks are right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import islice, pairwise
from operator import or_
from typing import NamedTuple

from solver.core.solution import Solution
from solver.language.answers import compare, read_answers, same_answers
from solver.language.script import fold
from solver.research.evaluation.keyed_papers import Expected, KeyedPaper
from solver.solving.pipeline import Pipeline

_MOST_PARTS = 8
_FURTHEST_DRIFT = 30


class Scored(NamedTuple):
    paper: str
    expected: Expected
    """Without answers for a solution that the key has no item for."""
    solutions: Sequence[Solution]
    """Several where the item was split into parts, none where it was lost."""
    is_right: bool
    is_confidently_wrong: bool

    @property
    def is_confident(self) -> bool:
        return bool(self.solutions) and all(each.status == "confident" for each in self.solutions)


def score_papers(pipeline: Pipeline, papers: Sequence[KeyedPaper]) -> Iterator[Scored]:
    solved = pipeline.solve([item for paper in papers for item in paper.items])
    for paper in papers:
        solutions = [each.solution for each in islice(solved, len(paper.items))]
        for expected, parts in pair_up(paper.expected, solutions):
            is_right = _is_right(expected, parts)
            yield Scored(paper.name, expected, parts, is_right, not is_right and _misleads(expected, parts))


def pair_up(
    key: Sequence[Expected], solutions: Sequence[Solution]
) -> list[tuple[Expected, Sequence[Solution]]]:
    """In order: by the items' words where the key has them, else by position, else by their answers."""
    if len(key) == 1:
        return [(key[0], solutions)]
    if len(key) == len(solutions) and not any(each.text for each in key):
        return [(expected, [solution]) for expected, solution in zip(key, solutions, strict=True)]

    @cache
    def best(item: int, part: int) -> tuple[float, tuple[tuple[Expected, Sequence[Solution]], ...]]:
        if item == len(key) or abs(item - part) > _FURTHEST_DRIFT + abs(len(key) - len(solutions)):
            rest = [(each, ()) for each in key[item:]]
            return 0, (*rest, *((Expected(answers=()), [each]) for each in solutions[part:]))
        moves = [(key[item], 1, count) for count in range(min(_MOST_PARTS, len(solutions) - part) + 1)]
        moves += [(Expected(answers=()), 0, 1)] * (part < len(solutions))
        ways = []
        for expected, step, count in moves:
            run = solutions[part : part + count]
            score, pairs = best(item + step, part + count)
            ways.append((score + (_fit(expected, run) if step and run else 0), ((expected, run), *pairs)))
        return max(ways, key=lambda way: way[0])

    for item in reversed(range(len(key))):  # fills the cache from the end, so that the recursion is shallow
        best(item, min(item, len(solutions)))
    return list(best(0, 0)[1])


def _fit(expected: Expected, run: Sequence[Solution]) -> float:
    if not expected.text:
        return _is_right(expected, run) + 0.1 * (len(run) == 1)
    written = [each.question.text.removeprefix(each.question.stem) for each in run]
    options = [option.written for each in run for option in each.question.choices]
    # Questions split from one problem each repeat its facts, which count once.
    ours, theirs = _bigrams("".join([run[0].question.stem, *options])), _bigrams(expected.text)
    ours += reduce(or_, map(_bigrams, written))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


def _bigrams(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise("".join(fold(text).split())))


def _is_right(expected: Expected, parts: Sequence[Solution]) -> bool:
    """What only a person could judge is not counted. An answer copied from the sheet is not ours."""
    if not expected.answers or not parts or not all(each.answers for each in parts):
        return False
    if any(each.source == "sheet" for each in parts):
        return False
    ours = [answer for each in parts for answer in each.answers]
    item = parts[-1].question.model_copy(update={"text": "\n".join(each.question.text for each in parts)})
    if len(ours) == len(expected.answers) > 1:
        return all(compare([one], text, item) for one, text in zip(ours, expected.answers, strict=True))
    return any(compare(ours, text, item) for text in "；".join(expected.answers).split("或"))


def _misleads(expected: Expected, parts: Sequence[Solution]) -> bool:
    """Where some parts are not confident, a confident one must give none of the key's answers."""
    sure = [each for each in parts if each.status == "confident"]
    if len(sure) == len(parts):
        return bool(sure)
    return any(
        not any(
            same_answers([answer], [theirs], solution.question)
            for text in expected.answers
            for theirs in read_answers(text, solution.question, answer.kind)
        )
        for solution in sure
        for answer in solution.answers
    )
