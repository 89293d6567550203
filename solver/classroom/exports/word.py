"""The key or the pupil's copy as a Word document that the teacher can go on editing."""

from collections.abc import Container, Sequence
from io import BytesIO
from itertools import zip_longest
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt
from docx.text.paragraph import Paragraph

from solver.classroom.exports.answer_lines import AnswerLines, Line
from solver.classroom.exports.printout import Group, Guide, PrintedItem, Printout, grouped
from solver.classroom.exports.typesetting import Stacked, blocks, pieces, shown_label, width
from solver.classroom.exports.word_styles import (
    CAPTION_SIZE,
    CAPTION_STYLE,
    TEXT_SIZE,
    TEXT_WIDTH,
    WORKING_COLOUR,
    blank_document,
    element,
)
from solver.core.messages import translate

# Widths are in Chinese characters.
_LABEL_WIDTH, _WIDEST_LABEL = 2, 6
_COLUMN_WIDTH = 17
_LINE_WIDTH = TEXT_WIDTH.pt / TEXT_SIZE
_ROOM_LINE_MM = 8
# Word shrinks the terms of a fraction that stands in a line of text.
_FRACTION_SIZE = 15


def write_word(printout: Printout) -> bytes:
    writer = _Writer(printout)
    writer.header()
    for group in grouped(printout.entries):
        writer.group(group)
    stream = BytesIO()
    writer.document.save(stream)
    return stream.getvalue()


class _Writer:
    def __init__(self, printout: Printout) -> None:
        self._printout = printout
        self.document = blank_document(printout)
        # python-docx searches the whole body and all the styles for each paragraph that it adds.
        self._style_ids = {style.name: style.style_id for style in self.document.styles}
        self._end = self.document.element.body.sectPr
        self._last = self._paragraph("Title")

    def header(self) -> None:
        self._last.add_run(self._printout.title)
        self._paragraph("Subtitle").add_run(self._printout.subtitle)
        if self._printout.summary:
            self._paragraph("Summary").add_run(self._printout.summary).bold = self._printout.review_count > 0
        if self._printout.legend:
            self._paragraph("Summary").add_run(self._printout.legend)
        rule = element("w:bottom", val="single", sz=8, space=6, color="000000")
        self._last._p.get_or_add_pPr().append(element("w:pBdr", rule))

    def group(self, group: Group) -> None:
        if group.heading:
            self._paragraph("Heading 1").add_run(group.heading)
        margin = self._question(group.label, group.stem, group.entries[0].fractions, 0) if group.stem else 0
        for entry in group.entries:
            self._entry(entry, margin)
        # Every other paragraph keeps with the next, so a page can end only here.
        self._last.paragraph_format.keep_with_next = False

    def _entry(self, entry: PrintedItem, margin: float) -> None:
        indent = self._question(entry.label, entry.question, entry.fractions, margin)
        if entry.choices:
            fit = sum(width(choice) + 2 for choice in entry.choices) < _LINE_WIDTH - indent
            _typeset(
                self._paragraph("Question", indent), ("\u3000\u3000" if fit else "\n").join(entry.choices)
            )
        if entry.answered:
            self._working(entry.answered, indent)
            self._remarks(entry.answered, indent)
            return
        for question, room in entry.guides or [Guide("", entry.room)]:
            if question:
                _typeset(self._paragraph("Question", indent), question, entry.fractions)
            self._last.paragraph_format.space_after = Mm(_ROOM_LINE_MM * room)
        if entry.is_word_problem:
            reply = self._paragraph("Question", 0.48 * _LINE_WIDTH)
            reply.paragraph_format.tab_stops.add_tab_stop(
                TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
            )
            _typeset(reply, "答：\t")

    def _question(self, label: str, text: str, fractions: Container[str], margin: float) -> float:
        """Returns the indent of the text, beside its hanging label."""
        hang = min(max(_LABEL_WIDTH, width(shown_label(label)) + 0.4), _WIDEST_LABEL)
        for index, block in enumerate(blocks(text)):
            if not isinstance(block, str):
                self._table(block, fractions, margin + hang)
                continue
            paragraph = self._paragraph("Question", margin + hang)
            if index == 0:
                paragraph.paragraph_format.first_line_indent = _characters(-hang)
                paragraph.paragraph_format.space_before = Pt(3 if margin else 9)
                paragraph.add_run(f"{shown_label(label)}\t").bold = True
            _typeset(paragraph, block, fractions)
        return margin + hang

    def _table(self, rows: list[list[str]], fractions: Container[str], indent: float) -> None:
        table = self.document.add_table(len(rows), len(rows[0]), "Table Grid")
        table.autofit = False
        position = element("w:tblInd", w=_characters(indent + 0.5).twips, type="dxa")
        table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(position)
        wanted = [max(map(width, column)) + 2 for column in zip(*rows, strict=True)]
        widths = [_characters(each * min(1, (_LINE_WIDTH - indent) / sum(wanted))) for each in wanted]
        for column, column_width in zip(table.columns, widths, strict=True):
            column.width = column_width
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text, column_width in zip(row.cells, texts, widths, strict=True):
                cell.width = column_width
                paragraph = cell.paragraphs[0]
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                paragraph.paragraph_format.keep_with_next = True
                _typeset(paragraph, text, fractions)
        self._paragraph("Note").paragraph_format.line_spacing = Pt(4)

    def _working(self, answered: AnswerLines, indent: float) -> None:
        language = self._printout.language
        if answered.notes:
            self._paragraph("Note", indent).add_run("；".join(answered.notes))
        # The first line of a chain stands clear of the equals signs under it.
        combined = [Line(line if line[:1] in "＝≈" else f"\u3000{line}") for line in answered.combined]
        steps = answered.captioned_steps
        if steps and combined:
            steps.insert(0, Line(translate("exports.steps", language)))
            combined.insert(0, Line("\u3000" + translate("exports.combined", language)))
            first = max(_COLUMN_WIDTH, max(map(_line_width, steps)) + 1)
            fit = max(map(_line_width, combined)) < _LINE_WIDTH - indent - first
            for columns in [(steps, combined)] if fit else [(steps,), (combined,)]:
                for index, cells in enumerate(zip_longest(*columns, fillvalue=Line(""))):
                    paragraph = self._paragraph("Working" if index else "Note", indent)
                    paragraph.paragraph_format.tab_stops.add_tab_stop(_characters(indent + first))
                    _typeset_row(paragraph, cells)
        else:
            for line in steps + combined:
                _typeset_row(self._paragraph("Working", indent), [line])
        if answered.conclusion:
            _typeset(
                self._paragraph("Working", indent), answered.conclusion, colour=WORKING_COLOUR, bold=True
            )

    def _remarks(self, answered: AnswerLines, indent: float) -> None:
        if answered.needs_review:
            box = self._paragraph("Review", indent + 0.6)
            box.paragraph_format.right_indent = _characters(0.4)
            box.add_run(answered.status).bold = True
            box.add_run("\u3000" + " ".join(answered.reasons))
        for remark in filter(None, (answered.remark, answered.generated)):
            self._paragraph("Note", indent).add_run(remark)

    def _paragraph(self, style: str, indent: float = 0) -> Paragraph:
        properties = element("w:pPr", element("w:pStyle", val=self._style_ids[style]), element("w:keepNext"))
        self._last = Paragraph(element("w:p", properties), self.document._body)
        self._end.addprevious(self._last._p)
        if indent:
            self._last.paragraph_format.left_indent = _characters(indent)
        return self._last


