"""The report as a Word document, with a sheet for each pupil."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from docx.oxml.ns import qn

from solver.classroom.exports.printout import Printout
from solver.classroom.exports.typesetting import WORKING_COLOUR, printable
from solver.classroom.exports.word_pieces import Look, element, paragraph, runs, table, twips
from solver.classroom.exports.word_styles import TEXT_WIDTH, blank_document
from solver.classroom.files import sheet_language
from solver.classroom.key import Entry
from solver.classroom.marking.columns import question_of
from solver.classroom.marking.report import COLOURS, SIGNS, PupilResult, Report, write_points, write_rate
from solver.classroom.marking.retries import retries
from solver.core.messages import Language, translate

_TEXT, _SMALL, _TINY = Look(10.5), Look(9, "444444"), Look(7)
_BOLD, _TITLE = Look(10.5, is_bold=True), Look(15, is_bold=True)
_ITEMS_A_TABLE = 15
_NAME_WIDTH, _SCORE_WIDTH, _INDENT, _ROOM = 62, 32, 14, 44


def write_word(report: Report, language: Language, *, for_pupils: bool = False) -> bytes:
    """With `for_pupils`, their sheets alone. Those are in the paper's script, whatever `language` is."""
    script, again = sheet_language(report.key), retries(report)
    writer = _Writer(report, language, script)
    if not for_pupils:
        writer.overview()
        writer.items()
    writer.language = script
    for pupil in report.present:
        writer.sheet(pupil, again)
    if again:
        writer.practice_key(again)
    stream = BytesIO()
    writer.document.save(stream)
    return stream.getvalue()


