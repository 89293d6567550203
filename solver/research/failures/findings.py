"""What one model made of one row. It is all that a page needs, so the model may stay unloaded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from solver.core.expression import Expression, operations
from solver.core.messages import Message
from solver.core.records import Record
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import Obstacle
from solver.models.trace import StepOperator
from solver.research.data.figures import stated_numbers
from solver.research.data.rows import Row
from solver.research.data.templates import Shape, shape
from solver.research.evaluation.expressible import obstacle_to
from solver.research.evaluation.report import RowResult, Scored, score
from solver.research.failures.classes import FailureClass, classify, gold_rank, read_gold
from solver.research.failures.divergence import Divergence, find_divergence

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline


class Finding(Record):
    result: RowResult
    failure_class: FailureClass
    obstacle: Obstacle | None
    """Why the generator can't express the row."""
    shape: Shape | None
    """Of the row's own equation, so every model's slices hold the same rows."""
    written_answer: str
    is_by_rule: bool
    doubts: tuple[Message, ...]
    decoded_text: str | None = None
    """What the generator read: the row's first question, cleaned. None if it could read nothing."""
    predicted: Expression | None = None
    step_times: tuple[int, ...] = ()
    """When the decode took each of the operations of `predicted`."""
    gold: Expression | None = None
    """Over the numbers of `decoded_text`, and as the generator would write it if it can."""
    is_restated: bool = False
    """Whether that differs from the row's own: by a conversion, a rounding, or an idle ×1 left out."""
    gold_rank: int | None = None
    divergence: Divergence | None = None
    operator_pairs: tuple[tuple[StepOperator, StepOperator], ...] = ()
    """The gold operator and the model's at each step, up to the first at which they part."""


def examine(pipeline: "Pipeline", rows: Sequence[Row]) -> list[Finding]:
    return [
        _finding(row, scored, pipeline.config)
        for row, scored in zip(rows, score(pipeline, rows), strict=True)
    ]


def shape_of(row: Row) -> Shape | None:
    return None if row.equation is None else shape(row.equation, stated_numbers(row.text))


def _finding(row: Row, scored: Scored, config: GeneratorConfig) -> Finding:
    result, solution, trace, is_by_rule = scored
    gold = read_gold(row, trace, config) if trace else None
    finding = Finding(
        result=result,
        failure_class=classify(row, scored, gold),
        obstacle=obstacle_to(row, config),
        shape=shape_of(row),
        written_answer=solution.written_answer,
        is_by_rule=is_by_rule,
        doubts=solution.doubts,
        gold=row.equation,
    )
    if trace is None or gold is None:
        return finding
    if trace.formulation().plain is None:  # One tree can't be held against equations or several answers.
        return finding.model_copy(
            update={"decoded_text": trace.problem.text, "gold_rank": gold_rank(row, trace, gold)}
        )
    predicted, divergence, pairs = trace.expression(), None, []
    # Where rounding or a conversion made the answer right, the equation had no need to be the gold one.
    if gold.expressed and finding.failure_class != "finished":
        if not gold.is_matched_by(predicted):
            divergence = find_divergence(trace, gold.expressed, gold.algebra)
        pairs = _operator_pairs(predicted, divergence)
    taken = trace.entries()[len(trace.pool) :]
    return finding.model_copy(
        update={
            "decoded_text": trace.problem.text,
            "predicted": predicted,
            "step_times": tuple(taken.index(step) for step in operations(predicted)),
            "gold": gold.expressed or gold.written,
            "is_restated": gold.is_restated,
            "gold_rank": gold_rank(row, trace, gold),
            "divergence": divergence,
            "operator_pairs": tuple(pairs),
        }
    )


def _operator_pairs(
    predicted: Expression, divergence: Divergence | None
) -> list[tuple[StepOperator, StepOperator]]:
    if divergence:
        return [*((operator, operator) for operator in divergence.agreed), divergence.operators]
    steps = dict.fromkeys(operations(predicted))
    return [*((step.operator, step.operator) for step in steps), ("=", "=")]
