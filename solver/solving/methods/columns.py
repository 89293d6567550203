"""竖式 and 直式: the four operations on whole numbers and decimals, digit by digit."""

from collections.abc import Sequence
from fractions import Fraction

from solver.core.columns import ColumnRow, ColumnSum
from solver.core.numbers import decimal_places, write_decimal

_WIDEST = 14


def fits_columns(*numbers: Fraction) -> bool:
    return all(
        number >= 0
        and (places := decimal_places(number)) is not None
        and places + len(str(int(number))) <= _WIDEST
        for number in numbers
    )


def addition(first: Fraction, second: Fraction) -> ColumnSum:
    places = max(_places(first), _places(second))
    rows = [_cells(number, places) for number in (first, second, first + second)]
    top, bottom = (int(number * 10**places) for number in (first, second))
    units = [10**place for place in range(len(rows[2]))]
    carries = ["1" * (top % unit + bottom % unit >= unit) for unit in reversed(units)]
    return _stacked("+", carries, *rows)


def subtraction(first: Fraction, second: Fraction) -> ColumnSum:
    """A dot stands over each digit that lends."""
    places = max(_places(first), _places(second))
    rows = [_cells(number, places) for number in (first, second, first - second)]
    top, bottom = (int(number * 10**places) for number in (first, second))
    units = [10**place for place in range(len(rows[0]))]
    return _stacked("-", ["·" * (top % unit < bottom % unit) for unit in reversed(units)], *rows)


def multiplication(first: Fraction, second: Fraction) -> ColumnSum:
    """The longer number goes on top. A multiplier's final zeros stand out to the right."""
    if len(str(_digits(second)).rstrip("0")) > len(str(_digits(first)).rstrip("0")):
        first, second = second, first
    top, bottom = _digits(first), _digits(second)
    zeros = len(str(bottom)) - len(str(bottom).rstrip("0") or "0")
    digits = str(bottom // 10**zeros)[::-1]
    partials = [
        [*str(top * int(digit)), *[""] * (place + zeros)]
        for place, digit in enumerate(digits)
        if digit != "0"
    ]
    places = _places(first) + _places(second)
    product = _cells(first * second, places)
    units = [10**place for place in range(len(str(top)))]
    carries = (
        [str(top % unit * int(digits) // unit or "") for unit in reversed(units)] if len(digits) == 1 else []
    )
    partials = partials if len(partials) > 1 else []
    width = max(len(product), len(_cells(first)) + zeros, len(_cells(second))) + 1
    rows = [
        *([_row([*carries, *[""] * zeros], width, is_small=True)] if any(carries) else []),
        _row([*_cells(first), *[""] * zeros], width),
        _signed("×", _cells(second), width),
        *(_row(each, width, rule_from=0 if each is partials[-1] else None) for each in partials),
    ]
    return ColumnSum(rows=(*rows, _result(product, width)))


def division(dividend: Fraction, divisor: int, places: int) -> ColumnSum:
    """Carried to `places` decimals, or to the dividend's last. What is left stands at the foot."""
    places = max(places, _places(dividend))
    cells = _cells(dividend, places)
    ones, margin = len(cells) - places - 1, [*str(divisor), ")"]
    width = len(margin) + len(cells)
    quotient: list[str] = []
    steps: list[ColumnRow] = []
    left, left_from = 0, 0

    def at(number: int, place: int, rule_from: int | None = None) -> ColumnRow:
        return _row([*str(number), *[""] * (len(cells) - place - 1)], width, rule_from=rule_from)

    for place, cell in enumerate(cells):
        part = left * 10 + int(cell[0])
        digit, left = divmod(part, divisor)
        is_shown = digit or any(quotient) or place >= ones
        quotient.append(f"{digit}{cell[1:]}" if is_shown else "")
        if digit:
            steps += [at(part, place)] if steps else []
            steps.append(at(digit * divisor, place, len(margin) + place + 1 - len(str(part))))
            left_from = place
    steps = steps or [at(0, len(cells) - 1, len(margin))]
    steps.append(at(left, len(cells) - 1 if left or not any(map(int, (c[0] for c in cells))) else left_from))
    head = [_row(quotient, width, rule_from=len(margin) - 1), _row([*margin, *cells], width)]
    return ColumnSum(rows=(*head, *steps))


def _places(number: Fraction) -> int:
    return decimal_places(number) or 0


def _digits(number: Fraction) -> int:
    return int(number * 10 ** _places(number))


def _cells(number: Fraction, places: int | None = None) -> list[str]:
    whole, point, decimals = write_decimal(number, _places(number) if places is None else places).partition(
        "."
    )
    return [*whole[:-1], whole[-1] + point, *decimals]


def _row(
    cells: Sequence[str],
    width: int,
    *,
    is_small: bool = False,
    rule_from: int | None = None,
    struck: tuple[int, ...] = (),
) -> ColumnRow:
    padded = (*[""] * (width - len(cells)), *cells)
    return ColumnRow(cells=padded, is_small=is_small, rule_from=rule_from, struck=struck)


def _signed(sign: str, cells: list[str], width: int) -> ColumnRow:
    return _row([sign, *[""] * (width - 1 - len(cells)), *cells], width, rule_from=0)


def _stacked(
    sign: str, marks: list[str], first: list[str], second: list[str], result: list[str]
) -> ColumnSum:
    width = max(map(len, (first, second, result))) + 1
    rows = [_row(marks, width, is_small=True)] if any(marks) else []
    last = _result(result, width)
    return ColumnSum(rows=(*rows, _row(first, width), _signed(sign, second, width), last))


def _result(cells: list[str], width: int) -> ColumnRow:
    """With the zeros that end its decimals struck out."""
    decimals = "".join(cells).partition(".")[2]
    return _row(cells, width, struck=tuple(range(width - len(decimals) + len(decimals.rstrip("0")), width)))
