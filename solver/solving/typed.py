"""The expression trees in a teacher's working."""

import re
from contextlib import suppress
from typing import NamedTuple

from solver.core.expression import ONE, WHOLE_DIVISIONS, Expression, Number, Operation, leaves, map_operands
from solver.core.messages import SuanshuError
from solver.core.parser import MAX_LENGTH, parse
from solver.core.patterns import regex
from solver.language.calculations import REMAINDER_SIGN, THOUSANDS, split_steps
from solver.language.calls import spell_as_calls
from solver.language.reader import read_problem
from solver.language.script import fold, has_chinese
from solver.language.units import convertible_pair, find_unit
from solver.solving.outcomes.binding import bind_typed, require_workable
from solver.solving.outcomes.finishing import is_division
from solver.solving.story.text import Story
from solver.solving.story.wanted import NO_ASK, Ask, find_asks

_LABEL = regex(r"\s*(?:(?:答案?|算式|列式|解|(?:gcd|lcm)\([0-9,]+\))\s*:|x?\s*=)?")
_WHOLE_RESULT = regex(r"[0-9]{1,20}(?![0-9./%])")
_UNIT_WORD = r"[^\s0-9()\[\]{}+\-−*×÷/%π.^又x¼-¾⅐-⅞]"
_UNIT = regex(rf"(?<=[0-9)\]π¼-¾⅐-⅞])\s*(\()?({_UNIT_WORD}{{1,6}}(?:/{_UNIT_WORD}{{1,3}})?)(?(1)\))")


class _Step(NamedTuple):
    expression: Expression
    result: str
    """What the teacher wrote after ＝, if anything."""


def read_typed(story: Story, typed: str) -> list[Expression]:
    """One expression for each step typed. A step that uses an earlier result has that step built into it."""
    if len(typed) > MAX_LENGTH:
        raise SuanshuError("arithmetic.too_long")
    ask = [NO_ASK, *find_asks(story)][-1]
    steps = split_steps(spell_as_calls(fold(re.sub(r"\s*\n\s*(?=[=＝≈])", "", typed).replace("，", ", "))))
    equations: list[_Step] = []
    for step in steps:
        label = _LABEL.match(step)
        written, *results = re.split("[=≈]", THOUSANDS.sub("", step[label.end() if label else 0 :]))
        expression = _amount(story, ask, written) or _parse(story, _without_units(ask, written))
        expression = _built_on(story, expression, [step for each in equations for step in _results(each)])
        require_workable(expression)
        if equations:
            expression = _as_rounded_up(expression)
        equations.append(_Step(expression, results[-1].strip() if results else ""))
    if not equations:
        raise SuanshuError("explaining.nothing_typed")
    return [bind_typed(story, ask, step.expression) for step in equations]


def _results(equation: _Step) -> list[Expression]:
    """What later steps may build on: after 26÷4＝6……2, the 6 and the 2; after 26÷4≈7, the 7."""
    step, whole = equation.expression, _WHOLE_RESULT.match(equation.result)
    if not isinstance(step, Operation) or not is_division(step) or step.value.denominator == 1 or not whole:
        return [step]
    down, up, left = (Operation(name, step.front, step.back) for name in WHOLE_DIVISIONS)
    if REMAINDER_SIGN.search(equation.result):
        return [step, left, down]
    return [step, *(rounded for rounded in (down, up) if rounded.value == int(whole[0]))]


def _as_rounded_up(node: Expression) -> Expression:
    """26÷4＝6……2 and then 6＋1 is how a teacher rounds up."""
    if isinstance(node, Operation) and node.operator == "+" and node.back == ONE:
        groups = node.front
        if isinstance(groups, Operation) and groups.operator == "floor":
            return (
                Operation("ceil", groups.front, groups.back)
                if groups.front.value % groups.back.value
                else node
            )
    return node


def _amount(story: Story, ask: Ask, written: str) -> Number | None:
    """An answer in words or in another unit: 八折, 1公尺85公分, 1.5万元."""
    written = written.strip()
    if REMAINDER_SIGN.search(written):
        raise SuanshuError("explaining.remainder_needs_division")
    quantities = read_problem(written).quantities if has_chinese(written) else ()
    if (
        len(quantities) != 1
        or quantities[0].start
        or written[quantities[0].end :] not in ("", quantities[0].unit)
    ):
        return None
    quantity = quantities[0]
    pair = (
        convertible_pair(quantity.unit, ask.unit.written, story.text) if ask.unit and quantity.unit else None
    )
    if pair and pair[0].size != pair[1].size:
        return Number(quantity.value * pair[0].size / pair[1].size)
    return Number(quantity.value, quantity.written)


def _without_units(ask: Ask, written: str) -> str:
    def drop(match: re.Match[str]) -> str:
        if find_unit(match[2]) is None:
            return match[0]
        pair = convertible_pair(match[2], ask.unit.written) if ask.unit else None
        # Dropping the 万 of 1.5万, or the 米 of an answer asked for in 厘米, would change the amount.
        if (pair and pair[0].size != pair[1].size) or (match[2][0] in "万亿" and not pair):
            raise SuanshuError("explaining.typed_unit", unit=match[2])
        return ""

    return _UNIT.sub(drop, written)


def _parse(story: Story, text: str) -> Expression:
    """`3/4` is a fraction beside × or ÷. Among `*` and `/` it is one only where the problem states it."""
    expression = parse(text, fractions=re.search("[×÷]", text) is not None)
    require_workable(expression)
    with_fractions = parse(text, fractions=True)
    numbers = story.problem.numbers()
    if isinstance(with_fractions, Number):
        stated = {number.value for number in numbers}
        divides = (
            with_fractions.value.denominator == 1 or {leaf.value for leaf in leaves(expression)} <= stated
        )
        return expression if divides else with_fractions
    fractions = {leaf.value for leaf in leaves(with_fractions) if "/" in leaf.written}
    with suppress(ZeroDivisionError):
        if (
            fractions <= {n.value for n in numbers if n.value.denominator > 1}
            and with_fractions.value == expression.value
        ):
            return with_fractions
    return expression


def _built_on(story: Story, expression: Expression, earlier: list[Expression]) -> Expression:
    """Put each earlier step in the place of its result, unless the problem itself states that number."""
    if isinstance(expression, Number):
        return expression
    stated = {number.value for number in story.problem.numbers()}
    results = {step.value: step for step in earlier if step.value not in stated}

    def visit(node: Expression) -> Expression:
        if isinstance(node, Number):
            return results.get(node.value, node)
        return map_operands(node, visit)

    return visit(expression)
