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
from solver.classroom.exports.blanks import FILL
from solver.classroom.exports.groups import Group, drill_text, grouped, remarks_on, row_length, short_answers
from solver.classroom.exports.printout import Guide, PrintedItem, Printout
from solver.classroom.exports.typesetting import WORKING_COLOUR, blocks, indents, shown_label, width
from solver.classroom.exports.word_figures import put_figures
from solver.classroom.exports.word_pieces import (
    Look,
    column_sums,
    element,
    figure,
    paragraph,
    runs,
    table,
    working_lines,
)
from solver.classroom.exports.word_styles import TEXT_WIDTH, blank_document, text_size
from solver.core.messages import translate

# Widths are in Chinese characters.
_LABEL_WIDTH, _WIDEST_LABEL = 2, 6
_COLUMN_WIDTH, _SHORT_MARGIN = 19, 3
_ROOM_LINE = Mm(8)
_GAP = 5
_NOTE = Look(9, "444444")


def write_word(printout: Printout) -> bytes:
    writer = _Writer(printout)
    writer.header()
    if printout.style == "short":
        for heading, answers in short_answers(printout.entries):
            writer.answers(heading, answers)
    else:
        for group in grouped(printout.entries):
            writer.group(group)
    stream = BytesIO()
    writer.document.save(stream)
    return stream.getvalue()


