"""Phrases that name a number: `2时15分`, `最小的质数与12的和`, `3个万和5个十组成的数`."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from solver.core.expression import APPLY, Number, Operation, Operator
from solver.core.numbers import MAX_BITS, bits, write_exact
from solver.core.patterns import regex
from solver.core.printer import SCHOOL_SIGNS
from solver.language import terms
from solver.language.lexicon import MULTIPLIERS, NUMERALS
from solver.language.units import COUNT, meanings
from solver.solving.rules.phrases.claims import about
from solver.solving.rules.phrases.grammar import Context, Reading, Readings, know, phrase
from solver.solving.rules.phrases.numerals import FIGURE
from solver.solving.rules.phrases.values import Kind, Value
from solver.solving.rules.phrases.writing import RECURS

AND = "(和|与|跟|及|、)"
PRONOUN = "(它|(这|那)个?(小|分|百分|整|.位小?)?数|该数|此数|原数|)"
RESULT = "(所得的)?(计算|运算)?(结果|得数|答案|值|和|差|乘?积|商)"
_MEASURE = regex(rf"({FIGURE}|[{NUMERALS[:-3]}半]+)([^0-9{NUMERALS[:-3]}]+(?:(?<=m)[23]$)?)")
know("毫厘分千米公尺里顷亩平立方升克斤吨秒钟小时天日周星期月季度年世纪元角")
SPELT: dict[str, Operator] = {"加": "+", "减": "-", "乘": "*", "除": "/", "和": "+", "差": "-", "积": "*"}
SPELT |= {"商": "/", "+": "+", "-": "-", "×": "*", "÷": "/"}


@phrase("n", "<figure>", "(小数|分数|数|百分数|算式)<n>", "<n>这个(小|分)?数", r"(计算|求)<n>")
@phrase("it", "<n>")
@phrase("them", "<list>(这?[两二三四几]个数)?")
def _same(at: Context, meaning: object) -> object:
    return meaning


@phrase("n", "<:[-+×÷*·/^²³%又.()\\[\\]0-9 ]*[0-9)][-+×÷*·^²³][-+×÷*·/^²³%又.()\\[\\]0-9 ]*>")
def _calculation(at: Context, written: str) -> Reading | None:
    term = terms.read_term(written)
    if not isinstance(term, Operation) or (number := terms.value(term)) is None:
        return None
    front, back = (
        Value(each.value, each.written if isinstance(each, Number) else "")
        for each in (term.front, term.back)
    )
    result = Value(number, terms.number_like(number, [term]).written, operands=(front, term.operator, back))
    shown = result.printed
    if is_inexact_division(result) and front.number > back.number:
        shown = "{}……{}".format(*divmod(front.whole, back.whole))
    return Reading(result, (f"{terms.write_term(term)}＝{shown}",))


def is_inexact_division(value: Value) -> bool:
    """Its quotient is 9 in the third grade, and 9.4 in the fifth."""
    front, sign, back = value.operands or (value, "", value)
    return sign == "/" and front.is_whole and back.is_whole and not value.is_whole


@phrase("n", f"<:[0-9{NUMERALS}半][0-9a-z²³./ \u3400-\u9fff㎡°]*[a-z²³23\u3400-\u9fff㎡°]>")
def _measure(at: Context, written: str) -> Readings:
    """`3吨50千克` is so many of its last unit. 分 alone has two readings."""
    pieces = _MEASURE.findall(written)
    if not pieces or "".join(map("".join, pieces)) != written:
        return Readings()
    figures = [Value(Fraction(1, 2)) if each == "半" else at.sole("figure", each) for each, _ in pieces]
    found = Readings()
    for last in meanings(pieces[-1][1]) if all(figures) else ():
        units = [u for _, word in pieces for u in meanings(word) if u.dimension == last.dimension != COUNT]
        is_falling = len(units) == len(pieces) and all(a.size > b.size for a, b in pairwise(units))
        if is_falling and last.name[0] not in MULTIPLIERS and last.name not in ("斤", "两", "台斤", "台两"):
            number = sum(each.number * unit.size for each, unit in zip(figures, units, strict=True))
            found.append(Value(number / last.size, figures[0].written * (len(pieces) == 1), last))
    return found


@phrase("n", "<:[a-z甲乙丙]>数?")
def _name(at: Context, name: str) -> Value | None:
    return value if isinstance(value := at.names.get(name), Value) else None


@phrase("it", PRONOUN)
def _pronoun(at: Context) -> Value | None:
    if isinstance(at.subject, Kind):
        return at.subject.sole()
    return at.subject if isinstance(at.subject, Value) else None


@phrase("them", "(它们|这[两二三几些]个?数|这组数据?|[两三]数|)")
def _pronouns(at: Context) -> tuple[Value, ...] | None:
    if isinstance(at.subject, tuple):
        return at.subject
    return at.given or (at.found if len(at.found) > 1 else None)


@phrase("list", f"<:[0-9./%万亿又…{RECURS}+-]+(?:(?:[、和与及或 ])[0-9./%万亿又…{RECURS}+-]+)+>")
def _figures(at: Context, written: str) -> tuple[Value, ...] | None:
    values = tuple(at.sole("n", each) for each in re.split("[、和与及或 ]", written))
    return values if all(values) and not re.search(" [0-9]+/", written) else None


@phrase("list", f"<n>{AND}<n>")
def _pair(at: Context, first: Value, second: Value) -> tuple[Value, ...]:
    return first, second


@phrase("list", f"<:[^、]+(?:、[^、]+)+>{AND}<n>")
def _series(at: Context, written: str, last: Value) -> tuple[Value, ...] | None:
    values = (*(at.sole("n", each) for each in written.split("、")), last)
    return values if all(values) else None


def combine(front: Value, sign: Operator, back: Value) -> Reading:
    unit, number = front.unit, back.number
    if sign in "+-" or (sign == "/" and back.unit):
        front.compared(back)
        unit, number = (unit if sign in "+-" else None), back.size / (unit.size if unit else 1)
    elif back.unit:
        raise ValueError("a product of measures")
    if bits(amount := APPLY[sign](front.number, number)) > MAX_BITS:
        raise OverflowError
    is_fraction = "/" in front.written + back.written and "." not in front.written + back.written
    result = Value(amount, str(amount) * is_fraction, unit, operands=(front, sign, back))
    step = f"{front.printed}{SCHOOL_SIGNS[sign]}{back.printed}＝{result.printed}"
    return Reading(result, () if front.unit else (step,))


@phrase("n", "<n><:[加减乘除+×÷-]>(上|去|以)?<n>")
def _operation(at: Context, front: Value, word: str, back: Value) -> Reading | None:
    """Plain arithmetic has its own parser, and 甲除乙 is 乙÷甲."""
    is_plain = not word.isalpha() and not front.unit and not at.names
    inner = {each.operands[1] for each in (front, back) if each.operands}
    if is_plain or word == "除" or (not word.isalpha() and inner and (back.operands or word in "×÷")):
        return None
    return combine(front, SPELT[word], back)


@phrase("n", "<n>除以<n>")
def _division(at: Context, front: Value, back: Value) -> Reading:
    return combine(front, "/", back)


@phrase("n", "<them>(的|之|相[加乘]的)<:和|差|积|商>", "<them><:相差|合起来|相加|相乘>")
def _of_two(at: Context, values: tuple[Value, ...], word: str) -> Reading | None:
    sign = SPELT.get(word[-1], "+")
    if sign in "-/" and len(values) > 2:
        return None
    total, *others = sorted(values, key=lambda each: -each.size) if sign == "-" else values
    steps: tuple[str, ...] = ()
    for other in others:
        total, step = combine(total, sign, other)
        steps += step
    return Reading(about(total, total if word == "合起来" else values), steps)


@phrase("n", f"<it>(的|所得的)<:{RESULT}>")
def _result(at: Context, value: Value, word: str) -> Value | None:
    return value if value.operands and SPELT.get(word[-1], value.operands[1]) == value.operands[1] else None


@phrase("n", "<it>[的]<figure>倍", "<it>[的]<:一半|[0-9]+/[0-9]+|[0-9.]+%|.+分之.+>")
def _multiple(at: Context, value: Value, times: Value | str) -> Reading | None:
    share = at.sole("figure", times.replace("一半", "1/2")) if isinstance(times, str) else times
    return combine(value, "*", share) if share else None


@phrase("n", "比<n><:[多大少小]><n>的数")
def _more_or_less(at: Context, base: Value, word: str, by: Value) -> Reading | None:
    """比12多1/3 may add a third, or a third of 12."""
    return None if re.search("[/%]", by.written) else combine(base, "+" if word in "多大" else "-", by)


@phrase("n", "<it>的倒数")
def _reciprocal(at: Context, value: Value) -> Value | None:
    return None if value.unit else Value(1 / value.number, str(1 / value.number), topic=value)


@phrase("n", "<it>的<:平方|立方>")
def _power(at: Context, value: Value, word: str) -> Value | None:
    is_small = not value.unit and bits(value.number) < 100
    return Value(value.number ** (2 if word == "平方" else 3), topic=value) if is_small else None


@phrase("n", "<it>的余数")
def _remainder(at: Context, value: Value) -> Value | None:
    front, sign, back = value.operands or (value, "", value)
    return Value(Fraction(front.whole % back.whole), topic=value) if sign == "/" else None


@phrase("n", "<it><:前|后>面?的(第?一个|那个)?(整|自然)?数")
def _neighbour(at: Context, value: Value, side: str) -> Value:
    return Value(Fraction(value.whole + (1 if side == "后" else -1)), topic=value)


@phrase("n", "<them>的<:平均|中位|众>[数值]")
def _average(at: Context, values: tuple[Value, ...], word: str) -> Reading | None:
    numbers = sorted(each.number for each in values)
    if len({each.unit for each in values}) > 1:
        return None
    if word == "众":
        most = max(map(numbers.count, numbers))
        (mode,) = {each for each in numbers if numbers.count(each) == most}
        return Reading(Value(mode, unit=values[0].unit, topic=values))
    used = numbers if word == "平均" else numbers[(len(numbers) - 1) // 2 : len(numbers) // 2 + 1]
    mean = Value(sum(used, Fraction(0)) / len(used), unit=values[0].unit, topic=values)
    return Reading(mean, (f"({'＋'.join(map(write_exact, used))})÷{len(used)}＝{mean.printed}",))


@phrase("n", "<kind>")
def _superlative(at: Context, kind: Kind) -> Value | None:
    return replace(kind.sole(), topic=kind) if kind.rank else None


@phrase("lots", "<count>个<figure>")
def _lots(at: Context, count: int, each: Value) -> tuple[tuple[int, Value], ...]:
    return ((count, each),)


@phrase("lots", f"<count>个<figure>({AND}|加上?|)<lots>")
def _more_lots(at: Context, count: int, each: Value, rest: tuple[object, ...]) -> tuple[object, ...]:
    return (count, each), *rest


@phrase("n", "由?<lots>(所?(组|合|构)成|合起来|加起来|相加)?(的(小|分)?数|的和|的)?")
def _composed(at: Context, lots: tuple[tuple[int, Value], ...]) -> Reading:
    total = sum((count * each.number for count, each in lots), Fraction(0))
    written = ""
    if len(lots) == 1 and "/" in lots[0][1].written:
        written = f"{lots[0][0] * lots[0][1].parts[0]}/{lots[0][1].parts[1]}"
    # 百分之一 is a place here, and no percentage.
    units = [write_exact(each.number) if "%" in each.written else each.printed for _, each in lots]
    sums = "＋".join(f"{count}×{unit}" for (count, _), unit in zip(lots, units, strict=True))
    return Reading(
        Value(total, written, topic=Value(total, written)), (f"{sums}＝{written or write_exact(total)}",)
    )
