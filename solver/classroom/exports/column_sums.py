"""A column sum as textbooks print it: digits in columns, small carries, rules and the division bracket."""

from solver.classroom.exports.drawing import Drawing, Stroke, Text
from solver.classroom.exports.typesetting import width
from solver.core.columns import ColumnSum

# As shares of the text's size.
CELL_WIDTH, ROW_HEIGHT, SMALL = 0.9, 1.25, 0.65
SIGNS = {"+": "＋", "-": "－"}
_BRACKET = ((0.55, 0), (0.55, 0.35), (0.5, 0.6), (0.38, 0.82), (0.15, 1))


def sum_width(column_sum: ColumnSum) -> float:
    """In characters."""
    return max(CELL_WIDTH * len(column_sum.rows[0].cells) + 0.3, width(column_sum.caption))


def draw_column_sum(column_sum: ColumnSum, size: float) -> Drawing:
    cell_width, top = CELL_WIDTH * size, 0.0
    texts: list[Text] = []
    strokes: list[Stroke] = []
    if column_sum.caption:
        texts.append(Text(column_sum.caption, 0, 0.9 * size, 0.9 * size))
        top = ROW_HEIGHT * size
    for row, below in zip(column_sum.rows, [*column_sum.rows[1:], None], strict=True):
        row_size = size * (SMALL if row.is_small else 1)
        height, baseline = ROW_HEIGHT * row_size, top + row_size
        for place, cell in enumerate(row.cells):
            middle = (place + 0.5) * cell_width
            if cell == ")":
                strokes.append(tuple(((place + x) * cell_width, top + y * height) for x, y in _BRACKET))
            elif cell:
                digit = SIGNS.get(cell, cell.removesuffix("."))
                texts.append(Text(digit, middle, baseline, size if cell == "·" else row_size, True))
            if cell.endswith("."):
                texts.append(Text(".", middle + cell_width / 2, baseline, size, True))
            if place in row.struck:
                strokes.append(((middle - 0.35 * size, top + 0.2 * size), (middle + 0.35 * size, baseline)))
        top += height
        if row.rule_from is not None:
            meets_bracket = below and below.cells[row.rule_from] == ")"
            start = (row.rule_from + (_BRACKET[0][0] if meets_bracket else 0)) * cell_width
            strokes.append(((start, top), (len(row.cells) * cell_width + 0.2 * size, top)))
    return Drawing(sum_width(column_sum) * size, top + 0.2 * size, tuple(texts), tuple(strokes))
