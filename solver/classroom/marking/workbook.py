"""The report, and the empty grid, as Excel workbooks. What people wrote is always text."""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO
from typing import Any

from solver.classroom.exports.table import looks_like_formula
from solver.classroom.exports.typesetting import printable
from solver.classroom.exports.workbook import open_workbook, text_formats
from solver.classroom.key import AnswerKey
from solver.classroom.marking.columns import columns_of
from solver.classroom.marking.report import COLOURS, Report, write_points
from solver.core.messages import Language, translate

_CELL = {"border": 1, "border_color": "#BBBBBB", "valign": "top"}
_LOOKS: dict[str, dict[str, object]] = {
    "title": {"font_size": 14, "bold": True},
    "note": {},
    "header": _CELL | {"bold": True, "bg_color": "#E4E9F2", "text_wrap": True},
    "plain": _CELL | {"text_wrap": True},
    **{mark: _CELL | {"bg_color": f"#{colour}", "align": "center"} for mark, colour in COLOURS.items()},
}
_LINE_HEIGHT = 15

Content = str | Fraction | None


class _Book:
    def __init__(self, workbook: Any, language: Language) -> None:
        self._workbook, self._language = workbook, language
        self._texts = {name: text_formats(workbook, **look) for name, look in _LOOKS.items()}
        self._numbers = {name: workbook.add_format(look) for name, look in _LOOKS.items()}
        self._numbers["rate"] = workbook.add_format(_CELL | {"num_format": "0%"})
        self._texts["rate"] = self._texts["plain"]
        self.sheet: Any = None
        self.row = 0

    def say(self, name: str, **details: object) -> str:
        return translate(f"marking.{name}", self._language, **details)

    def start(self, name: str, widths: Sequence[float]) -> None:
        self.sheet, self.row = self._workbook.add_worksheet(self.say(name)), 0
        for column, width in enumerate(widths):
            # As text, or Excel would make a date of the 3/4 that she types.
            self.sheet.set_column(column, column, width, self._texts["note"][False])
        self.sheet.set_landscape()
        self.sheet.fit_to_pages(1, 0)

    def header(self, headings: Sequence[str]) -> None:
        self.line(headings, "header")
        self.sheet.freeze_panes(self.row, 1)
        self.sheet.repeat_rows(self.row - 1)

    def line(self, cells: Sequence[Content | tuple[Content, str]], look: str = "plain") -> None:
        lines = 1
        for column, cell in enumerate(cells):
            content, own = cell if isinstance(cell, tuple) else (cell, look)
            if isinstance(content, Fraction):
                self.sheet.write_number(self.row, column, round(float(content), 2), self._numbers[own])
            else:
                text = printable(content or "", self._language)
                write = self.sheet.write_string if text else self.sheet.write_blank
                write(self.row, column, text, self._texts[own][looks_like_formula(text)])
                lines = max(lines, text.count("\n") + 1)
        if look == "header":
            self.sheet.set_row(self.row, _LINE_HEIGHT * lines + 2)
        self.row += 1


def write_empty_grid(key: AnswerKey, language: Language, names: Sequence[str] = ()) -> bytes:
    stream, columns = BytesIO(), columns_of(key)
    with open_workbook(stream) as workbook:
        book = _Book(workbook, language)
        book.start("answers", [14, *[10] * len(columns)])
        book.header([book.say("name"), *(column.name for column in columns)])
        for at, column in enumerate(columns, 1):
            hint = {"input_message": printable(column.question, language)[:250]}
            book.sheet.data_validation(0, at, 0, at, {"validate": "any", **hint})
        for name in names:
            book.line([name])
    return stream.getvalue()


def write_workbook(report: Report, language: Language) -> bytes:
    stream = BytesIO()
    with open_workbook(stream) as workbook:
        book = _Book(workbook, language)
        _scores(book, report, language)
        _items(book, report, language)
        _answers(book, report)
        _missed(book, report, language)
    return stream.getvalue()


def _scores(book: _Book, report: Report, language: Language) -> None:
    book.start("scores", [14, 8, 9, *[8] * len(report.columns)])
    book.line([report.title or book.say("report")], "title")
    book.line(["\u3000".join(report.summary(language))], "note")
    for notice in report.notices():
        book.line([notice.render(language)], "note")
    if report.to_check:
        book.line([book.say("undecided", count=report.to_check)], "note")
    names = (f"{column.name}\n/{write_points(column.points)}" for column in report.columns)
    book.header([book.say("name"), book.say("score"), book.say("check"), *names])
    for pupil in report.pupils:
        cells = (
            ({"check": "?", "blank": "–"}.get(cell.mark, cell.points), cell.mark) for cell in pupil.cells
        )
        score = None if pupil.is_absent else pupil.score
        book.line([pupil.name, score, Fraction(pupil.count("check")) or None, *cells])
    book.line([book.say("error_rate"), None, None, *((item.error_rate, "rate") for item in report.items)])


def _items(book: _Book, report: Report, language: Language) -> None:
    marks = ("right", "wrong", "blank", "check")
    book.start("items", [9, 50, 14, 7, *[8] * len(marks), 10, 70])
    book.header(
        list(map(book.say, ("item", "question", "answer", "points", *marks, "error_rate", "mistakes")))
    )
    for item in report.items:
        column = item.column
        counts = (Fraction(sum(cell.mark == mark for cell in item.cells)) for mark in marks)
        groups = (book.say("group", count=len(cells), mistake=said) for said, cells in item.mistakes())
        rate = (item.error_rate, "rate")
        book.line(
            [column.name, column.question, column.answer, column.points, *counts, rate, "\n".join(groups)]
        )


def _answers(book: _Book, report: Report) -> None:
    book.start("answers", [14, *[10] * len(report.columns)])
    book.header([book.say("name"), *(column.name for column in report.columns)])
    for pupil in report.pupils:
        book.line([pupil.name, *((cell.given, cell.mark) for cell in pupil.cells)])


def _missed(book: _Book, report: Report, language: Language) -> None:
    book.start("missed", [14, 9, 50, 18, 14, 10, 60])
    book.header(list(map(book.say, ("name", "item", "question", "given", "answer", "mark", "mistakes"))))
    for cell in (cell for pupil in report.present for cell in pupil.cells if cell.mark != "right"):
        column, mark = cell.column, (book.say(cell.mark), cell.mark)
        book.line(
            [cell.pupil, column.name, column.question, cell.given, column.answer, mark, cell.note(language)]
        )
    book.sheet.autofilter(0, 0, book.row - 1, 6)
