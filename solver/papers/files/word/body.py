"""A Word document's paragraphs, tables and text boxes, in reading order."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from solver.core.messages import message
from solver.core.paper import PICTURE
from solver.papers.files.columns import cell_at
from solver.papers.files.document import Document
from solver.papers.files.layout import is_prose, table_lines
from solver.papers.files.notation import settle_notation, stacked_fraction
from solver.papers.files.ornaments import is_binding_line, settle_pictures
from solver.papers.files.package import Package, setting
from solver.papers.files.places import Passage
from solver.papers.files.word.drawings import TextBox
from solver.papers.files.word.images import find_figures
from solver.papers.files.word.numbering import Numbering
from solver.papers.files.word.runs import RunReader
from solver.papers.files.word.styles import Styles, is_unseen

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "AlternateContent", "Choice")
_MAX_COLUMNS = 63
_LONGEST_REPEATED = 100
# On the large side, so that a text box is never moved past the problem that it belongs to.
_POINTS_A_LINE, _CHARACTERS_A_LINE = 24, 36
_MOST_ELEMENTS = {"p": 50_000, "tc": 50_000, "r": 200_000}

_Rows = list[list[str | None]]
"""None stands for a cell that is merged with the one above it."""


def read_word(package: Package, content: bytes) -> Document:
    main = package.main_part()

    def companion(kind: str) -> Element:
        return next(map(package.parse, package.related(main, kind).values()), Element(kind))

    positions: dict[Element, int] = {}
    root = package.parse(main, positions)
    package.require(all(len(list(root.iter(tag))) <= most for tag, most in _MOST_ELEMENTS.items()))
    styles = Styles(companion("styles"))
    runs = RunReader(styles, positions)
    reader = _BlockReader(runs, styles, Numbering(companion("numbering"), styles))
    lines = [line for body in root.findall("body") for line in reader.lines(body)]
    notices = []
    if runs.skipped_hidden_text:
        notices.append(message("files.hidden_text"))
    if any(root.find(f".//{tag}") is not None for tag in ("del", "ins", "moveTo")):
        notices.append(message("files.tracked_changes"))
    if any(root.find(f".//{tag}") is not None for tag in ("footnoteReference", "endnoteReference")):
        notices.append(message("files.footnotes"))
    if root.find(".//altChunk") is not None:
        notices.append(message("files.embedded_document"))
    text, left_out = settle_pictures("\n".join(lines))
    figures = find_figures(package, content, root, positions)
    return Document(text=text, notices=(*notices, *left_out), passages=reader.passages, figures=figures)


class _BlockReader:
    def __init__(self, runs: RunReader, styles: Styles, numbering: Numbering) -> None:
        self._runs = runs
        self._styles = styles
        self._numbering = numbering
        self.passages: list[Passage] = []

    def lines(self, container: Element) -> list[str]:
        lines: list[str] = []
        carried = ""
        boxes: list[TextBox] = []
        for block in _children(container, "p", "tbl", "altChunk"):
            if block.tag != "p":
                lines += self._text_boxes(boxes)
                lines += self._table(block) if block.tag == "tbl" else [PICTURE]
                boxes = []
                continue
            passage, anchored = self._runs.read(block)
            lines += self._text_boxes([box for box in anchored if box.depth < 0])
            self.passages.append(passage)
            mark = self._styles.formatting(block.find("pPr"), setting(block, "pPr/pStyle"))
            if "del" in mark or "moveFrom" in mark:
                # The paragraph mark was deleted, so the text runs on into the next paragraph.
                carried += passage.text
            else:
                label, text, carried = self._numbering.label(block), carried + passage.text, ""
                if (text or not is_unseen(mark)) and not is_binding_line(text):
                    lines.append(f"{label} {text}" if label else text)
            # A box that floats further down is read after the paragraphs above it.
            height = _POINTS_A_LINE * (1 + len(passage.text) // _CHARACTERS_A_LINE)
            boxes += [box for box in anchored if box.depth >= 0]
            lines += self._text_boxes([box for box in boxes if box.depth < height + _POINTS_A_LINE])
            boxes = [
                box._replace(depth=box.depth - height)
                for box in boxes
                if box.depth >= height + _POINTS_A_LINE
            ]
        return [*lines, *filter(None, [carried]), *self._text_boxes(boxes)]

    def _text_boxes(self, boxes: list[TextBox]) -> list[str]:
        lines = []
        for box in sorted(boxes, key=lambda box: box.depth):
            if not is_binding_line("".join(text.text or "" for text in box.content.iter("t"))):
                lines += self.lines(box.content)
        return lines

    def _table(self, table: Element) -> list[str]:
        rows = [self._row(row) for row in _children(table, "tr") if row.find("trPr/del") is None]
        if sentence := _sentence_with_fractions(rows):
            return [sentence]
        filled: list[list[str]] = []
        for row in rows:
            above = filled[-1] if filled else []
            filled.append(
                [_repeated(above, column) if cell is None else cell for column, cell in enumerate(row)]
            )
        return table_lines(filled)

    def _row(self, row: Element) -> list[str | None]:
        cells: list[str | None] = [""] * _columns(row, "trPr/gridBefore", 0)
        for cell in _children(row, "tc"):
            text = "\n".join(self.lines(cell)).strip()
            continues = setting(cell, "tcPr/vMerge") in ("", "continue") and not text
            cells += [None if continues else text, *[""] * (_columns(cell, "tcPr/gridSpan", 1) - 1)]
        return cells


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _children(child, *tags)


def _columns(element: Element, path: str, default: int) -> int:
    return min(int(setting(element, path) or default), _MAX_COLUMNS)


def _repeated(above: list[str], column: int) -> str:
    """A merged cell of data holds for each of its rows, but a problem is asked once."""
    cell = cell_at(above, column)
    return cell if len(cell) <= _LONGEST_REPEATED and not is_prose(cell) else ""


def _sentence_with_fractions(rows: _Rows) -> str:
    """Fractions built from a table: two rows, merged everywhere but at each numerator and denominator."""
    if len(rows) != 2 or len(rows[0]) != len(rows[1]) or None not in rows[1]:
        return ""
    parts = []
    for top, bottom in zip(*rows, strict=True):
        if bottom is None:
            parts.append(top or "")
        elif top and top.isdecimal() and bottom.isdecimal():
            parts.append(stacked_fraction(top, bottom))
        else:
            return ""
    sentence = settle_notation("".join(parts))
    return sentence if "/" in sentence and is_prose(sentence) else ""
