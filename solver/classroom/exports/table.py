"""The key as a table of one question a row, and that table as CSV."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from solver.classroom.exports.answer_lines import AnswerLines
from solver.classroom.exports.printout import PrintedItem, Printout
from solver.core.messages import translate

_SHORT_COLUMNS = (0, 1, 3, 4)
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_PLAIN_NUMBER = re.compile(r"0|-?(?:[1-9][0-9]{0,10}|(?:0|[1-9][0-9]{0,5})\.[0-9]{0,4}[1-9])")
# Dates, times, fractions, exponents, 007, and (1), which an accountant's Excel takes for -1.
_CONVERTIBLE = re.compile(
    r"(?=\D*\d)[!-~\s\d（）：／－．％¥￥年月日时時点點分秒上下午]+|true|false", re.IGNORECASE
)


def rows(printout: Printout) -> list[list[str]]:
    """The header comes first. The last column is there only where some text was generated."""
    header, *body = [_header(printout), *(_row(*each) for each in enumerate(printout.entries, 1))]
    if printout.style == "short":
        return [[cells[column] for column in _SHORT_COLUMNS] for cells in (header, *body)]
    kept = len(header) if any(cells[-1] for cells in body) else -1
    return [cells[:kept] for cells in (header, *body)]


def _header(printout: Printout) -> list[str]:
    language = printout.language
    return [
        translate("exports.column_label", language),
        translate("exports.column_section", language),
        translate("exports.column_question", language),
        translate("exports.column_answer", language),
        translate("exports.column_review", language, count=printout.review_count),
        translate("exports.column_reason", language),
        translate("exports.steps", language),
        translate("exports.combined", language),
        translate("exports.column_sentence", language),
        translate("exports.column_included", language),
        translate("exports.column_generated", language),
    ]


def _row(position: int, entry: PrintedItem) -> list[str]:
    answered = entry.answered or AnswerLines()
    return [
        entry.label or ("" if entry.section else str(position)),
        entry.section,
        # Excel shows a tab as nothing, which would run a table's numbers together.
        f"{entry.bare_question}\n{'  '.join(entry.choices)}".strip().replace("\t", " | "),
        answered.answer,
        answered.status,
        answered.reason,
        "\n".join([*answered.notes, *(line.text for line in answered.captioned_steps)]),
        "\n".join(answered.combined),
        answered.sentence,
        answered.differing_answer,
        "\n".join(filter(None, (answered.generated, answered.legend))),
    ]


def looks_like_formula(cell: str) -> bool:
    return cell.lstrip().startswith(_FORMULA_SIGNS)


def write_csv(printout: Printout) -> bytes:
    return csv_file(map(guarded, cells) for cells in rows(printout))


def csv_file(table: Iterable[Iterable[str]]) -> bytes:
    """Of cells that are already `guarded`."""
    stream = StringIO()
    csv.writer(stream, quoting=csv.QUOTE_ALL).writerows(table)
    # Without the byte-order mark, Excel reads the file in the system's code page.
    return stream.getvalue().encode("utf-8-sig", errors="replace")


def guarded(cell: str) -> str:
    """CSV has no types, and Excel ignores quotes when it guesses them."""
    if _PLAIN_NUMBER.fullmatch(cell):
        return cell
    if looks_like_formula(cell):
        return f"'{cell}"
    return f"\t{cell}" if _CONVERTIBLE.fullmatch(cell) else cell