class _Writer:
    def __init__(self, report: Report, language: Language, script: Language) -> None:
        self._report, self.language = report, language
        title = printable(report.title, language)
        self.document = blank_document(Printout(title, "", "", [], language, script, False, "worked"))
        self._end, self._is_empty = self.document.element.body.sectPr, True

    def _say(self, name: str, **details: object) -> str:
        return translate(f"marking.{name}", self.language, **details)

    def _paragraph(self, text: str, look: Look, indent: float = 0, after: float = 0) -> Any:
        """Only a pupil or the paper can say whether a 3/4 is a fraction, so none is stacked."""
        return paragraph(*runs(printable(text, self.language), look, ()), indent=indent, after=after)

    def _line(
        self, text: str, look: Look = _TEXT, indent: float = 0, after: float = 2, keeps: bool = False
    ) -> Any:
        made = self._paragraph(text, look, indent, after)
        if keeps:
            made.pPr.insert(0, element("w:keepNext"))
        self._end.addprevious(made)
        return made

    def _page(self, title: str) -> None:
        made = self._line(title, _TITLE, after=4)
        if not self._is_empty:
            made.pPr.insert(0, element("w:pageBreakBefore"))
        self._is_empty = False

    def overview(self) -> None:
        report = self._report
        self._page(f"{report.title} {self._say('report')}".strip())
        self._line("\u3000".join(report.summary(self.language)))
        for notice in report.notices():
            self._line(notice.render(self.language), _SMALL)
        if report.to_check:
            self._line(self._say("undecided", count=report.to_check), _BOLD)
        self._line(
            "\u3000".join(f"{sign} {self._say(mark)}" for mark, sign in SIGNS.items()), _SMALL, after=6
        )
        for start in range(0, len(report.items), _ITEMS_A_TABLE):
            self._heat_map(slice(start, start + _ITEMS_A_TABLE))

    def _heat_map(self, part: slice) -> None:
        items, plain = self._report.items[part], "FFFFFF"
        rows = [
            [
                (text, "E4E9F2")
                for text in (self._say("name"), self._say("score"), *(each.column.name for each in items))
            ]
        ]
        for pupil in self._report.present:
            cells = ((SIGNS[cell.mark], COLOURS[cell.mark]) for cell in pupil.cells[part])
            rows.append([(pupil.name, plain), (write_points(pupil.score), plain), *cells])
        rates = (write_rate(item.error_rate) for item in items)
        rows.append([(text, plain) for text in (self._say("error_rate"), "", *rates)])
        width = (TEXT_WIDTH.pt - _NAME_WIDTH - _SCORE_WIDTH) / _ITEMS_A_TABLE
        self._table(rows, [_NAME_WIDTH, _SCORE_WIDTH, *[width] * len(items)])

    def _table(self, rows: Sequence[Sequence[tuple[str, str]]], widths: Sequence[float]) -> None:
        """Each cell is its text and its colour."""
        contents = [
            [[self._paragraph(text, _SMALL if at < 2 else _TINY)] for at, (text, _) in enumerate(row)]
            for row in rows
        ]
        made = table(contents, widths)
        for row, cells in zip(made.tr_lst, rows, strict=True):
            for cell, (_, colour) in zip(row.tc_lst, cells, strict=True):
                cell.tcPr.extend(
                    [
                        element("w:shd", val="clear", color="auto", fill=colour),
                        element("w:vAlign", val="center"),
                    ]
                )
                cell.p_lst[0].pPr.find(qn("w:jc")).set(qn("w:val"), "center")
            row.trPr.append(element("w:trHeight", val=twips(12)))
        made.tr_lst[0].trPr.append(element("w:tblHeader"))
        self._end.addprevious(made)
        self._line("", after=4)

    def items(self) -> None:
        self._page(self._say("items"))
        for item in self._report.items:
            column, rate = item.column, f"{self._say('error_rate')} {write_rate(item.error_rate)}"
            self._line(f"{column.name}\u3000{rate}", _BOLD, keeps=True)
            self._line(column.question, indent=_INDENT, keeps=True)
            self._line(
                self._say("right_answer", answer=column.answer),
                _TEXT._replace(colour=WORKING_COLOUR),
                _INDENT,
            )
            for said, cells in item.mistakes():
                self._line(
                    self._say("group", count=len(cells), mistake=said), indent=_INDENT, after=0, keeps=True
                )
                self._line("、".join(cell.pupil for cell in cells), _SMALL, 2 * _INDENT)
            self._line("", _TINY, after=0)

    def sheet(self, pupil: PupilResult, again: dict[str, Entry]) -> None:
        self._page(f"{pupil.name}\u3000{write_points(pupil.score)} / {write_points(self._report.total)}")
        self._line(f"{self._report.title} {self._say('pupil_sheets')}".strip(), _SMALL, after=8)
        if waiting := [cell.column.name for cell in pupil.cells if cell.mark == "check"]:
            self._line(self._say("awaiting", names="、".join(waiting)), _SMALL, after=8)
        if not (missed := [cell for cell in pupil.cells if cell.is_missed]):
            self._line(self._say("none_missed"))
        for cell in missed:
            column, wrote = cell.column, self._say("you_wrote", given=cell.given or self._say("blank"))
            self._line(f"{column.name}\u3000{column.question}", _BOLD, keeps=True)
            answer = "" if column.entry.needs_review else self._say("right_answer", answer=column.answer)
            said = "\u3000".join(filter(None, (wrote, cell.note(self.language), answer)))
            retry = again.get(column.uid)
            self._line(said, indent=_INDENT, after=2 if retry else 10, keeps=bool(retry))
            if retry:
                self._line(f"{self._say('try_again')} {question_of(retry)}", indent=_INDENT, after=_ROOM)

    def practice_key(self, again: dict[str, Entry]) -> None:
        self._page(self._say("practice_key"))
        for column in self._report.columns:
            if retry := again.get(column.uid):
                self._line(f"{column.name}\u3000{question_of(retry)}", keeps=True)
                self._line(
                    retry.solution.written_answer, _BOLD._replace(colour=WORKING_COLOUR), _INDENT, after=6
                )