def _characters(count: float) -> Emu:
    return Emu(Pt(TEXT_SIZE * count))


def _line_width(line: Line) -> float:
    return width(line.text) * (CAPTION_SIZE / TEXT_SIZE if line.is_caption else 1)


def _typeset_row(paragraph: Paragraph, cells: Sequence[Line]) -> None:
    for column, (text, is_caption) in enumerate(cells):
        if is_caption:
            paragraph.add_run(text)._r.style = CAPTION_STYLE
        elif text:
            _typeset(paragraph, "\t" * column + text, colour=WORKING_COLOUR)


def _typeset(
    paragraph: Paragraph,
    text: str,
    fractions: Container[str] | None = None,
    colour: str = "000000",
    bold: bool = False,
) -> None:
    for piece in pieces(text, fractions):
        if isinstance(piece, Stacked):
            paragraph._p.append(_equation(piece, colour))
            continue
        run = paragraph.add_run(piece)
        # The hint sets ×, ÷ and …… in the Chinese font, as a Chinese keyboard would.
        run._r.get_or_add_rPr().append(element("w:rFonts", hint="eastAsia"))
        if bold:
            run.bold = True


def _equation(fraction: Stacked, colour: str) -> Any:
    def formatting(size: int) -> Any:
        fonts = element("w:rFonts", ascii="Cambria Math", hAnsi="Cambria Math")
        return element("w:rPr", fonts, element("w:color", val=colour), element("w:sz", val=2 * size))

    def digits(text: str, size: int = _FRACTION_SIZE) -> Any:
        content = element("m:t")
        content.text = text
        return element("m:r", formatting(size), content)

    stack = element(
        "m:f",
        element("m:fPr", element("m:ctrlPr", formatting(_FRACTION_SIZE))),
        element("m:num", digits(fraction.top)),
        element("m:den", digits(fraction.bottom)),
    )
    return element("m:oMath", *([digits(fraction.whole, TEXT_SIZE)] if fraction.whole else []), stack)
