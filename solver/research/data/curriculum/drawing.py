"""One problem from a story: its wording, its words and its numbers, all chosen by a seed."""

import random
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from solver.core.expression import Expression, Number, Operation, post_order
from solver.core.messages import SuanshuError
from solver.core.numbers import decimal_places, write_exact
from solver.models.formulation import Formulation
from solver.research.data.curriculum.stories import Ask, StoryTemplate, WordLists
from solver.research.data.formulations import read_formulation, row_of
from solver.research.data.rows import Row

_CHOICE = re.compile(r"\[(?:(?P<link>[a-z]):)?(?P<options>[^\[\]]*)\]")
_SLOT = re.compile(r"<(?P<list>[^<>0-9.]+)(?P<which>[0-9]?)(?:\.(?P<part>[0-9]))?>")
_FREE_NUMBER = re.compile(r"\{([0-9]+(?:\.[0-9]+)?)\}")
_TRIES = 30
_read = lru_cache(maxsize=50_000)(read_formulation)


def draw_rows(stories: Sequence[StoryTemplate], count: int, seed: int | str) -> Iterator[Row]:
    return map(Draws(stories, seed).row, range(count))


class Draws:
    """Endless problems, going round every question of every story in a seeded order.

    Each draw has a generator of its own, so new stories spare the others' cached vectors.
    """

    def __init__(self, stories: Sequence[StoryTemplate], seed: int | str) -> None:
        asks = [
            (f"{seed}/{story.text}{ask.question}", story, place)
            for story in stories
            for place, ask in enumerate(story.asks)
        ]
        self._asks = sorted(asks, key=lambda each: random.Random(each[0]).random())

    def row(self, number: int) -> Row:
        turn, at = divmod(number, len(self._asks))
        seed, story, place = self._asks[at]
        drawn = draw(story, story.asks[place], random.Random(f"{seed}/{turn}"))
        return row_of(f"{story.id}:{place + 1}/{number}", *drawn, story.grade)


def draw(
    story: StoryTemplate, ask: Ask, rng: random.Random, *, new_numbers: bool = True
) -> tuple[str, Formulation]:
    # The story's other questions hold its other numbers in their places: a part stays below its whole.
    parts = [story.text + ask.question, ask.expression, *(other.expression for other in story.asks)]
    text, *written = _choose_wording("\n".join(parts), rng).split("\n")
    text, equations = _fill_slots(text, story.words, rng), list(map(_read, dict.fromkeys(written)))
    free = {Fraction(number) for number in _FREE_NUMBER.findall(text)}
    values = _new_numbers(sorted(free), equations, rng) if new_numbers else {}
    text = _FREE_NUMBER.sub(lambda old: write_exact(values.get(Fraction(old[1]), Fraction(old[1]))), text)
    return text, equations[0].map(lambda tree: _substitute(tree, values))


def _choose_wording(text: str, rng: random.Random) -> str:
    linked: dict[str, tuple[int, int]] = {}

    def choose(choice: re.Match[str]) -> str:
        options = choice["options"].split("|")
        own = rng.randrange(len(options)), len(options)
        place, count = linked.setdefault(choice["link"], own) if choice["link"] else own
        if count != len(options):
            raise ValueError(f"{choice[0]} has not as many options as the others of its letter")
        return options[place]

    while _CHOICE.search(text):
        text = _CHOICE.sub(choose, text)
    return text


def _fill_slots(text: str, words: WordLists, rng: random.Random) -> str:
    shuffled: WordLists = {}

    def fill(slot: re.Match[str]) -> str:
        name = slot["list"]
        if name not in shuffled:
            shuffled[name] = rng.sample(words[name], len(words[name]))
        return shuffled[name][int(slot["which"] or 1) - 1][int(slot["part"] or 1) - 1]

    return _SLOT.sub(fill, text)


def _new_numbers(
    old: list[Fraction], equations: list[Formulation], rng: random.Random
) -> dict[Fraction, Fraction]:
    """Numbers in the same order of size under which each step keeps its kind; none if there are none near."""
    kinds = [_step_kinds(equation, {}) for equation in equations]
    for attempt in range(_TRIES):
        # Exact divisions seldom survive when every number changes, so later tries change fewer.
        share = 1 - attempt / _TRIES
        new = [_near(value, rng) if rng.random() < share else value for value in old]
        values = dict(zip(old, new, strict=True))
        if new == sorted(set(new)) and all(
            _step_kinds(each, values) == kind for each, kind in zip(equations, kinds, strict=True)
        ):
            return values
    return {}


def _near(value: Fraction, rng: random.Random) -> Fraction:
    grain = Fraction(1, 10 ** (decimal_places(value) or 0))
    while value and value % (10 * grain) == 0 and value > 10 * grain:
        grain *= 10
    steps = int(value / grain)
    return grain * rng.randint(max(2, steps * 2 // 3), max(4, steps * 4 // 3 + 1)) if steps > 1 else value


def _step_kinds(equation: Formulation, values: dict[Fraction, Fraction]) -> list[tuple[bool, ...]] | None:
    def kind(step: Expression) -> tuple[bool, ...]:
        leaves_over = (
            isinstance(step, Operation)
            and step.operator in ("floor", "ceil")
            and step.front.value % step.back.value != 0
        )
        is_tidy = decimal_places(step.value) in range(5)
        return step.value > 0, step.value > 1, step.value.denominator == 1, is_tidy, leaves_over

    try:
        trees = equation.map(lambda tree: _substitute(tree, values)).solved().trees()
        nodes = (node for tree in trees for node in post_order(tree))
        return [kind(node) for node in nodes if isinstance(node, Operation) or node.is_unknown]
    except (ZeroDivisionError, SuanshuError):
        return None


def _substitute(node: Expression, values: dict[Fraction, Fraction]) -> Expression:
    if isinstance(node, Number):
        return Number(values[node.value]) if node.value in values and "%" not in node.written else node
    back = node.back if node.operator == "^" else _substitute(node.back, values)
    return Operation(node.operator, _substitute(node.front, values), back)
