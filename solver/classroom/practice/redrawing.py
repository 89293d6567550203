"""New numbers for any item that a rule solves: draw them, solve again, and keep what is as hard.

The rules know nothing of this, so a new rule's items are renewed too, and each answer is the rule's own.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import permutations
from operator import add, mul, sub
from random import Random
from typing import NamedTuple, NoReturn

from solver.classroom.editing import Solving
from solver.classroom.key import Entry
from solver.classroom.practice.choices import has_one_right_option, with_new_choices
from solver.classroom.practice.difficulty import NUMBER, detail, outline
from solver.classroom.practice.facts import must_stay
from solver.core.messages import SuanshuError
from solver.core.numbers import write_decimal
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.solution import Solution
from solver.language.folding import fold
from solver.language.reader import read_problem
from solver.solving.rules.dispatch import Rules
from solver.solving.story.text import Story

_DRAWS, _SOLVES, _SOLVES_FOR_THE_DETAIL = 1500, 80, 25
_MOST_RELATED = 7
_WIDE = str.maketrans("0123456789.", "０１２３４５６７８９．")
_ROUND = tuple(Fraction(each) for each in (1, 10, 100, 1000))
# 保留2位 and 第3题 are instructions, and 25×4 is there for its short cut.
_NO_AMOUNT = regex(
    r"[0-9]+(?= ?(?:位|题|个(?:数|0(?!\.)|零)|小?时制))|(?:19|20)[0-9]{2}(?=年)"
    r"|(?<=\^)[0-9]|(?<![0-9.])(?:0\.|[12]\.?)?25(?![0-9.]).*×"
)
_UNDER_SIXTY = regex(r"(?<=[0-9][:时点])[0-5][0-9](?![0-9])")
# The draws read the same few numbers thousands of times.
_value = lru_cache(maxsize=4096)(Fraction)
_FORMS: tuple[Callable[..., Fraction], ...] = (
    mul,
    add,
    sub,
    lambda a, b, c: a * b + c,
    lambda a, b, c: a * b - c,
    lambda a, b, c: (a + b) * c,
    lambda a, b, c: (a - b) * c,
    lambda a, b, c: a * b / c,
)


class _Tie(NamedTuple):
    """A number that follows from others, as 864 does from 24 and the answer in 864÷24."""

    result: str
    form: Callable[..., Fraction]
    sources: tuple[str, ...]


def _without_a_model(_: Item) -> NoReturn:
    raise SuanshuError("practice.not_from_the_text")


RULES = Rules(_without_a_model)


class Redrawn:
    """Items that share their numbers, and so change together."""

    def __init__(self, entries: Sequence[Entry], pipeline: Solving | None) -> None:
        """`pipeline` is for a rule that has the model read part of the item, such as a story with letters."""
        self._old = [entry.computed for entry in entries]
        items = [solution.question for solution in self._old]
        self._pipeline = None if all(map(_by_rule_alone, items)) else pipeline
        self._stated = _numbers(*(item.text for item in items))
        # Where the rule tries each option, their numbers are the item's own.
        self._tries_options = any(
            item.choices and not self._by_rule(item.model_copy(update={"choices": ()})) for item in items
        )
        if self._tries_options:
            self._stated = _numbers(*self._stated, *(each.text for item in items for each in item.choices))
        self._distinct = len(set(map(_value, self._stated)))
        fixed = {number for item in items for number in _fixed(item)}
        self._free = [
            number for number in self._stated if number not in fixed and number.strip("0.") not in ("", "1")
        ]
        if not self._free:
            raise SuanshuError("practice.all_fixed")
        answers = _numbers(*(answer.plain for solution in self._old for answer in solution.answers))
        # The sign tells an answer from a stated number that happens to be the same.
        self._hidden = [f"+{number}" for number in answers if Fraction(number)]
        self._ties = _find_ties(self._free, [*self._stated, *self._hidden][:_MOST_RELATED])
        self._below_sixty = {found for item in items for found in _UNDER_SIXTY.findall(fold(item.text))}

    def variants(self, rng: Random) -> Iterator[tuple[Entry, ...]]:
        """Those that keep the working's detail come at once, and the others only after a while."""
        tried, in_outline = {tuple(self._stated)}, list[tuple[Entry, ...]]()
        for attempt in range(_DRAWS):
            numbers = self._draw(rng, attempt)
            if numbers is None or (drawn := tuple(numbers[each] for each in self._stated)) in tried:
                continue
            tried.add(drawn)
            if solutions := self._solve(numbers, rng):
                variant = tuple(Entry(computed=new) for new in solutions)
                if list(map(detail, solutions)) == list(map(detail, self._old)):
                    yield variant
                else:
                    in_outline.append(variant)
            while in_outline and len(tried) > _SOLVES_FOR_THE_DETAIL:
                yield in_outline.pop(0)
            if len(tried) > _SOLVES:
                break
        yield from in_outline

    def _by_rule(self, item: Item) -> Solution | None:
        if self._pipeline is None:
            return _by_rule_alone(item)
        solution = next(self._pipeline.solve([item])).solution
        return solution if solution.source == "rule" and solution.answers else None

    def _draw(self, rng: Random, attempt: int) -> dict[str, str] | None:
        """A tie may be there by chance, so some draws leave ties out. Later ones leave some numbers alone."""
        kept_share = 0.0 if attempt < _SOLVES_FOR_THE_DETAIL else rng.random() / 2
        numbers = {each: each for each in (*self._stated, *self._hidden)}
        for old in (*self._free, *self._hidden):
            numbers[old] = old if rng.random() < kept_share else _like(old.lstrip("+"), rng)
        for result, form, sources in self._ties if attempt % 4 < 3 else ():
            value = form(*(_value(numbers.get(each, each)) for each in sources))
            numbers[result] = write_decimal(value, len(result.partition(".")[2]))
            if (
                value <= 0
                or value in _ROUND
                or _value(numbers[result]) != value
                or _zeros(numbers[result]) != _zeros(result)
            ):
                return None
        new = {_value(numbers[each]) for each in self._stated}
        is_a_time = all(_value(numbers.get(each, each)) < 60 for each in self._below_sixty)
        return numbers if is_a_time and len(new) == self._distinct else None

    def _solve(self, numbers: dict[str, str], rng: Random) -> list[Solution] | None:
        renumber = partial(_renumbered, numbers={each: numbers[each] for each in self._stated})
        moved = {Fraction(old): Fraction(numbers[old]) for old in self._stated}
        solutions = []
        for old in self._old:
            item = old.question
            if not _keeps_its_fractions(item.body, renumber(item.body)):
                return None
            texts = {name: renumber(getattr(item, name)) for name in ("text", "body", "stem")}
            item = item.model_copy(
                update=texts | {"included_answer": None, "other_reading": None, "doubt": None}
            )
            if self._tries_options:
                choices = tuple(
                    each.model_copy(update={"text": renumber(each.text)}) for each in item.choices
                )
                new = self._by_rule(item.model_copy(update={"choices": choices}))
            else:
                new = with_new_choices(old, item, moved, self._by_rule, rng)
            if (
                new is None
                or outline(new) != outline(old)
                or (item.choices and not has_one_right_option(new))
            ):
                return None
            if not {each.key for each in new.doubts} <= {each.key for each in old.doubts}:
                return None
            solutions.append(new)
        before, after = ([a.number for each in side for a in each.answers] for side in (self._old, solutions))
        return solutions if before != after or not any(before) else None


