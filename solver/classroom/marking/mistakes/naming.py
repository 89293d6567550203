"""Choosing among the mistakes that would give an answer, where one stands out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from solver.classroom.marking.mistakes.slips import slips
from solver.classroom.marking.mistakes.suspects import SLIPS, WEIGHTS, Suspect, roundings, suspects
from solver.core.answers import Answer
from solver.core.expression import Expression, Number, Operation, leaves, operations
from solver.core.messages import Message, SuanshuError, message
from solver.core.numbers import decimal_places, round_half_up
from solver.core.parser import parse
from solver.core.solution import Solution
from solver.language.answers import same_answer
from solver.language.calculations import value_of
from solver.language.script import fold
from solver.language.units import convertible_pair
from solver.solving.methods.balancing import isolated

_STANDS_OUT = 1.5
"""How many times likelier than all other explanations together, a guess among them."""
_ROUNDERS: dict[str | None, Callable[[Fraction], Fraction | int]] = {
    "up": ceil,
    "down": floor,
    "half_up": round_half_up,
}


class Mistake(NamedTuple):
    kind: str
    working: str = ""

    @property
    def sentence(self) -> Message:
        named = message(f"mistakes.{self.kind}")
        if self.working:
            return message("mistakes.with_working", mistake=named, working=self.working)
        return message("mistakes.alone", mistake=named)


class Mistakes:
    """Those of one item."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._item = solution, solution.question
        self._searches: dict[int, _Search] = {}

    def name(self, given: Sequence[Answer], working: Expression | None = None) -> Mistake | None:
        """`given` is wrong. `working` is the pupil's own, where she showed it and every step holds."""
        ours = self._solution.answers
        if self._division and (mistake := self._of_remainder(given)):
            return mistake
        if len(given) != len(ours):
            has_it = len(given) > len(ours) == 1 and any(
                same_answer(ours[0], each, self._item) for each in given
            )
            return Mistake("two_answers") if has_it else None
        wrong = [
            at for at, pair in enumerate(zip(ours, given, strict=True)) if not same_answer(*pair, self._item)
        ]
        if len(wrong) != 1 or (self._division and len(ours) == 2):
            return None
        own, theirs = ours[wrong[0]], given[wrong[0]]
        if own.number is None or (value := theirs.number) is None:
            return None
        if value == own.number:
            return Mistake("wrong_unit") if theirs.unit else None
        if theirs.unit and own.unit and (pair := convertible_pair(theirs.unit, own.unit, self._item.text)):
            value *= pair[0].size / pair[1].size
        is_percent = "%" in fold(theirs.written)
        if "%" in fold(own.written) and not is_percent and abs(value) > 1:
            value, is_percent = value / 100, True
        if wrong[0] not in self._searches:
            self._searches[wrong[0]] = _Search(self._solution, self._tree(wrong[0]), own.number)
        return self._searches[wrong[0]].explain(value, 2 * is_percent, working)

    @cached_property
    def _division(self) -> Operation | None:
        """The last step, where it leaves a remainder."""
        root = self._tree(0)
        if isinstance(root, Operation) and root.operator in ("/", "floor", "ceil") and root.back.value > 0:
            return root if root.front.value % root.back.value else None
        return None

    def _tree(self, place: int) -> Expression:
        program, answers = self._solution.program, self._solution.answers
        has_remainder = any(step.kind == "remainder" for step in self._solution.steps)
        if not program or not program.outputs or not (len(program.outputs) == len(answers) or has_remainder):
            return Number(answers[place].number or Fraction(0))
        tree = program.outputs[min(place, len(program.outputs) - 1)]
        if isinstance(tree, Number) and tree.is_unknown and len(program.equations) == 1:
            return isolated(program.equations[0].front, program.equations[0].back) or tree
        return tree

    def _of_remainder(self, given: Sequence[Answer]) -> Mistake | None:
        assert self._division
        whole, each = self._division.front.value, self._division.back.value
        right = (Fraction(whole // each), whole % each)
        values = tuple(answer.number for answer in given)
        if tuple(answer.number for answer in self._solution.answers) != right:
            is_up = self._solution.answers[0].number == right[0] + 1
            return Mistake("not_rounded") if is_up and values == right else None
        match values:
            case (only,) if only == right[0]:
                return Mistake("missing_remainder")
            case (Fraction() as groups, Fraction() as left) if values != right:
                if values == right[::-1]:
                    return Mistake("swapped_remainder")
                if groups * each + left == whole and left >= each:
                    return Mistake("large_remainder")
        return None


def name_false_step(step: str) -> Mistake:
    """With the slip that made it false, where only one would."""
    front, _, back = fold(step).partition("=")
    result = value_of(back.partition("(")[0].rstrip("".join(filter(str.isalpha, back))))
    with suppress(SuanshuError, ZeroDivisionError):
        tree = parse(front, fractions=True)
        if isinstance(tree, Operation) and len(operations(tree)) == 1:
            kinds = {kind for kind, value in slips(tree) if value == result}
            return Mistake(kinds.pop() if len(kinds) == 1 else "false_step", step)
    return Mistake("false_step", step)


class _Search:
    """The suspects for one answer, by the value that each would give."""

    def __init__(self, solution: Solution, tree: Expression, answer: Fraction) -> None:
        self._answer = answer
        self._by_value: dict[Fraction, list[Suspect]] = defaultdict(list)
        self._stated = {each.value for each in solution.problem.quantities} if solution.problem else set()
        rounding = next((step for step in solution.steps[-1:] if step.kind == "rounding"), None)
        is_whole = isinstance(tree, Operation) and tree.operator in ("floor", "ceil")
        worked = (
            tree.front.value / tree.back.value if isinstance(tree, Operation) and is_whole else tree.value
        )
        exact = Fraction(rounding.front) if rounding else worked if is_whole else answer
        # A result may be converted, as from 立方厘米 to 升, after the tree has given it.
        scale = exact / worked if worked else Fraction(1)
        found = list(roundings(rounding)) if rounding else []
        if scale != 1:
            found.append(Suspect("not_converted", worked))
        if rounding and isinstance(tree, Operation) and (is_whole or tree.operator == "/") and scale == 1:
            found.append(Suspect("gave_remainder", tree.front.value % tree.back.value))
        for suspect in suspects(tree, solution):
            value = suspect.value * (1 if suspect.kind == "stopped_early" else scale)
            if value != exact:
                found.append(suspect._replace(value=value))
            if rounding and rounding.operator in _ROUNDERS:
                unit = Fraction(rounding.back or 1)
                if (rounded := _ROUNDERS[rounding.operator](value / unit) * unit) != value:
                    found.append(suspect._replace(value=rounded, share=suspect.share / 2))
        for suspect in found:
            self._by_value[suspect.value].append(suspect)
        self._endless = [each for each in found if decimal_places(each.value) is None]

    def explain(self, value: Fraction, hidden_places: int, working: Expression | None) -> Mistake | None:
        """`hidden_places` are the two that a percentage's decimal has without showing them."""
        fitting = [*self._by_value.get(value, ()), *self._rounding_to(value, hidden_places)]
        if isinstance(working, Operation):
            fitting = list(_borne_out(fitting, working))
        by_kind: dict[str, dict[str, float]] = defaultdict(dict)
        for suspect in fitting:
            weights, weight = by_kind[suspect.kind], WEIGHTS[suspect.kind] * suspect.share
            weights[suspect.working] = max(weights.get(suspect.working, 0), weight)
        totals = {kind: max(weights.values()) for kind, weights in by_kind.items()}
        if (kind := _clear_winner(totals, self._chance(value))) is None:
            return None
        return Mistake(kind, _clear_winner(by_kind[kind], 0) or "")

    def _rounding_to(self, value: Fraction, hidden_places: int) -> Iterator[Suspect]:
        """A decimal that never ends is written to a few places."""
        if (places := decimal_places(value)) is not None and places > hidden_places:
            near = Fraction(1, 10**places)
            yield from (each for each in self._endless if -near / 2 <= each.value - value < near)

    def _chance(self, value: Fraction) -> float:
        """The weight of a guess: a small or a near number, or one of the item's own, needs no cause."""
        is_near = value.denominator == 1 and abs(value - self._answer) <= 2
        return 0.2 + 0.3 * is_near + 0.2 * (value in range(20)) + 1.0 * (value in self._stated)


def _clear_winner(weights: dict[str, float], others: float) -> str | None:
    best = max(weights, key=weights.__getitem__, default=None)
    if best is None or weights[best] < _STANDS_OUT * (sum(weights.values()) - weights[best] + others):
        return None
    return best


def _borne_out(fitting: Iterable[Suspect], working: Operation) -> Iterator[Suspect]:
    """Her steps all hold, so there was no slip in them, and they show which numbers she used."""
    used = {leaf.value for leaf in leaves(working)}
    results = {step.value for step in operations(working)}
    for suspect in fitting:
        if suspect.tree is None:
            if suspect.kind not in (*SLIPS, "point"):
                yield suspect
        elif {step.value for step in operations(suspect.tree)} == results:
            yield suspect._replace(share=suspect.share * 10)
        elif {leaf.value for leaf in leaves(suspect.tree)} == used:
            yield suspect
