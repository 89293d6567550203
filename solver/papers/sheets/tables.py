"""Small tables: finding them among the lines, and saying in words what a question needs from one."""

import re
from itertools import groupby
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.folding import HAN, cut_out, either, fold
from solver.language.sentences import ASKS_AMOUNT, is_arithmetic

_MAX_CELL, _MAX_CELL_BETWEEN_TABS = 16, 40
_FEW_CELLS = 8
_EMPTY_CELL = "—"
_NOT_A_CELL = regex(
    rf"{ASKS_AMOUNT}|[,。;=]\D|[。=]$|.\?|^(?:\d+[.、](?!\d)|\(\d\)|[①-⑳]|[A-D][.、)]|\([A-D]\)|[•◦#]$)"
)
_UNIT_IN_HEADER = regex(r"(.+?) ?(?:\((?:单位:)?([^()]+)\)|/(.+))")
_UNIT_OF_TABLE = regex(rf"单位: ?({HAN}{{1,4}})")
_MEASURES = regex("价|数|量|重|高|长|[成业]绩|得分|时间|速度|路程|面积|金额")
_WANTS_ALL = regex("一共|总|合计|平均|共")
_WANTS_EXTREMES = regex("最[多少高低贵大小重轻长短]的|最便宜")
_THE_TABLE = either(
    """
    [如见]下?表(?:所示)?
    (?:根据|观察|看|从)?(?:[上下右左]表|表格?中|统计表)(?:中?的?(?:数据|信息))?(?:所示|可知)? 如下
    """
)
_REFERENCE = regex(
    rf"(?:^|(?<=[,.。;:?]))[^\d,.。;:?()]{{0,30}}(?:{_THE_TABLE}|[上下]面是)[^\d,.。;:?]{{0,30}}(?:[,.。;:]|$)"
)
_MENTION = regex(rf"\(?{_THE_TABLE}\)?")


class _Cell(NamedTuple):
    row: str
    column: str
    value: str


def gather_tables(lines: list[str]) -> list[str]:
    """The lines, with each table made one: a line for each row, and tabs between its cells."""
    gathered: list[str] = []
    for width, group in groupby(lines, key=_width_of_data_row):
        run = list(group)
        rows = [_cells(line) for line in run]
        header = _cells(gathered[-1]) if gathered and "\n" not in gathered[-1] else []
        # A header with an empty corner loses that cell in copying.
        if width and len(header) in (width, width - 1) and _is_header(header):
            gathered.pop()
            rows.insert(0, [_EMPTY_CELL] * (width - len(header)) + header)
        if width and len(rows) > 1:
            gathered.append("\n".join("\t".join(row) for row in rows))
        else:
            gathered += run
    return gathered


def spell_out_tables(text: str) -> str:
    """`text` with each table replaced by the cells that it asks about, as sentences."""
    if "\t" not in text or "\n" not in text:
        return text
    blocks = [
        (is_table, list(lines)) for is_table, lines in groupby(text.split("\n"), lambda line: "\t" in line)
    ]
    words = "".join(line for is_table, lines in blocks if not is_table for line in lines)
    question = cut_out(_REFERENCE, words)[0]
    tables = [_read_cells([line.split("\t") for line in lines]) for is_table, lines in blocks if is_table]
    needed = [cell for cells in tables for cell in _named_cells(cells, question)]
    is_guess = not needed
    if is_guess and re.search(ASKS_AMOUNT, fold(question)) and not _WANTS_EXTREMES.search(fold(question)):
        needed = [cell for cells in tables if len(cells) <= _FEW_CELLS for cell in cells]
    unit = _UNIT_OF_TABLE.search(fold(words))
    facts = "，".join(_sentence(cell, words[slice(*unit.span(1))] if unit else "") for cell in needed)
    if is_guess:  # The mention of a table stays, so that the answer is checked.
        return (f"{facts}。" if facts else "") + (words if "下表" in words else f"（如下表）{words}")
    return f"{facts}。{cut_out(_MENTION, question)[0]}"


