"""What the writer reads: a story's tagged words, and then the target, operator first."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from sys import intern
from typing import NamedTuple, Self, get_args

from solver.core.expression import Expression, Number, Operation, Operator, amounts, operations
from solver.core.numbers import write_exact
from solver.core.problem import QUANTITY_KINDS, Problem
from solver.models.token_marks import clause_numbers
from solver.models.writer.words import Word, plain_words, problem_words

OPERATORS: tuple[Operator, ...] = get_args(Operator)
ANSWER = "answer"
ROLES = ("", ANSWER, *(f"{operator}:{side}" for operator in OPERATORS for side in ("front", "back")))
IN_FRONT, IN_BACK, IN_TARGET = 1, 2, 4
MOST_ORDERED = 6


class Tag(NamedTuple):
    kind: int = 0
    """Of a number, counting from 1. It says nothing of the target, so it is there without tagging too."""
    role: int = 0
    order: int = 0
    """A number's place among the target's, which ties its mention in the story to that in the target."""
    branch: int = 0
    """Whether the word's clause has a number from the last step's front operand, its back, or both."""
    last_step: int = 0
    """Its operator, and whether its value is below 1: 几分之几 or 几倍."""


_RANGES = Tag(1 + len(QUANTITY_KINDS), len(ROLES), 1 + MOST_ORDERED, 2 * IN_TARGET, 1 + 2 * len(OPERATORS))
*TAG_OFFSETS, TAG_COUNT = (0, *accumulate(_RANGES))


class Passage(NamedTuple):
    words: tuple[str, ...]
    symbols: tuple[str, ...]
    """The words, with the numbers masked."""
    written: tuple[str, ...]
    """The words in the text's own characters."""
    tags: tuple[Tag, ...]
    story_length: int

    @classmethod
    def for_target(
        cls, problem: Problem, story_end: int, target: Expression, words: Sequence[Word] | None = None
    ) -> Self:
        """`target`'s leaves are the problem's quantities, which may stand after the story's end."""
        words = problem_words(problem) if words is None else words
        story = [word for word in words if word.start < story_end]
        spelt = list(_spell(target, words, story_end))
        tagger = _Tagger(problem, target)
        clauses = clause_numbers([word.symbol for word in story]) if story else []
        branches = [0] * len(story)
        for word, clause in zip(story, clauses, strict=True):
            branches[clause] |= tagger.branch(word)
        tags = [tagger.tag(word, branches[clause]) for word, clause in zip(story, clauses, strict=True)]
        tags += [tagger.tag(word, IN_TARGET | tagger.branch(word)) for word in spelt]
        return cls._of(problem.text, story + spelt, tags, len(story))

    @classmethod
    def for_span(cls, text: str, start: int, end: int) -> Self:
        """As in the paper: the answer is `text[start:end]`."""
        words = plain_words(text)
        tags = [Tag(role=ROLES.index(ANSWER) if w.start < end and start < w.end else 0) for w in words]
        return cls._of(text, words, tags, len(words))

    @classmethod
    def _of(cls, text: str, words: Sequence[Word], tags: Sequence[Tag], story_length: int) -> Self:
        return cls(
            tuple(intern(word.text) for word in words),
            tuple(intern(word.symbol) for word in words),
            tuple(intern(text[word.start : word.end] or word.text) for word in words),
            tuple(tags),
            story_length,
        )

    def untagged(self) -> "Passage":
        """The story alone, with nothing to tell what is to be asked."""
        length = self.story_length
        tags = tuple(Tag(tag.kind) for tag in self.tags[:length])
        return Passage(self.words[:length], self.symbols[:length], self.written[:length], tags, length)


def _spell(node: Expression, words: Sequence[Word], story_end: int) -> Iterator[Word]:
    if isinstance(node, Operation):
        yield Word(f"<{node.operator}>", 0, 0)
        yield from _spell(node.front, words, story_end)
        yield from _spell(node.back, words, story_end)
        return
    for place, word in enumerate(words):
        if node.quantity is not None and word.quantity == node.quantity:
            # A number that the story lacks brings its unit, for the question has to state both.
            yield from words[place : place + 1 + (word.start >= story_end)]
            return
    yield Word(write_exact(node.value), 0, 0)


class _Tagger:
    def __init__(self, problem: Problem, target: Expression) -> None:
        self._problem = problem
        self._order = list(dict.fromkeys(_quantities(target)))
        self._roles: dict[int | None, int] = {}
        for step in operations(target):
            for side, operand in (("front", step.front), ("back", step.back)):
                if isinstance(operand, Number) and operand.quantity is not None:
                    self._roles.setdefault(operand.quantity, ROLES.index(f"{step.operator}:{side}"))
        self._front, self._back, self._last_step = self._order, self._order, 0
        if isinstance(target, Operation):
            self._front, self._back = _quantities(target.front), _quantities(target.back)
            self._last_step = 1 + 2 * OPERATORS.index(target.operator) + (target.value < 1)

    def branch(self, word: Word) -> int:
        return IN_FRONT * (word.quantity in self._front) + IN_BACK * (word.quantity in self._back)

    def tag(self, word: Word, branch: int) -> Tag:
        if word.quantity is None:
            return Tag(branch=branch, last_step=self._last_step)
        kind = 1 + QUANTITY_KINDS.index(self._problem.quantities[word.quantity].kind)
        order = min(1 + self._order.index(word.quantity), MOST_ORDERED) if word.quantity in self._order else 0
        return Tag(kind, self._roles.get(word.quantity, 0), order, branch, self._last_step)


def _quantities(node: Expression) -> list[int]:
    return [leaf.quantity for leaf in amounts(node) if leaf.quantity is not None]