class _Writer:
    def __init__(self, printout: Printout) -> None:
        self._printout = printout
        self.document = blank_document(printout)
        self._text = Look(text_size(printout))
        self._working = self._text._replace(colour=WORKING_COLOUR)
        self._line_width = TEXT_WIDTH.pt / self._text.size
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

    def answers(self, heading: str, answers: list[tuple[str, str]]) -> None:
        self._heading(heading)
        lines: list[str] = []  # Word would break a line between a label and its answer.
        for label, answer in answers:
            cell = f"{label} {FILL}{answer}{FILL}".lstrip()
            if lines and width(lines[-1] + cell) < self._line_width - _SHORT_MARGIN:
                cell = f"{lines.pop()}\u3000\u3000{cell}"
            lines.append(cell)
        self._write("Question", 1, "\n".join(lines), self._text)
        self._last.paragraph_format.line_spacing = 1.4
        self._allow_break()

    def group(self, group: Group) -> None:
        self._heading(group.heading)
        margin, label = 0.0, group.label
        if group.stem:
            margin, label = self._question(label, group.stem, group.entries[0].fractions, 0) * bool(label), ""
            put_figures(self.document, group.figures)
        for are_drills, entries in group.runs:
            if are_drills:
                self._drills(label, entries, margin)
            for entry in () if are_drills else entries:
                self._entry(entry, margin)
                self._allow_break()

    def _heading(self, heading: str) -> None:
        if heading:
            self._paragraph("Heading 1").add_run(heading)

    def _allow_break(self) -> None:
        """Every other paragraph keeps with the next, so a page can end only here."""
        self._last.paragraph_format.keep_with_next = False

    def _drills(self, label: str, drills: list[PrintedItem], margin: float) -> None:
        indent = margin or _LABEL_WIDTH
        count = row_length(drills, self._line_width - indent)
        room = (self._line_width - indent) * self._text.size / count

        def cell(entry: PrintedItem) -> list[Any]:
            after = 2 if entry.answered else 6 + _ROOM_LINE.pt * entry.room
            content = [paragraph(*runs(drill_text(entry), self._text, entry.fractions), after=after)]
            if entry.answered and not entry.is_quick:
                content += working_lines(entry.answered.beneath, self._working)
                content += column_sums(entry.answered.columns, self._working, room - _GAP)
                content += [paragraph(*runs(note, _NOTE)) for note in entry.answered.notes]
                content.append(paragraph(height=6))
            return content

        rows = [[[], *map(cell, drills[start : start + count])] for start in range(0, len(drills), count)]
        rows[0][0] = [paragraph(*runs(shown_label(label), self._text._replace(is_bold=True)))]
        self._spacer()
        grid = table(rows, [indent * self._text.size, *[room] * count], gap=_GAP)
        for each in grid.iter_tcs() if all(entry.is_quick for entry in drills) else ():
            each.tcPr.append(element("w:vAlign", val="center"))  # Level with a neighbour's fraction.
        self._end.addprevious(grid)
        for entry in drills:
            self._remarks(entry, indent, is_named=True)
        self._spacer()
        self._allow_break()

    def _entry(self, entry: PrintedItem, margin: float) -> None:
        indent = self._question(entry.label, entry.question, entry.fractions, margin)
        if entry.choices:
            fit = sum(width(choice) + 2 for choice in entry.choices) < self._line_width - indent
            self._write("Question", indent, ("\u3000\u3000" if fit else "\n").join(entry.choices), self._text)
        put_figures(self.document, entry.figures)
        if entry.answered:
            self._answer(entry, entry.answered, indent)
            self._remarks(entry, indent)
            return
        for question, room in entry.guides or [Guide("", entry.room)]:
            if question:
                self._write("Question", indent, question, self._text, entry.fractions)
            self._last.paragraph_format.space_after = _ROOM_LINE * room
        if entry.is_word_problem:
            reply = self._write("Question", 0.48 * self._line_width, "答：\t", self._text)
            reply.paragraph_format.tab_stops.add_tab_stop(
                TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
            )

    def _question(self, label: str, text: str, fractions: Container[str], margin: float) -> float:
        """Returns the indent of the text, beside its hanging label."""
        hang = min(max(_LABEL_WIDTH, width(shown_label(label)) + 0.4), _WIDEST_LABEL)
        for index, block in enumerate(blocks(text)):
            if not isinstance(block, str):
                self._table(block, fractions, margin + hang)
                continue
            line = self._paragraph("Question", margin + hang)
            if index == 0:
                line.paragraph_format.first_line_indent = self._characters(-hang)
                line.paragraph_format.space_before = Pt(
                    (2 if margin else 4) * (1 + self._printout.for_pupils)
                )
                line.add_run(f"{shown_label(label)}\t").bold = True
            line._p.extend(runs(block, self._text, fractions))
        return margin + hang

    def _table(self, rows: list[list[str]], fractions: Container[str], indent: float) -> None:
        grid = self.document.add_table(len(rows), len(rows[0]), "Table Grid")
        grid.autofit = False
        position = element("w:tblInd", w=self._characters(indent + 0.5).twips, type="dxa")
        grid._tbl.tblPr.find(qn("w:tblLayout")).addprevious(position)
        wanted = [max(map(width, column)) + 2 for column in zip(*rows, strict=True)]
        widths = [
            self._characters(each * min(1, (self._line_width - indent) / sum(wanted))) for each in wanted
        ]
        for column, column_width in zip(grid.columns, widths, strict=True):
            column.width = column_width
        for row, texts in zip(grid.rows, rows, strict=True):
            for cell, text, column_width in zip(row.cells, texts, widths, strict=True):
                cell.width = column_width
                line = cell.paragraphs[0]
                line.alignment = WD_ALIGN_PARAGRAPH.CENTER
                line.paragraph_format.keep_with_next = True
                line._p.extend(runs(text, self._text, fractions))
        self._spacer()

    def _answer(self, entry: PrintedItem, answered: AnswerLines, indent: float) -> None:
        room = (self._line_width - indent) * self._text.size
        if answered.diagram:
            picture = figure(self.document.part, answered.diagram, WORKING_COLOUR, room)
            self._paragraph("Working", indent)._p.append(picture)
        if entry.is_quick:
            if answered.outline and not entry.is_drill:
                self._write("Note", indent, answered.outline, _NOTE._replace(colour=WORKING_COLOUR))
        else:
            if answered.notes:
                self._write("Note", indent, "；".join(answered.notes), _NOTE)
            self._steps(answered, indent)
        for sums in column_sums(answered.columns, self._working, room, indent * self._text.size):
            self._end.addprevious(sums)
            self._spacer()
        if answered.conclusion:
            self._write("Working", indent, answered.conclusion, self._working._replace(is_bold=True))

    def _steps(self, answered: AnswerLines, indent: float) -> None:
        """The steps, and beside them where it fits the same in one equation."""

        def length(line: Line) -> float:
            return width(line.text) * (_NOTE.size / self._text.size if line.is_caption else 1)

        # The first line of a chain stands clear of the equals signs under it.
        combined = [Line(line if line[:1] in "＝≈" else f"\u3000{line}") for line in answered.combined]
        steps, language = answered.captioned_steps, self._printout.language
        first = max([_COLUMN_WIDTH, *(length(line) + 1 for line in steps)])
        layouts: Sequence[Sequence[list[Line]]] = [(steps,), (combined,)]
        if steps and combined and max(map(length, combined)) < self._line_width - indent - first:
            layouts = [(steps, combined)]
        elif steps and combined:
            combined.insert(0, Line(translate("exports.combined", language), is_caption=True))
        for columns in layouts:
            rows = list(zip_longest(*columns, fillvalue=Line("")))
            for cells, own in zip(rows, indents([cells[0].text for cells in rows]), strict=True):
                row = self._paragraph("Working", indent + own)
                row.paragraph_format.tab_stops.add_tab_stop(self._characters(indent + first))
                for column, (text, is_caption) in enumerate(cells):
                    row._p.extend(runs(text and "\t" * column + text, _NOTE if is_caption else self._working))

    def _remarks(self, entry: PrintedItem, indent: float, is_named: bool = False) -> None:
        warning, *others = remarks_on(entry, is_named)
        if warning:
            self._paragraph("Review", indent + 0.6).add_run(warning)
        for remark in filter(None, others):
            self._paragraph("Note", indent).add_run(remark)

    def _write(
        self, style: str, indent: float, text: str, look: Look, fractions: Container[str] | None = None
    ) -> Paragraph:
        self._paragraph(style, indent)._p.extend(runs(text, look, fractions))
        return self._last

    def _spacer(self) -> None:
        """Word would join two tables that touch."""
        self._paragraph("Note").paragraph_format.line_spacing = Pt(3)

    def _paragraph(self, style: str, indent: float = 0) -> Paragraph:
        properties = element("w:pPr", element("w:pStyle", val=self._style_ids[style]), element("w:keepNext"))
        self._last = Paragraph(element("w:p", properties), self.document._body)
        self._end.addprevious(self._last._p)
        if indent:
            self._last.paragraph_format.left_indent = self._characters(indent)
        return self._last

    def _characters(self, count: float) -> Emu:
        return Emu(Pt(self._text.size * count))
