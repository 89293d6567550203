"""Rules that keep a story's amounts in step with each other, whether or not the working uses them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from operator import ne
from typing import NamedTuple

from solver.classroom.practice.search import Rule
from solver.core.expression import ONE, Expression, Number, Operation, joined
from solver.core.problem import SHARE_KINDS
from solver.solving.story.text import Story, WrittenUnit

_MOST_RELATED = 8


class Amount(NamedTuple):
    leaf: Number
    """Its `quantity` is the number of its slot."""
    kind: str
    """Amounts of one kind can be compared."""


def kind_of(unit: WrittenUnit | None) -> str:
    if unit is None:
        return ""
    is_person = unit.meaning.name in ("人", "名", "位", "个")
    return "个" if is_person else unit.meaning.name if unit.counts else f"{unit.kind}:{unit.meaning.size}"


def amounts_in(story: Story, slot_of: dict[int, int]) -> list[Amount]:
    found = []
    for number in story.problem.numbers():
        if number.quantity in slot_of and (quantity := story.quantity_of(number)):
            is_share = quantity.kind in SHARE_KINDS and not quantity.unit
            kind = "share" if is_share else kind_of(story.unit(quantity.working_unit))
            found.append(Amount(Number(number.value, number.written, slot_of[number.quantity]), kind))
    return found


def story_rules(story: Story, amounts: Sequence[Amount], used: Container[int | None]) -> Iterator[Rule]:
    kinds: dict[str, list[Number]] = defaultdict(list)
    for leaf, kind in amounts:
        kinds[kind].append(leaf)
    for kind, alike in kinds.items():
        alike.sort(key=lambda leaf: leaf.value)
        yield from (same_order(smaller, larger) for smaller, larger in pairwise(alike) if smaller != larger)
        if kind == "share":
            yield from _share_rules(alike)
        elif len(alike) <= _MOST_RELATED:
            yield from _part_rules(story, alike, used)
    if len(amounts) <= _MOST_RELATED:
        yield from _product_rules(story, amounts, used)
    yield from _ratio_rules(story, amounts)
    yield from _denominator_rules([leaf for leaf, _ in amounts])


def same_order(first: Expression, second: Expression) -> Rule:
    difference = Operation("-", first, second)
    if not difference.value:
        return Rule((difference,), lambda _: True, Fraction(0))
    return Rule((difference,), lambda new: new * difference.value > 0)


def stay_distinct(terms: Sequence[Expression]) -> Iterator[Rule]:
    """A pupil who takes the wrong number, or copies one for the answer, mustn't be right by chance."""
    return (Rule(pair, ne) for pair in combinations(terms, 2) if pair[0].value != pair[1].value)


def _share_rules(shares: Sequence[Number]) -> Iterator[Rule]:
    """Shares that left something of the whole still do, and those that made it up still make it up."""
    groups = dict.fromkeys([*combinations(shares[:_MOST_RELATED], 2), tuple(shares)])
    totals = (joined("+", group) for group in groups if len(group) > 1)
    yield from (same_order(total, ONE) for total in totals if total.value <= 1)


def _part_rules(story: Story, alike: Sequence[Number], used: Container[int | None]) -> Iterator[Rule]:
    """`alike` goes from small to large, so the last of any group may be the whole of the others."""
    is_triangle = story.has("三角|梯形")
    for *parts, whole in dict.fromkeys([*combinations(alike, 3), tuple(alike)]):
        if len(parts) < 2:
            continue
        total = joined("+", parts)
        is_worked = all(leaf.quantity in used for leaf in (*parts, whole))
        # 前3天…后4天…这7天 is a fact of the story, even where the working has all three.
        if not is_worked or is_triangle or (total.value == whole.value and story.has("前|其中|其余|共|这")):
            yield same_order(total, whole)
        squares = joined("+", [Operation("*", part, part) for part in parts])
        if is_triangle and squares.value == whole.value**2:
            yield same_order(squares, Operation("*", whole, whole))
    if story.has("等腰"):
        yield from (same_order(Operation("+", a, a), b) for a, b in pairwise(alike))


def _product_rules(story: Story, amounts: Sequence[Amount], used: Container[int | None]) -> Iterator[Rule]:
    """What a number that the working leaves out may be there to say."""
    for (a, a_kind), (b, b_kind) in permutations(amounts, 2):
        if a_kind == "share" or a.quantity == b.quantity or b.value <= 0:
            continue
        is_worked = a.quantity in used and b.quantity in used
        results = [Operation("*", a, b)] if b_kind == "share" or a.value < b.value else []
        if b_kind == "share":
            results += [Operation("*", a, Operation(sign, ONE, b)) for sign in ("+", "-")]
        for result in results:
            for c, c_kind in amounts:
                is_spare = c not in (a, b) and not (is_worked and c.quantity in used)
                is_alike = c_kind in (a_kind, b_kind) and c_kind != "share"
                # 3元 a pen and 12 pens must stay under the 50元 that is paid.
                is_below = a_kind != b_kind and result.value < c.value and result is results[0]
                if is_spare and (result.value == c.value or (is_alike and is_below)):
                    yield same_order(result, c)
        shared = Operation("*" if b_kind == "share" else "/", a, b)
        is_meant = b_kind == "share" or (
            story.has("平均|每") and a.value > b.value and b.value.denominator == 1
        )
        if not is_worked and is_meant and shared.value.denominator == 1:
            yield Rule((shared,), lambda _: True, Fraction(1))


def _ratio_rules(story: Story, amounts: Sequence[Amount]) -> Iterator[Rule]:
    """3:4 stays in its lowest terms."""
    by_value = {str(leaf.value): leaf for leaf, _ in amounts}
    for ratio in re.finditer(r"[0-9]+(?:[:比][0-9]+)+(?![0-9./])", story.plain):
        terms = [by_value[term] for term in re.split("[:比]", ratio[0]) if term in by_value]
        if (
            len(terms) > 1
            and all(term.value for term in terms)
            and (common := joined("gcd", terms)).value == 1
        ):
            yield Rule((common,), lambda new: new == 1)


def _denominator_rules(numbers: Sequence[Number]) -> Iterator[Rule]:
    """Fractions that shared a denominator still share one: the pupils may not have met any others."""
    by_denominator: dict[str, list[Number]] = defaultdict(list)
    for leaf in numbers:
        if "/" in leaf.written:
            by_denominator[leaf.written.partition("/")[2]].append(leaf)
    for fractions in by_denominator.values():
        for pair in pairwise(fractions):
            yield Rule(pair, lambda first, second: first.denominator == second.denominator)