def _cells(line: str) -> list[str]:
    """The cells of what could be a table's row; else none."""
    cells = [cell.strip() or _EMPTY_CELL for cell in line.split("\t")] if "\t" in line else line.split()
    folded = [fold(cell) for cell in cells]
    longest = _MAX_CELL_BETWEEN_TABS if "\t" in line else _MAX_CELL
    is_row = all(len(cell) <= longest and not _NOT_A_CELL.search(cell) for cell in folded)
    is_drill = any(is_arithmetic(cell) and not re.fullmatch(r"\d+/\d+", cell) for cell in folded)
    return cells if is_row and len(cells) > 1 and not is_drill else []


def _is_amount(cell: str) -> bool:
    return (
        re.fullmatch(rf"(?:每{HAN}{{1,3}})?[$¥]?\d[\d.,/:]*%? ?(?:{HAN}|[a-z/\d]){{0,6}}", fold(cell))
        is not None
    )


def _is_header(row: list[str]) -> bool:
    return bool(row) and not any(re.search("[_:]|^第.{1,3}题|^[一二三四五]、", fold(cell)) for cell in row)


def _width_of_data_row(line: str) -> int:
    """0 for any other line. Spaces also pad the numbers in a sentence, so they need more proof than tabs."""
    cells = _cells(line)
    amounts = [_is_amount(cell) for cell in cells[1:]]
    return len(cells) if cells and (any(amounts) if "\t" in line else all(amounts)) else 0


def _read_cells(rows: list[list[str]]) -> list[_Cell]:
    has_header = len(rows[0]) > 2 or not _is_amount(rows[0][-1])
    header = rows[0] if has_header else [""] * len(rows[0])
    body = rows[has_header:]
    has_names = not all(_is_amount(row[0]) and not re.search("[月班号年组]$", fold(row[0])) for row in body)
    return [
        _Cell(row[0] if has_names else "", column, value)
        for row in body
        for column, value in list(zip(header, row, strict=False))[has_names:]
    ]


def _named_cells(cells: list[_Cell], question: str) -> list[_Cell]:
    folded = fold(question).replace("星期", "周")
    rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
    named_rows, named_columns = _named(rows, folded), _named(columns, folded)
    chosen = [
        cell
        for cell in cells
        if cell.row in (named_rows or rows) and cell.column in (named_columns or columns)
    ]
    narrows = (named_rows and len(rows) > 1) or (named_columns and len(columns) > 1)
    if _WANTS_EXTREMES.search(folded) or not (narrows or _WANTS_ALL.search(folded)):
        return []
    stated = [cell for cell in chosen if _is_amount(cell.value)]
    return [cell for cell in stated if narrows or not re.search("合计|总计", fold(cell.row + cell.column))]


def _named(headers: set[str], question: str) -> set[str]:
    """The longest names go first, so that `小火车` doesn't also name `火车`."""
    named: set[str] = set()
    for header in sorted(headers, key=lambda header: (-len(header), header)):
        if name := fold(_name_and_unit(header)[0]).replace("星期", "周"):
            not_after_digit = r"(?<!\d)" if name[0].isdecimal() else ""
            question, count = re.subn(not_after_digit + re.escape(name), "#", question)
            named |= {header} if count else set()
    return named


def _name_and_unit(header: str) -> tuple[str, str]:
    match = _UNIT_IN_HEADER.fullmatch(fold(header))
    if not match or match[0].endswith("班"):
        return header, ""
    return header[: match.end(1)], header[slice(*match.span(2 if match[2] else 3))]


def _sentence(cell: _Cell, table_unit: str) -> str:
    (row, row_unit), (column, column_unit) = _name_and_unit(cell.row), _name_and_unit(cell.column)
    subject = column + row if row_unit or _MEASURES.search(fold(row)) else row + column
    unit = (row_unit or column_unit or table_unit).partition("/")[0] if cell.value[-1].isdecimal() else ""
    return f"{subject}{'是' if subject[-1:].isdecimal() else ''}{cell.value}{unit}"
