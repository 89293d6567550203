"""A cell of a workbook as Excel shows it."""

import datetime
import re
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from openpyxl.cell.rich_text import CellRichText, TextBlock

from solver.core.numbers import write_decimal, write_exact
from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.papers.files.document import UNREADABLE
from solver.papers.files.notation import lowered, raised, settle_notation
from solver.papers.files.package import Package

_PICTURE_FORMULA = regex(r"(?:DISPIMG|IMAGE)\(", re.IGNORECASE)
_ESCAPED_CONTROL = regex(r"_x00[01][0-9A-F]_")
_FORMAT_LITERAL = regex(r'"[^"]*"|\[[^\]]*\]|\\.')
_FORMAT_UNIT = regex(r'"([^"]+)"$')
_FORMAT_PLACES = regex(r"^[^E0]*0+(?:\.([0#]*))?[^E0#]*$")
_FORMAT_DENOMINATOR = regex(r"\?/[?\d]")
# Chinese Excel builds these in, so a file doesn't spell them out. A value under 1 is a time in any of them.
_CHINESE_DATES = dict.fromkeys((*range(27, 37), *range(50, 59)), 'm"月"d"日"') | {31: 'yyyy"年"m"月"d"日"'}


def number_formats_only(package: Package) -> dict[str, bytes]:
    """The workbook's styles without fonts, fills and borders, where openpyxl refuses what Excel accepts."""
    part = next(iter(package.related(package.main_part(), "styles").values()), None)
    if part is None:
        return {}
    stored = package.parse(part)
    codes = {str(number): code for number, code in _CHINESE_DATES.items()}
    codes |= {
        each.get("numFmtId", ""): each.get("formatCode", "") for each in stored.iterfind("numFmts/numFmt")
    }
    styles = Element("styleSheet")
    formats, cells = SubElement(styles, "numFmts"), SubElement(styles, "cellXfs")
    for number, code in codes.items():
        SubElement(formats, "numFmt", numFmtId=number, formatCode=code)
    for cell in stored.iterfind("cellXfs/xf"):
        SubElement(cells, "xf", numFmtId=cell.get("numFmtId", "0"))
    return {part.lower(): tostring(styles)}


def read_cell(cell: Any, source: Any) -> str:
    is_formula = source.data_type == "f"
    # Excel stores a picture in a cell as an error value with no formula behind it.
    if _PICTURE_FORMULA.search(str(source.value)) if is_formula else cell.value == "#VALUE!":
        return PICTURE
    if cell.data_type == "e" or (is_formula and cell.value is None and cell.data_type == "n"):
        return UNREADABLE
    match cell.value:
        case None:
            return ""
        case CellRichText() as runs:
            return settle_notation("".join(map(_rich_run, runs)))
        case bool() | str():
            return _ESCAPED_CONTROL.sub("", str(cell.value))
        case int() | float():
            return _number(cell.value, cell.number_format or "")
        case datetime.date():
            return _date(cell.value, _FORMAT_LITERAL.sub("", cell.number_format).lower())
        case datetime.time():
            return _clock(cell.value.hour * 3600 + cell.value.minute * 60 + cell.value.second)
        case datetime.timedelta():
            return _clock(round(cell.value.total_seconds()))
    return str(cell.value)


def _rich_run(run: Any) -> str:
    if not isinstance(run, TextBlock) or not run.font:
        return str(run)
    shift = {"superscript": raised, "subscript": lowered}.get(run.font.vertAlign or "", str)
    return "" if run.font.strike else shift(str(run))


def _clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")


def _number(number: float, number_format: str) -> str:
    # Excel keeps 15 digits; the rest is binary noise.
    value = Fraction(number if isinstance(number, int) else f"{number:.15g}")
    positive_format = number_format.split(";")[0]
    pattern = _FORMAT_LITERAL.sub("", positive_format)
    unit = found[1] if (found := _FORMAT_UNIT.search(positive_format)) else ""
    if _FORMAT_DENOMINATOR.search(pattern):
        fraction = value.limit_denominator(9999)
        whole, part = divmod(fraction, 1)
        return (f"{whole}又{part}" if whole > 0 and part and " " in pattern else str(fraction)) + unit
    if "%" in pattern:
        value, unit = value * 100, "%"
    if found := _FORMAT_PLACES.search(pattern):
        places = len(found[1] or "")
        if (value * 10**places).denominator != 1:
            return write_decimal(value, places) + unit
    return write_exact(value) + unit


def _date(date: datetime.date, pattern: str) -> str:
    if "yy" in pattern and "d" not in pattern:
        return f"{date.month}/{date.year % 100}" if "yyyy" not in pattern else f"{date.year}年{date.month}月"
    return (f"{date.year}年" if "yy" in pattern else "") + f"{date.month}月{date.day}日"
