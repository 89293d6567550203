"""Questions about a whole table: the most, the least, the total, the mean, and a difference."""

import re
from fractions import Fraction
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.numbers import decimal_places, write_exact
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.language.script import fold
from solver.language.units import unit_at
from solver.solving.rules.rule import Finding, Query, found

_CELL = regex(r"([0-9]{1,12}(?:\.[0-9]{1,6})?)\s*([^0-9]{0,4})")
_TOTAL = regex("合计|总计|总数|共计|平均")
_ASK = f"(?:_|{HOW_MANY})"
_MOST = "最(?:多|大|高|长|重|贵|受欢迎|喜[欢爱])"
_LEAST = "最(?:少|小|低|短|矮|轻|便宜|不受欢迎|不喜[欢爱])"
_EXTREME = f"(?:(?P<most>{_MOST})|{_LEAST})"
_WHO = "(?:_|哪一?.|谁|什么)"
_WHICH = [
    regex(f"[^_最]*{_WHO}[^_最]{{0,12}}{_EXTREME}"),
    regex(f"[^_最]*{_EXTREME}[^_最]{{0,8}}的[^_最]{{0,4}}是{_WHO}[^_]{{0,2}}"),
]
_AMOUNT = regex(f"(?P<words>[^_]*?){_ASK}(?P<unit>[^_]{{0,4}})")
# Any of these asks for more than the table's own figures.
_FURTHER = regex(
    "[0-9]|倍|第[二三]|除了|其[余他它]|剩|增|减|平均每.*最|不(?!受欢迎|喜)|[两二三四五六七八九半]|前|后|以[上下]"
)


class _Series(NamedTuple):
    name: str
    unit: str
    amounts: dict[str, Fraction]
    """By label, as written."""


def solve(query: Query) -> Finding | None:
    lines = query.item.text.splitlines()
    grid = [[cell.strip() for cell in line.split("\t")] for line in lines if "\t" in line]
    if not query.is_whole or len(grid) < 2 or len({len(row) for row in grid}) > 1:
        return None
    table = _series(grid) or _series([list(column) for column in zip(*grid, strict=True)])
    words = query.about("。".join(line for line in lines if "\t" not in line)).text
    clauses = re.split("[,;。?:]", re.sub(r"\?_$", "", words))
    asking = [each for each in clauses if re.search(f"{_ASK}|哪|谁|什么", each)]
    if (
        not table
        or not asking
        or any(re.search("[0-9](?![年月)])|倍", each) for each in set(clauses) - set(asking))
    ):
        return None
    findings = [finding for clause in asking if (finding := _answer(clause, table))]
    return Finding.joined(findings) if len(findings) == len(asking) else None


def _series(grid: list[list[str]]) -> list[_Series]:
    """With the labels in the first row."""
    table = []
    for name, *cells in grid[1:]:
        read = {label: _CELL.fullmatch(fold(cell)) for label, cell in zip(grid[0][1:], cells, strict=True)}
        kept = {label: cell for label, cell in read.items() if cell and not _TOTAL.search(fold(label))}
        units = {cell[2] for cell in kept.values()}
        if len(kept) < max(2, sum(not _TOTAL.search(fold(label)) for label in grid[0][1:])) or len(units) > 1:
            return []
        title, _, unit = re.sub(r"\)|单位:", "", fold(name).replace("/", "(")).partition("(")
        unit = units.pop() or unit or (title[0] if re.fullmatch(".数", title) else "")
        table.append(_Series(title, unit, {label: Fraction(cell[1]) for label, cell in kept.items()}))
    return table


def _answer(clause: str, table: list[_Series]) -> Finding | None:
    named = [each for each in table if each.name in clause] if len(table) > 1 else table
    if len(named) != 1:
        return None
    series = named[0]
    labels = sorted(
        (each for each in series.amounts if fold(each) in clause), key=lambda e: clause.index(fold(e))
    )
    for label in labels:
        clause = clause.replace(fold(label), "#")
    if _FURTHER.search(re.sub("这.[个天周种位名次年]", "", clause)):
        return None
    if not labels and (which := next(filter(None, (each.fullmatch(clause) for each in _WHICH)), None)):
        best = (max if which["most"] else min)(series.amounts.values())
        winners = [label for label, amount in series.amounts.items() if amount == best]
        return found([Answer(kind="text", value="、".join(winners))])
    asked = _AMOUNT.fullmatch(clause)
    if not asked or not series.unit or unit_at(asked["unit"], 0) != series.unit:
        return None
    amounts = [series.amounts[label] for label in labels] or list(series.amounts.values())
    return _amount(asked["words"], amounts, series.unit)


def _amount(words: str, amounts: list[Fraction], unit: str) -> Finding | None:
    added, total = "＋".join(map(write_exact, amounts)), sum(amounts, Fraction(0))
    spread = f"{write_exact(max(amounts))}－{write_exact(min(amounts))}", max(amounts) - min(amounts)
    if apart := re.fullmatch("[^#]*#[^#]*(?:比[^#]*#[^#]*([多少高低])了?|[和与][^#]*#[^#]*相差)", words):
        if apart[1] and (apart[1] in "多高") != (amounts[0] > amounts[1]):
            return None
        working, result = spread
    elif re.fullmatch(f"[^#]*{_MOST}[^#]*[比和与][^#]*{_LEAST}[^#]*(?:多|高|相差)", words):
        working, result = spread
    elif re.search("[#最比]", words):
        return None
    elif "平均" in words:
        working, result = f"({added})÷{len(amounts)}", total / len(amounts)
    elif re.search("共|合计|总", words) and unit != "元":
        working, result = added, total
    else:
        return None
    if decimal_places(result) is None:
        return None
    return found([Answer(value=result, unit=unit)], f"{working}＝{write_exact(result)}")
