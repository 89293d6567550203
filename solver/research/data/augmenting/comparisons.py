"""Questions about two amounts that a story states or compares."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation, Operator, post_order
from solver.core.problem import Quantity
from solver.research.data.augmenting.clauses import CONDITION, PRONOUN, Clause, Clauses, is_share, is_tidy

_VERB = (
    "有|养了?|[种栽]了?|植树|[买运]来|买了|卖出了?"
    "|售出|捐款?了?|收集了?|生产了?|[做修看跳写折采摘行用吃拍]了?|加工了?"
)
_NAME = "[^\\d比是的#]{1,6}?"
_ATTRIBUTE = f"(?:(?:{_VERB})?的[^\\d比是的#]{{0,3}}?|[人只棵本个]数|{_VERB})?"
_RELATION = re.compile(
    f"(?:已知|其中)?(?P<subject>{_NAME})??{_ATTRIBUTE}(?:正好|恰好)?(?:比|是|相当于)(?P<reference>{_NAME}){_ATTRIBUTE}"
    f"(?:的(?P<times>#)倍?)?(?:还?(?P<way>[多少贵]|便宜)(?:{_VERB}|了)?(?P<gap>#))?"
)
_NOT_ADDED_UP = re.compile("每|速|[身体][高重]|岁|原|现|计划|实际|[长宽高]|平均|价|[共剩又再]")
_ONE = Number(Fraction(1))


class Asked(NamedTuple):
    question: str
    equation: Expression
    last_fact: int
    """The place of the last clause that the answer needs."""
    is_specific: bool = True
    """Whether the question still has one meaning when the later facts stay."""


class _Amount(NamedTuple):
    name: str
    equation: Expression


class _Frame(NamedTuple):
    """The clause that states an amount, around its name and its number."""

    opening: str
    verb: str
    unit: str
    noun: str


def compared_amounts(story: Clauses, equation: Expression) -> Iterator[Asked]:
    """From `A有12个` and `B是A的3倍`: B, both together, and the gap between them."""
    steps = {node.value for node in post_order(equation) if isinstance(node, Operation)}
    for (first, one), (last, other) in combinations(enumerate(story.facts), 2):
        for base, clause in ((one, other), (other, one)):
            relation = _relation(clause)
            if not relation or not (stated := _single_amount(base)):
                continue
            before, after = base.around(stated)
            if not before:
                continue
            subject, reference = relation["subject"], relation["reference"]
            if not subject and base is one and last == first + 1:
                subject = _counterpart(reference, before)
            if (
                not subject
                or subject in reference
                or reference in subject
                or PRONOUN.search(subject + reference)
            ):
                continue
            if (subject in before + after) == (reference in before + after):
                continue
            is_forward = reference in before + after
            known = _Amount(reference if is_forward else subject, Number(stated.value, stated.written))
            found = _apply(relation, clause, known.equation, stated.unit, is_forward)
            if found is None or found.value <= 0:
                continue
            # The row's own equation vouches for this reading of the two clauses.
            if steps.isdisjoint((found.value, found.value + stated.value, abs(found.value - stated.value))):
                continue
            unknown = _Amount(subject if is_forward else reference, found)
            if stated.value.denominator == 1 and found.value.denominator > 1:
                continue
            question = f"{before}多少{stated.unit}{after}".replace(known.name, unknown.name)
            question = re.sub("^其中|^一.(?=.+每)", "", question)
            question = re.sub(
                r"([^\d多]{2}|去(?=去了))\1", r"\1", question
            )  # A name may bring the frame's own words.
            yield Asked(question, found, last)
            frame = _frame(before, known.name, stated.unit, after)
            if frame:
                yield from _together(
                    frame, known, unknown, last, asks_gap=not relation["gap"] or len(clause.quantities) > 1
                )


def parallel_amounts(story: Clauses) -> Iterator[Asked]:
    """From `A有12个，B有4个`: the sum, the gap, and how many times one is the other."""
    for last, (one, other) in enumerate(pairwise(story.facts), 1):
        first, second = _single_amount(one), _single_amount(other)
        if not first or not second or first.unit != second.unit or first.value == second.value:
            continue
        (before, after), (next_before, next_after) = one.around(first), other.around(second)
        parts = re.fullmatch(f"(?P<name>[^\\d]{{2,4}}?)(?P<verb>{_VERB})?", next_before)
        if (
            not parts
            or not other.has_subject
            or next_after not in ("", after)
            or (last > 1 and not one.has_subject)
        ):
            continue
        name = _counterpart(parts["name"], before)
        frame = _frame(before, name, first.unit, after) if name else None
        if name and frame and frame.verb == (parts["verb"] or ""):
            amounts = (
                _Amount(name, Number(first.value, first.written)),
                _Amount(parts["name"], Number(second.value, second.written)),
            )
            yield from _together(frame, *amounts, last, asks_gap=True)
            small, large = sorted(amounts, key=lambda amount: amount.equation.value)
            times = Operation("/", large.equation, small.equation)
            if times.value.denominator == 1 and not re.search("[了是为的得]", name):
                of = f"{frame.verb.removesuffix('了')}的" if frame.verb not in ("", "有") else ""
                yield Asked(f"{large.name}{of}是{small.name}的几倍", times, last)


def _single_amount(clause: Clause) -> Quantity | None:
    if (
        len(clause.quantities) != 1
        or re.search("[比占多少倍和与、各共]|相当", clause.text)
        or CONDITION.search(clause.text)
    ):
        return None
    quantity = clause.quantities[0][1]
    is_amount = (
        quantity.unit and quantity.kind in ("digits", "fraction") and len(clause.around(quantity)[1]) <= 4
    )
    return quantity if is_amount else None


def _relation(clause: Clause) -> re.Match[str] | None:
    if not 1 <= len(clause.quantities) <= 2:
        return None
    pieces = [clause.around(quantity) for _, quantity in clause.quantities]
    middle = ""
    if len(pieces) == 2:
        overlap = len(clause.text) - len(pieces[0][1])
        middle = pieces[1][0][overlap:] + "#"
    found = _RELATION.fullmatch(f"{pieces[0][0]}#{middle}{pieces[-1][1]}")
    return found if found and (found["times"] or found["gap"]) else None


def _counterpart(name: str, words: str) -> str | None:
    """What `words` have in the place of `name`: 今年 for 去年, 男生 for 女生, 小华 for 小明."""
    if len(name) < 2 or name in words:
        return None
    shapes = {re.escape(name[:i]) + "[^的有了\\d]" + re.escape(name[i + 1 :]) for i in range(len(name))}
    found = {match for shape in shapes for match in re.findall(shape, words)}
    is_clear = (
        len(found) == 1 and not re.search(f"苹果|小[学组]|{_VERB}", min(found)) and "果" not in min(found)
    )
    return min(found) if is_clear else None


def _apply(
    relation: re.Match[str], clause: Clause, known: Expression, unit: str, is_forward: bool
) -> Expression | None:
    """The subject's amount from the reference's, or backwards."""
    quantities = [quantity for _, quantity in clause.quantities]
    steps: list[tuple[Operator, Expression]] = []
    if relation["times"]:
        times = quantities[0]
        if not is_share(times) and "倍" not in clause.text:
            return None
        steps.append(("*", Number(times.value, times.written)))
    if relation["gap"]:
        gap = quantities[-1]
        sign: Operator = "+" if relation["way"] in "多贵" else "-"
        if is_share(gap) and not steps and gap.value < 1:
            steps.append(("*", Operation(sign, _ONE, Number(gap.value, gap.written))))
        elif gap.unit == unit:
            steps.append((sign, Number(gap.value, gap.written)))
        else:
            return None
    undo: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "/"}
    for operator, operand in steps if is_forward else reversed(steps):
        if operand.value == 0:
            return None
        known = Operation(operator if is_forward else undo[operator], known, operand)
    return known if is_tidy(known.value) or known.value.denominator <= 20 else None


def _frame(before: str, name: str, unit: str, after: str) -> _Frame | None:
    if _NOT_ADDED_UP.search(before + unit):
        return None
    if after == name:
        return _Frame(before, "", unit, "")
    opening, named, verb = before.partition(name)
    return _Frame(opening, verb, unit, after) if named and re.fullmatch(f"(?:{_VERB})?", verb) else None


def _together(frame: _Frame, one: _Amount, other: _Amount, last: int, asks_gap: bool) -> Iterator[Asked]:
    if _NOT_ADDED_UP.search(one.name + other.name) or re.search("[了是为的得要]", one.name + other.name):
        return
    ask = f"多少{frame.unit}{frame.noun}"
    total = Operation("+", one.equation, other.equation)
    yield Asked(f"{one.name}和{other.name}一共{frame.verb or '有' * (frame.unit != '元')}{ask}", total, last)
    small, large = sorted((one, other), key=lambda amount: amount.equation.value)
    if asks_gap and small.equation.value != large.equation.value:
        gap = Operation("-", large.equation, small.equation)
        verb = "" if frame.verb == "有" else frame.verb
        yield Asked(f"{large.name}比{small.name}多{verb}{ask}", gap, last)
        yield Asked(f"{small.name}比{large.name}少{verb}{ask}", gap, last)
