"""A class's answers from a grid: the teacher's own, or the export of 问卷星 or Google Forms."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import PurePath

from solver.classroom.key import AnswerKey
from solver.classroom.marking.classes import ClassAnswers, Pupil, check_size
from solver.classroom.marking.columns import Column, columns_of
from solver.classroom.marking.headings import Headings, Place, is_label
from solver.core.messages import Message, SuanshuError, message
from solver.core.patterns import regex
from solver.language.answers import LONGEST_ANSWER
from solver.language.folding import visible
from solver.language.lexicon import FORMAL_ONE_TO_TEN, ONE_TO_TEN
from solver.language.script import fold
from solver.papers.files import read_grids
from solver.papers.files.class_grids import FORM_NUMBER, is_name_heading
from solver.papers.files.columns import cell_at
from solver.papers.files.spreadsheet import Grid, undo_date, undo_time

_PUPIL_NUMBER = regex(
    r".{0,4}(?:[学座考编]号|电子邮件(?:地址)?|邮箱)[ :]*|(?:student )?id|e-?mail(?: address)?|username"
)
_BOOKKEEPING = regex(
    r"序号|提交答卷时间|所用时间|来源(?:详情)?|来自ip"
    r"|时间戳记?|timestamp|.{0,4}(?:班级|班别|年级|性别|组别)[ :]*|class|no\.?"
    r"|总?[得分]?分数?|总计|合计|成绩|名次|备注"
    r"|(?:total )?score|total|.*\[(?:score|feedback|得?分数?|意见回馈|反馈)\]"
)
_NO_PUPIL = regex(
    r"(?:标准|参考|正确)?答案|解答|题目|满分|[配总]分|分值|平均分?|[合总小]计|[正错][确误]率"
    r"|key|answers?|(?:grand )?total|average|:?-+:?|```.*"
)
_UNDER_A_HEADING = regex(r"|[(\[][^0-9]{2,}[)\]]|\(?[0-9.]+分\)?")
_SECTION = regex(rf"第?[{ONE_TO_TEN}{FORMAL_ONE_TO_TEN}]{{1,2}}(?=[、. 大]|$)")
_ROWS_ABOVE_HEADER = 12
_MOST_COLUMNS = 2_100
_LONGEST_HEADING = 1_000
_LONGEST_NAME = 60


def read_classes(name: str, content: bytes, key: AnswerKey) -> list[ClassAnswers]:
    """One for each sheet that holds answers. Raises SuanshuError, with the remedy, where none does."""
    columns = columns_of(key)
    headings, classes, unread = Headings(columns), [], []
    sheets = {title: grid for title, grid in read_grids(name, content, formulas=True).items() if grid}
    for title, grid in sheets.items():
        check_size(len(grid) - _ROWS_ABOVE_HEADER)
        tidy = {number: [visible(cell).strip() for cell in cells] for number, cells in grid.items()}
        tables = (_Table(each, columns, headings) for each in _layouts(tidy))
        if table := next((each for each in tables if each.header is not None), None):
            classes.append(table.read(title if len(sheets) > 1 else PurePath(name).stem))
        else:
            unread.append(message("marking.sheet_left_out", title=title))
    if not classes:
        raise SuanshuError("marking.no_headings", names=", ".join(column.name for column in columns[:3]))
    if not (filled := [each for each in classes if each.pupils]):
        raise SuanshuError("marking.no_pupils")
    return [each.model_copy(update={"notices": (*each.notices, *unread)}) for each in filled]


def _layouts(grid: Grid) -> Iterator[Grid]:
    """As it is; as typed with another separator; and with a column for each pupil."""
    if not any(any(cells[_MOST_COLUMNS:]) for cells in grid.values()):
        yield grid
        if sum(len(cells) == 1 for cells in grid.values()) > len(grid) / 2:
            for gap in ("[，,]", "；", r"\s+"):
                yield {
                    number: [cell.strip() for cell in re.split(gap, ",".join(cells))]
                    for number, cells in grid.items()
                }
        yield dict(enumerate(map(list, zip_longest(*grid.values(), fillvalue="")), 1))


class _Table:
    def __init__(self, grid: Grid, columns: Sequence[Column], headings: Headings) -> None:
        self._grid, self._columns, self._headings = grid, columns, headings
        self._notices: list[Message] = []
        self.header: int | None = None
        above: list[str] = []
        for number, cells in islice(grid.items(), _ROWS_ABOVE_HEADER):
            self._cells = _under_sections([cell[:_LONGEST_HEADING] for cell in cells], above)
            if self._is_header():
                self.header = number
                break
            above = cells

    @property
    def _is_a_form(self) -> bool:
        return any(
            FORM_NUMBER.match(fold(cell)) and (is_name_heading(cell) or _is_about_pupils(cell))
            for cell in self._cells
        )

    def _name_column(self) -> int:
        for fits in (is_name_heading, lambda cell: _PUPIL_NUMBER.fullmatch(_unnumbered(cell))):
            if (at := next((at for at, cell in enumerate(self._cells) if fits(cell)), None)) is not None:
                return at
        return next((at for at, cell in enumerate(self._cells[1:]) if is_label(cell)), 0)

    def _over_answers(self) -> dict[int, str]:
        name = self._name_column()
        cells = enumerate(self._cells)
        return {at: cell for at, cell in cells if cell and at != name and not _is_about_pupils(cell)}

    def _is_header(self) -> bool:
        """A pupil's answers may look like labels too, but not all of them and in order."""
        cells, is_a_form = self._over_answers().values(), self._is_a_form
        found = [self._headings.candidates(cell, is_a_form) for cell in cells]
        if any(map(_is_about_pupils, self._cells)):
            return any(found) or any(is_label(cell) and re.search("[0-9]", fold(cell)) for cell in cells)
        corner = cell_at(self._cells, self._name_column())
        is_open = not corner or re.search("题|姓名", fold(corner))
        return (
            any(found)
            and all(found)
            and bool(is_open or found[0][0].column == 0 < len(found) - 1)
            and not is_label(corner)
        )

    def read(self, title: str) -> ClassAnswers:
        headings, name = self._over_answers(), self._name_column()
        places = self._headings.match(headings, self._is_a_form)
        rows = {number: cells for number, cells in self._grid.items() if number > (self.header or 0)}
        if unknown := [cell[:_LONGEST_NAME] for at, cell in headings.items() if at not in places]:
            self._notices.append(message("marking.columns_left_out", headings=" | ".join(unknown[:10])))
        pupils: list[Pupil] = []
        others = []
        for number, cells in rows.items():
            who = cell_at(cells, name)
            if cells == self._grid[self.header or 0] or is_name_heading(who):
                continue
            if not who and not pupils and all(_UNDER_A_HEADING.fullmatch(fold(cell)) for cell in cells):
                continue
            is_a_note = len(cells) == 1 and re.search("[:：。]", who)
            if is_a_note or _NO_PUPIL.fullmatch(fold(who).strip(": ")):
                others += [who[:_LONGEST_NAME]] * who[0].isalpha()
            elif any(cells[len(self._cells) :]):
                raise SuanshuError("marking.row_too_long", row=number, pupil=who[:_LONGEST_NAME])
            elif (answers := self._answers(cells, places)) or who:
                pupils.append(Pupil(name=" ".join(who.split())[:_LONGEST_NAME], answers=answers))
        check_size(len(pupils))
        if others:
            self._notices.append(message("marking.rows_left_out", names=", ".join(others[:10])))
        used = (self._columns[at] for at in sorted({place.column for place in places.values()}))
        items = {column.uid: column.name for column in used}
        return ClassAnswers(
            name=title[:_LONGEST_NAME], items=items, pupils=tuple(pupils), notices=tuple(self._notices)
        )

    def _answers(self, cells: Sequence[str], places: dict[int, Place]) -> dict[str, str]:
        answers: dict[str, list[str]] = {}
        for at, place in sorted(places.items(), key=lambda each: each[1]):
            if cell := cell_at(cells, at):
                column = self._columns[place.column]
                answers.setdefault(column.uid, []).append(_as_typed(cell[: LONGEST_ANSWER + 1], column))
        return {uid: "；".join(parts) for uid, parts in answers.items()}


