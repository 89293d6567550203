"""Formulations as the data sets and the curriculum write them. docs/training.md gives the notation."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.canonical import bind
from solver.core.expression import Expression, Number, Operation, leaves
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.core.problem import SHARE_KINDS, Problem, QuantityKind
from solver.language.lexicon import MULTIPLIERS
from solver.models.formulation import UNKNOWNS, Comparison, Formulation, map_leaves
from solver.research.data.restating import restate
from solver.research.data.rows import Row

# The parser reads x as a multiplication sign, so a letter passes through it as a number.
_DISGUISES = {"x": "987.654321", "y": "876.543219"}
_LETTERS = {Fraction(number): UNKNOWNS[letter] for letter, number in _DISGUISES.items()}
_INEQUALITY = re.compile("([<>])(=?)")
_SIDE_NAME = re.compile("[^|:]*:")


def read_formulation(written: str) -> Formulation:
    """`x+y=35; 2*x+4*y=94; x; y`, `6*23<=130`, `max 甲: 372/4 | 乙: 445/5` or `none`. Raises SuanshuError."""
    outputs: list[Expression | Comparison] = []
    equations = []
    for part in () if written.strip() == "none" else map(str.strip, written.split(";")):
        if part.startswith(("max", "min")):
            sides = tuple(map(_tree, _SIDE_NAME.sub("", part[3:]).split("|")))
            outputs.append(Comparison("max" if part.startswith("max") else "min", sides))
        elif sign := _INEQUALITY.search(part):
            sides = _tree(part[: sign.start()]), _tree(part[sign.end() :])
            outputs.append(Comparison("<=" if sign[2] else "<", sides if sign[1] == "<" else sides[::-1]))
        elif "=" in part:
            front, _, back = part.partition("=")
            equations.append((_tree(front), _tree(back)))
        else:
            outputs.append(_tree(part))
    return Formulation(tuple(outputs), tuple(equations))


def _tree(written: str) -> Expression:
    if "x" not in written and "y" not in written:
        return parse(written)
    disguised = re.sub("[xy]", lambda letter: _DISGUISES[letter[0]], written)
    return map_leaves(parse(disguised), lambda leaf: _LETTERS.get(leaf.value, leaf))


def row_of(name: str, text: str, formulation: Formulation, grade: int | None = None) -> Row:
    """Raises SuanshuError where its equations can't be solved."""
    if (plain := formulation.plain) is not None:
        return Row.of(name, text, plain.value, plain, grade)
    solved = formulation.solved()
    if solved.comparisons or not solved.outputs:
        return Row(name, text, grade=grade, formulation=formulation)
    answers = tuple(Answer(value=amount.value) for amount in solved.amounts)
    return Row(name, text, answers, solved.program, grade, formulation=formulation)


def algebra_row(name: str, text: str, equations: str, answers: list[float]) -> Row:
    """Of HMWP or CM17K, whose answers are the unknowns. Only a linear system that gives them is kept."""
    given = [Fraction(str(answer)) for answer in answers]
    bare = Row.of(name, text, given[0] if len(given) == 1 else None)
    is_plain = re.fullmatch("x = [^xy=]+", equations)
    try:
        written = equations[4:] if is_plain else ";".join([equations, *"xy"[: len(given)]])
        formulation = read_formulation(re.sub(r"\.0(?![0-9])|(?<=[1-9])0{9,}[1-9]\b", "", written))
        values = [amount.value for amount in formulation.solved().amounts]
    except (SuanshuError, ZeroDivisionError):
        return bare
    if is_plain:
        return Row.of(name, text, bare.answer, formulation.plain)
    are_right = len(values) == len(given) and all(
        abs(a - b) < 0.01 for a, b in zip(values, given, strict=False)
    )
    return replace(row_of(name, text, formulation), is_ordered=False) if are_right and given else bare


def restate_formulation(
    formulation: Formulation, problem: Problem, kinds: Collection[QuantityKind], constants: Sequence[Number]
) -> Formulation | None:
    """Over the reader's pool, with the same answers; None where a conversion of units would change them."""
    numbers = problem.numbers(kinds)
    # Among equal values the later entry wins: a number as it is worked with, then as stated, then a constant.
    pool = {constant.value: constant for constant in constants}
    pool |= {problem.quantities[number.quantity or 0].value: number for number in numbers}
    pool |= {number.value: number for number in numbers}
    for number in numbers:
        # The reader may have taken 26万元 for 260000元.
        if multiplier := MULTIPLIERS.get(problem.text[problem.quantities[number.quantity or 0].end - 1]):
            pool.setdefault(number.value / multiplier, number)

    converted = {n.value: n for n in numbers if n.value != problem.quantities[n.quantity or 0].value}
    shares = [number for number in numbers if problem.quantities[number.quantity or 0].kind in SHARE_KINDS]

    def respell(node: Expression) -> Expression:
        """15/60 is the reader's 0.25小时, and 1.4 is 1＋40%."""
        if isinstance(node, Operation):
            is_known = not any(leaf.is_unknown for leaf in leaves(node))
            if is_known and node.operator in ("*", "/") and node.back.value == 60 and node.value in converted:
                return converted[node.value]
            return Operation(node.operator, respell(node.front), respell(node.back))
        if node.is_unknown or node.value in pool:
            return pool.get(node.value, node)
        changes = (Operation(sign, pool[Fraction(1)], share) for share in shares for sign in ("+", "-"))
        return next((change for change in changes if change.value == node.value), node)

    def tie(tree: Expression) -> Expression:
        is_sum = isinstance(tree, Operation) and not formulation.equations
        restated = restate(tree, tree.value, problem, kinds, constants) if is_sum else None
        return restated or respell(bind(tree, numbers))

    try:
        tied = formulation.map(tie)
        return tied if gold_answers(tied) == gold_answers(formulation) else None
    except (SuanshuError, ZeroDivisionError):
        return None


def gold_answers(formulation: Formulation) -> list[Fraction | bool | int | None]:
    """A value for each amount, and a verdict for each comparison."""
    return [
        each.verdict if isinstance(each, Comparison) else each.value for each in formulation.solved().outputs
    ]
