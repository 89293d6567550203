"""How much of a slide a class is shown at a time."""

import re
from itertools import accumulate

from solver.classroom.exports.column_sums import draw_column_sum
from solver.classroom.exports.drawing import Drawing
from solver.core.columns import ColumnRow, ColumnSum

_CLAUSE = re.compile(r".+?(?:[，；。！？;!?]+[”」』）)]*|,(?![0-9])|$)")
_SENTENCE_END = re.compile(r"[；。！？;!?][”」』）)]*$")
_MOST_CLAUSES = 5


class Steps:
    """Numbers a slide's pieces in the order that they appear. Each is one element, or nothing."""

    def __init__(self) -> None:
        self.count = 0

    def next(self, markup: str) -> str:
        self.count += bool(markup)
        return self.same(markup)

    def same(self, markup: str) -> str:
        return re.sub(r"^<\w+", rf'\g<0> data-step="{self.count}"', markup)


def story_pieces(paragraph: str) -> list[str]:
    """A fact at a time, and a long story a sentence at a time. A note in brackets stays with the question."""
    clauses: list[str] = _CLAUSE.findall(paragraph)
    is_long = len(clauses) > _MOST_CLAUSES
    pieces: list[str] = []
    is_whole = True
    for clause in clauses:
        if is_whole and not (pieces and re.fullmatch(r"\s*[(（].*[)）]\s*", clause)):
            pieces.append("")
        pieces[-1] += clause
        is_whole = bool(_SENTENCE_END.search(clause) or (not is_long and re.search("[0-9]", clause)))
    return pieces


def column_layers(column_sum: ColumnSum, size: float) -> list[Drawing]:
    """The sum as it is set out, and then what each stage of working it adds."""
    rows = column_sum.rows
    is_division = len(rows) > 1 and ")" in rows[1].cells
    stages = _division_stages(rows) if is_division else _row_stages(rows)
    cells = [[stage] * len(row.cells) for row, stage in zip(rows, stages, strict=True)]
    if is_division:
        cells[0] = _quotient_stages(rows, stages)

    def layer(shown: int) -> Drawing:
        kept = tuple(
            ColumnRow(
                cells=tuple(cell * (each == shown) for cell, each in zip(row.cells, of_cells, strict=True)),
                is_small=row.is_small,
                rule_from=row.rule_from if stage == shown else None,
                struck=row.struck if stage == shown else (),
            )
            for row, stage, of_cells in zip(rows, stages, cells, strict=True)
        )
        drawing = draw_column_sum(column_sum.model_copy(update={"rows": kept}), size)
        return drawing._replace(texts=drawing.texts[bool(shown and column_sum.caption) :])

    return [layer(stage) for stage in sorted({stage for row in cells for stage in row})]


def _row_stages(rows: tuple[ColumnRow, ...]) -> list[int]:
    """Each row under the first rule is a stage. Carries come with the first."""
    ruled = next((place for place, row in enumerate(rows) if row.rule_from is not None), len(rows))
    stages = accumulate(int(place > ruled and not row.is_small) for place, row in enumerate(rows))
    return [max(stage, row.is_small) for stage, row in zip(stages, rows, strict=True)]


def _division_stages(rows: tuple[ColumnRow, ...]) -> list[int]:
    """Each product is a stage, with what is left under it."""
    return [0, 0, *accumulate(int(row.rule_from is not None) for row in rows[2:])]


def _quotient_stages(rows: tuple[ColumnRow, ...], stages: list[int]) -> list[int]:
    """A digit of the quotient is written with the product that ends under it."""
    found = [max(*stages, 1)] * len(rows[0].cells)
    for row, stage in reversed(list(zip(rows, stages, strict=True))):
        if stage and row.rule_from is not None:
            reach = max(place + 1 for place, cell in enumerate(row.cells) if cell)
            found[:reach] = [stage] * reach
    return found