def _by_rule_alone(item: Item) -> Solution | None:
    with suppress(SuanshuError):
        solution = RULES.solve(item)
        return solution if solution and solution.answers else None
    return None


def _numbers(*texts: str) -> list[str]:
    return list(dict.fromkeys(number for text in texts for number in NUMBER.findall(fold(text))))


def _renumbered(text: str, numbers: dict[str, str]) -> str:
    for found in reversed(list(NUMBER.finditer(fold(text)))):
        new = numbers.get(found[0], found[0])
        text = (
            text[: found.start()]
            + (new if text[found.start()].isascii() else new.translate(_WIDE))
            + text[found.end() :]
        )
    return text


def _fixed(item: Item) -> set[str]:
    story, text = Story(read_problem(item.body)), fold(item.text)
    facts = {
        each.value
        for index, each in enumerate(story.problem.quantities)
        if each.kind != "incidental" and must_stay(story, index)
    }
    fixed = {each for each in _numbers(item.body) if Fraction(each) in facts or each not in text}
    if re.search("因数|倍数", text):  # A number given by its prime factors.
        fixed.update(_numbers(*re.findall("=[0-9]+(?:×[0-9]+)+", text)))
    return fixed | {NUMBER.findall(found[0])[0] for found in _NO_AMOUNT.finditer(text)}


def _find_ties(free: Sequence[str], known: Sequence[str]) -> list[_Tie]:
    """The largest numbers first. One that others follow from is drawn freely."""
    ties: list[_Tie] = []
    values = {each: Fraction(each) for each in known if Fraction(each)}
    for result in sorted((each for each in free if each in values), key=values.__getitem__, reverse=True):
        if any(result in tie.sources for tie in ties):
            continue
        others = [each for each in values if each != result and all(each != tie.result for tie in ties)]
        tries = [
            _Tie(result, form, sources)
            for form in _FORMS
            for sources in permutations(others, 2 if form in (mul, add, sub) else 3)
        ]
        # 37 and 63 make a round number.
        tries += [_Tie(result, sub, (str(whole), each)) for whole in _ROUND for each in others]
        found = (tie for tie in tries if tie.form(*map(_value, tie.sources)) == values[result])
        ties += [tie] if (tie := next(found, None)) else []
    return ties


def _like(number: str, rng: Random) -> str:
    """Not far off, with its point and its zeros where they were."""
    written, first = "", next(place for place, digit in enumerate(number) if digit not in "0.")
    is_alone = not number[first + 1 :].strip("0.")
    for place, digit in enumerate(number):
        if digit in "0.":
            written += digit
        elif place == first:
            reach = 4 if is_alone else 2
            written += str(rng.randint(max(int(digit) - reach, 1 + is_alone), min(int(digit) + reach, 9)))
        else:
            written += str(rng.randint(1, 9))
    return written


def _zeros(number: str) -> list[bool]:
    return [digit == "0" for digit in number]


def _keeps_its_fractions(old: str, new: str) -> bool:
    """A proper fraction stays proper, and a fraction or a ratio in its lowest terms stays so."""

    def kinds(text: str) -> list[tuple[bool, bool]]:
        pairs = [(int(a), int(b)) for a, b in re.findall(r"(?<![0-9.])([0-9]+) ?[/:] ?([0-9]+)", fold(text))]
        return [(a < b, b > 0 and Fraction(a, b).denominator == b) for a, b in pairs]

    return kinds(old) == kinds(new)
