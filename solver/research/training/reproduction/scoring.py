"""Marks on the test rows. Every row counts, and one that can't be read or written is wrong."""

from collections.abc import Mapping, Sequence

from solver.core.canonical import bind, multiply_out_powers, normalise
from solver.core.expression import Expression, Number, leaves, operations
from solver.core.program import Program
from solver.models.generator.config import GeneratorConfig
from solver.research.data.overlap import fingerprint, outline
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import read_texts
from solver.research.evaluation.metrics import mark
from solver.research.training.reproduction.results import MARKS, Mark, SplitFacts, pack
from solver.research.training.reproduction.split import SPLIT_SEED, ThesisSplit

Written = Mapping[str, Expression | None]
"""The equation for each text that reached the model, or None where it is invalid."""


def mark_rows(rows: Sequence[Row], written: Written, config: GeneratorConfig) -> dict[Mark, str]:
    numbers = _numbers(rows, config)
    earned = [
        earned_marks(row, written[row.text], numbers[row.text], config) if row.text in written else set()
        for row in rows
    ]
    return {name: pack([name in marks for marks in earned]) for name in MARKS}


def earned_marks(
    row: Row, equation: Expression | None, numbers: list[Number], config: GeneratorConfig
) -> set[Mark]:
    """Those of `suanshu eval`, which normalises both trees, and two literal ones, which forgive nothing.

    A literal mark compares the equation as written with the gold one as this variant is taught to write it.
    """
    if equation is None:
        return {"invalid"}
    marks = mark(row, Program(outputs=(equation,)), numbers)._asdict()
    if row.equation is not None:
        ours, gold = (bind(multiply_out_powers(tree), numbers) for tree in (equation, row.equation))
        taught = normalise(gold) if config.equation_normalisation else gold
        marks |= {"literal": ours == taught, "literal_number_selection": leaves(ours) == leaves(taught)}
    return {name for name in MARKS if marks.get(name)}


def describe_split(split: ThesisSplit, config: GeneratorConfig) -> SplitFacts:
    numbers = _numbers(split.test, config)
    exact, loose = ({form(row.text) for row in split.train} for form in (fingerprint, outline))
    return SplitFacts(
        seed=SPLIT_SEED,
        train_rows=len(split.train),
        validation_rows=len(split.validation),
        test_ids=tuple(row.id for row in split.test),
        operator_counts=tuple(_operator_count(row, numbers.get(row.text, [])) for row in split.test),
        duplicates=pack([fingerprint(row.text) in exact for row in split.test]),
        near_duplicates=pack([outline(row.text) in loose for row in split.test]),
    )


def _operator_count(row: Row, numbers: list[Number]) -> int | None:
    """A fraction that the text states is a number, and not a division."""
    return None if row.equation is None else len(operations(bind(multiply_out_powers(row.equation), numbers)))


def _numbers(rows: Sequence[Row], config: GeneratorConfig) -> dict[str, list[Number]]:
    problems = read_texts((row.text for row in rows), config)
    return {problem.text: problem.numbers(config.quantity_kinds) for problem in problems}
