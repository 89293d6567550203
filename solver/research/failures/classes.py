"""The classes that rows fall into, and the rules that choose one. docs/research.md lists them in order."""

from typing import Literal, NamedTuple, get_args

from solver.core.canonical import bind, multiply_out_powers
from solver.core.expression import Expression, Operation
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import Inexpressible, Obstacle
from solver.models.trace import Trace
from solver.research.data.grounding import is_grounded
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import express
from solver.research.evaluation.metrics import mark
from solver.research.evaluation.report import Scored
from solver.research.failures.equivalence import Algebra
from solver.research.failures.repairs import Repair, find_repair

RightClass = Literal["exact", "equivalent", "finished", "lucky", "answer_only"]
WrongClass = Literal[
    Repair,
    "outranked",
    "other",
    "inexpressible",
    "bad_finish",
    "bad_gold",
    "no_equation",
    "unsolved",
    "unreadable",
]
FailureClass = Literal[RightClass, WrongClass]
RIGHT_CLASSES: tuple[RightClass, ...] = get_args(RightClass)
WRONG_CLASSES: tuple[WrongClass, ...] = get_args(WrongClass)
FAULTY_ROWS: tuple[WrongClass, ...] = ("bad_gold", "unreadable")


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
    if row.equation is None:
        return Gold(algebra)
    written = bind(row.equation, algebra.numbers)
    try:
        as_decoded = Row(row.id, trace.problem.text, row.answer, row.equation)
        equation = express(as_decoded, config, restating=True).equation
    except Inexpressible as error:
        return Gold(algebra, written, obstacle=error.obstacle)
    return Gold(algebra, written, equation if "^" in config.operators else multiply_out_powers(equation))


def gold_rank(row: Row, trace: Trace, gold: Gold) -> int | None:
    """Its place in the beam, from 1. For a row without an equation, that of its answer."""
    for index in range(len(trace.candidates)):
        tree = trace.expression(index)
        if gold.is_matched_by(tree) if gold.written else row.has_answer(tree.value):
            return index + 1
    return None


def classify(row: Row, scored: Scored, gold: Gold | None) -> FailureClass:
    """`gold` is None where there is no trace, because the generator could not read the row."""
    result, trace = scored.result, scored.trace
    if row.answer is None or not row.text.strip():
        return "unreadable"
    if result.status == "unsolved":
        return "unsolved"
    if trace is None or gold is None:
        return "finished" if result.answer_is_right else "bad_finish"
    return _of_right(row, trace, gold) if result.answer_is_right else _of_wrong(row, scored, trace, gold)


def _of_right(row: Row, trace: Trace, gold: Gold) -> RightClass:
    predicted = trace.expression()
    if not row.has_answer(predicted.value):
        return "finished"
    if mark(row, predicted, gold.algebra.numbers).strict:
        return "exact"
    if gold.is_matched_by(predicted):
        return "equivalent"
    # A gold equation that brings numbers of its own, or is only its answer, can't show that ours is luck.
    is_telling = isinstance(gold.expressed, Operation) and is_grounded(gold.expressed, trace.problem)
    return "lucky" if is_telling else "answer_only"


def _of_wrong(row: Row, scored: Scored, trace: Trace, gold: Gold) -> WrongClass:
    predicted = trace.expression()
    if gold.obstacle == "wrong_answer":
        return "bad_gold"
    is_sound = scored.result.marks.value or row.has_answer(predicted.value) or gold.is_matched_by(predicted)
    if is_sound or scored.is_by_rule:
        return "bad_finish"
    rank = gold_rank(row, trace, gold)
    if rank == 1:
        return "outranked"  # The network was right, and the reranker overruled it.
    if gold.expressed and (repair := find_repair(predicted, gold.expressed, gold.algebra)):
        return repair
    if rank is not None:
        return "outranked"
    if gold.obstacle:
        return "inexpressible"
    return "other" if gold.expressed else "no_equation"
