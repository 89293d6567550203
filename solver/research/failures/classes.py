"""The classes that rows fall into, and the rules that choose one. docs/research.md lists them in order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple, get_args

from solver.core.answers import Answer
from solver.core.canonical import bind, multiply_out_powers
from solver.core.expression import Expression, Number, Operation, map_operands
from solver.core.problem import Problem
from solver.language.lexicon import MULTIPLIERS
from solver.language.script import fold
from solver.models.formulation import Formulation
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import Inexpressible, Obstacle
from solver.models.trace import Trace
from solver.research.data.grounding import is_grounded
from solver.research.data.rows import TOLERANCE, Row
from solver.research.evaluation.expressible import express
from solver.research.evaluation.metrics import mark_candidate
from solver.research.evaluation.report import Scored
from solver.research.failures.equivalence import Algebra
from solver.research.failures.repairs import Repair, find_repair

RightClass = Literal["exact", "equivalent", "finished", "rounded_gold", "lucky", "other_form", "answer_only"]
WrongClass = Literal[
    Repair,
    "outranked",
    "other",
    "inexpressible",
    "bad_finish",
    "bad_gold",
    "gold_units",
    "partly_right",
    "no_equation",
    "unsolved",
    "unreadable",
]
FailureClass = Literal[RightClass, WrongClass]
RIGHT_CLASSES: tuple[RightClass, ...] = get_args(RightClass)
WRONG_CLASSES: tuple[WrongClass, ...] = get_args(WrongClass)
FAULTY_ROWS: tuple[WrongClass, ...] = ("bad_gold", "gold_units", "unreadable")


class Gold(NamedTuple):
    """A row's equation, over the numbers that one decode had."""

    algebra: Algebra
    written: Expression | None = None
    expressed: Expression | None = None
    """As the generator would write it: in the reader's units, and with its operators and constants."""
    obstacle: Obstacle | None = None

    @property
    def is_restated(self) -> bool:
        if self.written is None or self.expressed is None:
            return False
        return multiply_out_powers(self.written) != multiply_out_powers(self.expressed)

    def is_matched_by(self, tree: Expression) -> bool:
        forms = dict.fromkeys(form for form in (self.expressed, self.written) if form)
        return any(self.algebra.equivalent(tree, form) for form in forms)


def read_gold(row: Row, trace: Trace, config: GeneratorConfig) -> Gold:
    algebra = Algebra(trace.problem, config.quantity_kinds)
    if row.equation is None or not row.answers:
        return Gold(algebra)
    written = bind(row.equation, algebra.numbers)
    try:
        as_decoded = Row.of(row.id, trace.problem.text, row.answers[0].number, row.equation)
        equation = express(as_decoded, config, restating=True).equation
    except Inexpressible as error:
        return Gold(algebra, written, obstacle=error.obstacle)
    assert not isinstance(equation, Formulation)  # That takes a row without one tree.
    return Gold(algebra, written, equation if "^" in config.operators else multiply_out_powers(equation))


def gold_rank(row: Row, trace: Trace, gold: Gold) -> int | None:
    """Its place in the beam, from 1. Where there aren't two trees to compare, that of its answer."""
    for index in range(len(trace.candidates)):
        tree = trace.formulation(index).plain
        if gold.is_matched_by(tree) if tree and gold.written else mark_candidate(row, trace, [], index).value:
            return index + 1
    return None


def classify(row: Row, scored: Scored, gold: Gold | None) -> FailureClass:
    """`gold` is None where there is no trace, because the generator could not read the row."""
    result, trace = scored.result, scored.trace
    if not row.answers or not row.text.strip():
        return "unreadable"
    if result.status == "unsolved":
        return "unsolved"
    if not result.answer_is_right and _is_partly_right(row, scored.solution.answers):
        return "partly_right"
    if result.answer_is_right and _is_rounded(row, scored.solution.answers):
        return "rounded_gold"
    if trace is None or gold is None:
        return "finished" if result.answer_is_right else "bad_finish"
    return _of_right(row, trace, gold) if result.answer_is_right else _of_wrong(row, scored, trace, gold)


def _is_partly_right(row: Row, answers: Sequence[Answer]) -> bool:
    pairs = zip(row.answers, answers, strict=False) if row.is_ordered else product(row.answers, answers)
    return any(replace(row, answers=(gold,)).is_answered_by([given]) for gold, given in pairs)


def _is_rounded(row: Row, answers: Sequence[Answer]) -> bool:
    pairs = ((gold.number, given.number) for gold, given in zip(row.answers, answers, strict=False))
    return any(
        gold and value and abs(gold - value) >= TOLERANCE and row.rounds(value, gold) for gold, value in pairs
    )


def _ignores_units(row: Row, problem: Problem, answer: Fraction | None) -> bool:
    """Whether the label takes bare figures, 15.6 for 15.6万元, and converting them gives this answer."""
    if not answer or row.answer is None or problem.unsettled_units:
        return False
    converted, myriads = {}, set()
    for quantity in problem.quantities:
        converted[quantity.value] = quantity.working_value
        written = fold(problem.text[quantity.start : quantity.end] + quantity.unit)
        for sign, size in MULTIPLIERS.items():
            if sign in written and sign not in fold(problem.asked_unit):
                converted.setdefault(quantity.value / size, quantity.working_value)
                myriads.add(size)

    def convert(node: Expression) -> Expression:
        if isinstance(node, Operation):
            return map_operands(node, convert)
        return Number(converted.get(node.value, node.value))

    with suppress(ZeroDivisionError):
        if row.equation is not None:
            return convert(row.equation).value == answer != row.equation.value
    return any(row.answer * size == answer for size in myriads)


def _of_right(row: Row, trace: Trace, gold: Gold) -> RightClass:
    predicted, marks = trace.formulation().plain, mark_candidate(row, trace, gold.algebra.numbers)
    if not marks.value and not trace.formulation().comparisons:
        return "finished"
    if marks.strict:
        return "exact"
    if predicted is None or row.equation is None:
        return "other_form" if row.program else "answer_only"
    if gold.is_matched_by(predicted):
        return "equivalent"
    # A gold equation that brings numbers of its own, or is only its answer, can't show that ours is luck.
    is_telling = isinstance(gold.expressed, Operation) and is_grounded(gold.expressed, trace.problem)
    return "lucky" if is_telling else "answer_only"


def _of_wrong(row: Row, scored: Scored, trace: Trace, gold: Gold) -> WrongClass:
    predicted = trace.formulation().plain
    if gold.obstacle == "wrong_answer":
        return "bad_gold"
    if _ignores_units(row, trace.problem, next((each.number for each in scored.solution.answers), None)):
        return "gold_units"
    is_sound = scored.result.marks.value or (
        predicted and (row.has_answer(predicted.value) or gold.is_matched_by(predicted))
    )
    if is_sound or scored.is_by_rule:
        return "bad_finish"
    rank = gold_rank(row, trace, gold)
    if rank == 1:
        return "outranked"  # The network was right, and the reranker overruled it.
    if predicted and gold.expressed and (repair := find_repair(predicted, gold.expressed, gold.algebra)):
        return repair
    if rank is not None:
        return "outranked"
    if gold.obstacle:
        return "inexpressible"
    return "other" if row.program else "no_equation"
