"""Runs, fractions, tables and pictures for any Word document. They need none of its styles."""

import re
from collections.abc import Container, Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from solver.classroom.exports.answer_lines import REVIEW_SIGN
from solver.classroom.exports.blanks import FILL
from solver.classroom.exports.column_sums import CELL_WIDTH, ROW_HEIGHT, SIGNS, SMALL, sum_width
from solver.classroom.exports.drawing import Drawing
from solver.classroom.exports.lettering import picture
from solver.classroom.exports.typesetting import ANSWER_COLOUR, RECURRING, Stacked, indents, pieces
from solver.core.columns import ColumnRow, ColumnSum

# Word shrinks the terms of a fraction that stands in a line of text.
_FRACTION_SCALE = 1.25
_GAP = 8
_RECURRING_DECIMAL = re.compile(rf"((?<![0-9])[0-9]+\.[0-9]+{RECURRING}(?:[0-9]+{RECURRING})?)")


class Look(NamedTuple):
    size: float
    colour: str = "000000"
    is_bold: bool = False
    highlight: str = ""
    is_underlined: bool = False
    is_boxed: bool = False


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """An element whose attributes share its namespace."""
    prefix = tag.partition(":")[0]
    made = OxmlElement(tag, {qn(f"{prefix}:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def twips(points: float) -> int:
    return round(20 * points)


def runs(text: str, look: Look, fractions: Container[str] | None = None) -> Iterator[Any]:
    for place, part in enumerate(text.split(FILL)):
        own = look._replace(colour=ANSWER_COLOUR, is_bold=True) if place % 2 else look
        for piece in pieces(part, None if place % 2 else fractions):
            if isinstance(piece, Stacked):
                yield _equation(piece, own)
                continue
            for index, words in enumerate(_RECURRING_DECIMAL.split(piece)):
                yield from [_recurring(words, own) if index % 2 else _run(words, own)] * bool(words)


def paragraph(*content: Any, indent: float = 0, after: float = 0, height: float = 0) -> Any:
    """Close set, whatever the document's own spacing and grid."""
    spacing = {"line": twips(height), "lineRule": "exact"} if height else {"line": 240, "lineRule": "auto"}
    properties = element(
        "w:pPr",
        element("w:snapToGrid", val=0),
        element("w:spacing", before=0, after=twips(after), **spacing),
        element("w:ind", left=twips(indent), leftChars=0, firstLine=0, firstLineChars=0),
        element("w:jc", val="left"),
    )
    return element("w:p", properties, *content)


def working_lines(lines: Sequence[str], look: Look, indent: float = 0) -> Iterator[Any]:
    for line, own in zip(lines, indents(lines), strict=True):
        yield paragraph(*runs(line, highlighted(look, line)), indent=indent + own * look.size)


def highlighted(look: Look, text: str) -> Look:
    return look._replace(highlight="yellow") if text.startswith(REVIEW_SIGN) else look


def table(
    rows: Sequence[Sequence[Sequence[Any]]], widths: Sequence[float], indent: float = 0, gap: float = 0
) -> Any:
    """Without lines. Each cell is its paragraphs and tables, which keep `gap` from the next."""

    def cell(content: Sequence[Any], width: float) -> Any:
        ending = [] if content and content[-1].tag == qn("w:p") else [paragraph(height=1)]
        return element(
            "w:tc", element("w:tcPr", element("w:tcW", w=twips(width), type="dxa")), *content, *ending
        )

    properties = element(
        "w:tblPr",
        element("w:tblW", w=sum(map(twips, widths)), type="dxa"),
        element("w:tblInd", w=twips(indent), type="dxa"),
        element("w:tblLayout", type="fixed"),
        element(
            "w:tblCellMar", element("w:left", w=0, type="dxa"), element("w:right", w=twips(gap), type="dxa")
        ),
    )
    grid = element("w:tblGrid", *(element("w:gridCol", w=twips(width)) for width in widths))
    made = element("w:tbl", properties, grid)
    for row in rows:
        cells = map(cell, [*row, *[()] * len(widths)], widths)
        made.append(element("w:tr", element("w:trPr", element("w:cantSplit")), *cells))
    return made


def column_sums(sums: Sequence[ColumnSum], look: Look, room: float, indent: float = 0) -> list[Any]:
    """A sum and its check, side by side where there is room."""
    widths = [sum_width(each) * look.size + _GAP for each in sums]
    cells = [_column_sum(each, look) for each in sums]
    if not sums:
        return []
    if sum(widths) - _GAP <= room:
        return [table([cells], widths, indent)]
    return [table([[cell] for cell in cells], [max(widths)], indent)]


def figure(part: Any, drawing: Drawing, colour: str, room: float) -> Any:
    """A run that holds the drawing. `part` is the document's, which stores the picture."""
    inline = part.new_pic_inline(BytesIO(picture(drawing, colour)), Pt(min(drawing.width, room)))
    inline.docPr.set("descr", drawing.description)
    return element("w:r", element("w:drawing", inline))


@lru_cache(maxsize=512)
def _digit(text: str, look: Look, is_small: bool, is_struck: bool) -> Any:
    """To be copied, which is much quicker than building it."""
    size = look.size * (SMALL if is_small else 1)
    run = _run(SIGNS.get(text, text), look._replace(size=size, is_bold=text == "·"), is_struck)
    line = paragraph(*[run] * bool(text), height=ROW_HEIGHT * size, indent=1.5 * is_small)
    line.pPr.ind_right = Pt(-size)  # A digit's point may overhang its cell, and must not wrap.
    return line


def _column_sum(column_sum: ColumnSum, look: Look) -> list[Any]:
    def digits(row: ColumnRow) -> list[list[Any]]:
        cells = enumerate(row.cells)
        return [[deepcopy(_digit(text, look, row.is_small, place in row.struck))] for place, text in cells]

    grid = table([*map(digits, column_sum.rows)], [CELL_WIDTH * look.size] * len(column_sum.rows[0].cells))
    for row, made in zip(column_sum.rows, grid.tr_lst, strict=True):
        for cell in made.tc_lst[row.rule_from :] if row.rule_from is not None else ():
            rule = element("w:bottom", val="single", sz=6, space=0, color=look.colour)
            cell.tcPr.append(element("w:tcBorders", rule))
    caption = [paragraph(*runs(column_sum.caption, look))] if column_sum.caption else []
    return [*caption, grid, paragraph(height=4)]


def _formatting(look: Look, fonts: Any, is_struck: bool = False) -> Any:
    """In the order that the schema demands."""
    return element(
        "w:rPr",
        fonts,
        *[element("w:b")] * look.is_bold,
        *[element("w:strike")] * is_struck,
        element("w:color", val=look.colour),
        element("w:sz", val=round(2 * look.size)),
        *[element("w:highlight", val=look.highlight)] * bool(look.highlight),
        *[element("w:u", val="single", color="000000")] * look.is_underlined,
        *[element("w:bdr", val="single", sz=4, space=0, color="000000")] * look.is_boxed,
    )


def _run(text: str, look: Look, is_struck: bool = False) -> Any:
    run = element("w:r")
    run.text = text
    # The hint sets ×, ÷ and …… in the Chinese font, as a Chinese keyboard would.
    run.insert(0, _formatting(look, element("w:rFonts", hint="eastAsia"), is_struck))
    return run


def _equation(fraction: Stacked, look: Look) -> Any:
    larger = look._replace(size=_FRACTION_SCALE * look.size)
    stack = element(
        "m:f",
        element("m:fPr", element("m:ctrlPr", _in_equation(larger))),
        element("m:num", _digits(fraction.top, larger)),
        element("m:den", _digits(fraction.bottom, larger)),
    )
    return element("m:oMath", *([_digits(fraction.whole, look)] if fraction.whole else []), stack)


def _recurring(number: str, look: Look) -> Any:
    def dotted(digit: str) -> Any:
        dot = element("m:accPr", element("m:chr", val=RECURRING), element("m:ctrlPr", _in_equation(look)))
        return element("m:acc", dot, element("m:e", _digits(digit, look)))

    parts = enumerate(re.split(f"([0-9]){RECURRING}", number))
    return element(
        "m:oMath", *(dotted(part) if place % 2 else _digits(part, look) for place, part in parts if part)
    )


def _in_equation(look: Look) -> Any:
    fonts = element("w:rFonts", ascii="Cambria Math", hAnsi="Cambria Math")
    return _formatting(Look(look.size, look.colour), fonts)


def _digits(text: str, look: Look) -> Any:
    content = element("m:t")
    content.text = text
    return element("m:r", _in_equation(look), content)
