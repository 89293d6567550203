"""What a Word file says about the room around a paragraph."""

from itertools import takewhile
from typing import Any

from docx.enum.text import WD_LINE_SPACING
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

_USUAL_SIZE, _USUAL_ROOM = 10.5, 420
_LARGEST_SIZE, _LEAST_ROOM = 14, 60
_CELL_MARGINS, _COLUMN_GAP = 11, 24
_DEEPEST_STYLE = 20
_NO_CONTENT = {qn(f"w:{name}") for name in ("r", "t", "tab", "lastRenderedPageBreak", "proofErr")}


def nearest(start: Any, tag: str) -> Any:
    return start if start.tag == qn(tag) else next(start.iterancestors(qn(tag)), None)


def is_in_frame(paragraph: Any) -> bool:
    return bool(paragraph.xpath("ancestor::w:txbxContent | w:pPr/w:framePr"))


def size_in(start: Any, document: Any) -> float:
    """Of the text of a run or a paragraph, in points."""
    holder = start.getparent() if start.getparent().tag == qn("w:r") else nearest(start, "w:p")
    sizes = holder.xpath("w:rPr/w:sz/@w:val | w:r[w:t]/w:rPr/w:sz/@w:val")
    default = "w:docDefaults//w:sz/@w:val | w:style[@w:default='1'][@w:type='paragraph']/w:rPr/w:sz/@w:val"
    sizes = [each for each in sizes or document.styles.element.xpath(default) if each.isdecimal()]
    return min(int(sizes[-1]) / 2, _LARGEST_SIZE) if sizes else _USUAL_SIZE


def room_in(start: Any, document: Any) -> float:
    """The width of the cell or the column of text, in points."""

    def points(holder: Any, path: str) -> float:
        return next((int(each) / 20 for each in holder.xpath(path) if each.isdecimal()), 0)

    sections = start.xpath("w:pPr/w:sectPr | following::w:sectPr") or document.element.body.xpath("w:sectPr")
    room: float = _USUAL_ROOM
    if sections and (page := points(sections[0], "w:pgSz/@w:w")):
        count = max(round(20 * points(sections[0], "w:cols/@w:num")), 1)
        margins = sum(points(sections[0], f"w:pgMar/@w:{side}") for side in ("left", "right", "gutter"))
        room = (page - margins - _COLUMN_GAP * (count - 1)) / count
    if (cell := nearest(start, "w:tc")) is not None:
        share = room / len(cell.getparent().findall(qn("w:tc")))
        room = (points(cell, "w:tcPr/w:tcW[@w:type='dxa']/@w:w") or share) - _CELL_MARGINS
    return max(room, _LEAST_ROOM)


def empty_lines_after(paragraph: Any) -> list[Any]:
    """Those that hold nothing at all: no picture, break, bookmark or number."""

    def is_empty(line: Any) -> bool:
        if line.tag != qn("w:p") or line.xpath("w:pPr/w:sectPr | w:pPr/w:numPr | w:pPr/w:pageBreakBefore"):
            return False
        content = line.xpath(".//*[not(ancestor-or-self::w:pPr or ancestor-or-self::w:rPr)]")
        return not line.text.strip() and all(each.tag in _NO_CONTENT for each in content)

    return list(takewhile(is_empty, paragraph.itersiblings()))


def let_row_grow(paragraph: Any) -> None:
    """A table's row of fixed height would cut off what is added to it."""
    for height in paragraph.xpath("ancestor::w:tr/w:trPr/w:trHeight[@w:hRule='exact']"):
        height.set(qn("w:hRule"), "atLeast")


def let_line_grow(paragraph: Any, document: Any) -> None:
    """A line of fixed height, whether by its own setting or its style's, would cut off a fraction."""
    own = Paragraph(paragraph, document)
    formats, style = [own.paragraph_format], own.style
    while style is not None and len(formats) < _DEEPEST_STYLE:
        formats.append(style.paragraph_format)
        style = style.base_style
    deciding = next((each for each in formats if each.line_spacing is not None), None)
    if deciding and deciding.line_spacing_rule == WD_LINE_SPACING.EXACTLY:
        formats[0].line_spacing = deciding.line_spacing
        formats[0].line_spacing_rule = WD_LINE_SPACING.AT_LEAST