def _unnumbered(cell: str) -> str:
    number = FORM_NUMBER.match(fold(cell))
    return fold(cell)[number.end() if number else 0 :]


def _is_about_pupils(cell: str) -> bool:
    text = _unnumbered(cell)
    return bool(is_name_heading(cell) or _PUPIL_NUMBER.fullmatch(text) or _BOOKKEEPING.fullmatch(text))


def _under_sections(cells: list[str], above: list[str]) -> list[str]:
    """A header in two rows has each section over its first item alone, as merged cells do."""
    if not any(_SECTION.match(fold(cell)) for cell in above[1:]):
        return cells
    joined, section = [], ""
    for cell, over in zip_longest(cells, above, fillvalue=""):
        if over:
            section = found[0] if (found := _SECTION.match(fold(over))) else ""
        joined.append(f"{section}.{cell}" if section and cell else cell or over)
    return joined


def _as_typed(cell: str, column: Column) -> str:
    """Excel makes a date of 3/4 and a time of 3:4."""
    solution = column.entry.solution
    kinds = {answer.kind for answer in solution.answers}
    if kinds == {"number"} and len(solution.answers) == 1 and not re.search("[月日号]", fold(solution.unit)):
        return undo_date(cell, "/") or cell
    if kinds == {"time"}:
        return re.sub(r"(?<=:[0-9]{2}):00$", "", cell)
    return (kinds == {"ratio"} and undo_time(re.sub(r"(?<=:[0-9]{2}):00$", "", cell))) or cell
