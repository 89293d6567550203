"""The thesis's claims and its three tables, beside a reproduction's results."""

import numpy as np
from numpy.typing import NDArray

from solver.core.messages import Language, Message, message
from solver.research.training.reproduction import published
from solver.research.training.reproduction.cells import (
    BLANK,
    Cell,
    Table,
    as_markdown,
    gap_cell,
    points,
    share_cell,
)
from solver.research.training.reproduction.estimates import share
from solver.research.training.reproduction.published import Measure
from solver.research.training.reproduction.results import VARIANTS, Flags, Results, Variant
from solver.research.training.reproduction.verdicts import (
    CLAIMS,
    MARKS_FOR,
    SCORINGS,
    Claim,
    judge_figure,
    weigh_claim,
)

MOST_OPERATORS = len(published.BY_OPERATOR_COUNT) - 1
_LONG = 6  # the thesis sets its figures in bold from here


def report(results: Results, language: Language) -> str:
    """Every table, as Markdown."""
    tables = (claims_table, accuracy_table, ablation_table, length_table)
    parts = [as_markdown(table(results), language) for table in tables]
    return "\n".join([describe_runs(results).render(language) + "\n", *parts])


def name_variant(variant: Variant) -> Message:
    return message(f"reproduction.model_{variant}")


def describe_runs(results: Results) -> Message:
    split, recipe = results.split, results.recipe
    return message(
        "reproduction.runs",
        train=split.train_rows,
        validation=split.validation_rows,
        test=results.rows,
        examples=results.runs[0].examples,
        epochs=recipe.training.epochs,
        width=recipe.generator.width,
        seeds=len(results.seeds),
    )


def claims_table(results: Results) -> Table:
    def row(claim: Claim) -> list[Cell]:
        ours = [
            gap_cell(weigh_claim(results, claim, scoring)) if scoring in MARKS_FOR[claim.measure] else BLANK
            for scoring in SCORINGS
        ]
        name = message(f"reproduction.claim_{claim.ahead}_over_{claim.behind}")
        if claim.measure != "accuracy":
            name = message(f"reproduction.claim_for_{claim.measure}", claim=name)
        return [Cell(name), Cell(points(claim.published_gap)), *ours]

    seeds = message("reproduction.several_seeds" if results.seeds[1:] else "reproduction.one_seed")
    return Table(
        message("reproduction.claims"),
        _headings("claim", "thesis", *SCORINGS),
        [row(claim) for claim in CLAIMS],
        [message("reproduction.scorings"), message("reproduction.gaps"), seeds],
    )


def accuracy_table(results: Results) -> Table:
    def row(variant: Variant) -> list[Cell]:
        others = [share_cell(share(results.marks(variant, mark))) for mark in ("strict", "value", "invalid")]
        return [Cell(name_variant(variant)), *_beside_thesis(results, variant, "accuracy"), *others]

    exact, near = (results.unpack(rows) for rows in (results.split.duplicates, results.split.near_duplicates))
    fresh = results.marks("generator", "literal")[:, ~near]
    duplicates = message(
        "reproduction.duplicates",
        exact=int(exact.sum()),
        near=int(near.sum()),
        accuracy=f"{fresh.mean():.1%}" if fresh.size else "–",
    )
    parameters = {run.variant: run.parameters for run in results.runs}
    sizes = message("reproduction.sizes", baseline=parameters["baseline"], generator=parameters["generator"])
    return Table(
        message("reproduction.table_1"),
        _headings("model", "thesis", *SCORINGS, "invalid"),
        [row(variant) for variant in VARIANTS],
        [message("reproduction.figures"), message("reproduction.invalid"), duplicates, sizes],
    )


def ablation_table(results: Results) -> Table:
    def row(variant: Variant) -> list[Cell]:
        cells = [cell for measure in MARKS_FOR for cell in _beside_thesis(results, variant, measure)]
        return [Cell(name_variant(variant)), *cells]

    forgiven = results.marks("no_normalisation", "strict") & ~results.marks("no_normalisation", "literal")
    return Table(
        message("reproduction.table_2"),
        _headings("model", *(f"{side}_{measure}" for measure in MARKS_FOR for side in ("thesis", "our"))),
        [row(variant) for variant in VARIANTS if variant != "baseline"],
        [message("reproduction.selections"), message("reproduction.order", share=float(forgiven.mean()))],
    )


def length_table(results: Results) -> Table:
    literal, value = results.marks("generator", "literal"), results.marks("generator", "value")
    baseline = results.marks("baseline", "literal")

    def row(name: Message | str, their_rows: int, theirs: float, chosen: Flags) -> list[Cell]:
        cells = [Cell(name), Cell(f"{their_rows:,}"), Cell(f"{theirs:.1%}"), Cell(f"{chosen.sum():,}")]
        if not chosen.any():
            return [*cells, BLANK, BLANK, BLANK]
        ours = share(literal[:, chosen])
        others = [Cell(f"{marks[:, chosen].mean():.1%}") for marks in (value, baseline)]
        return [*cells, share_cell(ours, judge_figure(ours, theirs, their_rows)), *others]

    counts, long = operator_counts(results), message("reproduction.all_long_rows", least=_LONG)
    rows = [
        row(name_length(count), *theirs, counts == count)
        for count, theirs in enumerate(published.BY_OPERATOR_COUNT)
    ]
    rows.append(row(long, *published.pooled(_LONG), counts >= _LONG))
    rows.append(row(message("reproduction.all_rows"), *published.pooled(0), np.ones(results.rows, bool)))
    solved = literal & (counts >= _LONG)
    notes = [
        message(
            "reproduction.uneven",
            average=published.pooled(0)[1],
            printed=published.FIGURES["generator"]["accuracy"],
        ),
        message(
            "reproduction.long_rows",
            least=_LONG,
            solved=int(solved.sum()),
            seen=int((solved & results.unpack(results.split.near_duplicates)).sum()),
        ),
    ]
    if uncounted := int((counts < 0).sum()):
        notes.append(message("reproduction.uncounted", rows=uncounted))
    headings = ("operators", "thesis_rows", "thesis", "our_rows", "literal", "value", "baseline")
    return Table(message("reproduction.table_3"), _headings(*headings), rows, notes)


def operator_counts(results: Results) -> NDArray[np.int_]:
    """Each test row's line in Table 3, or -1 where its gold equation can't be read."""
    return np.array([-1 if n is None else min(n, MOST_OPERATORS) for n in results.split.operator_counts])


def name_length(operators: int) -> str:
    return f"{operators}+" if operators == MOST_OPERATORS else str(operators)


def _beside_thesis(results: Results, variant: Variant, measure: Measure) -> list[Cell]:
    ours = share(results.marks(variant, MARKS_FOR[measure]["literal"]))
    theirs = published.FIGURES[variant][measure]
    return [Cell(f"{theirs:.1%}"), share_cell(ours, judge_figure(ours, theirs))]


def _headings(*names: str) -> list[Message]:
    return [message(f"reproduction.column_{name}") for name in names]
