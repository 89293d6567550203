"""Rounding by each named rule, to any place, and rewriting in 万 or 亿."""

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from solver.core.numbers import round_half_up, write_decimal, write_exact
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN, MULTIPLIERS
from solver.language.quantities.numerals import numeral_value
from solver.language.units import meanings
from solver.solving.rules.phrases.amounts import combine
from solver.solving.rules.phrases.claims import Said, Slot, settle
from solver.solving.rules.phrases.grammar import Context, Reading, know, phrase
from solver.solving.rules.phrases.places import PLACE, POWERS
from solver.solving.rules.phrases.values import Kind, Value

_FEW = f"[0-9{COUNTS_TO_TEN}]"
_TOKEN = regex(
    "(?P<half>四舍五入法?)|(?P<up>进一法|无条件进[入位]法?)|(?P<down>去尾法|无条件舍去法?)"
    f"|省略(?P<omitted>{PLACE})位?后?面?的?尾数"
    "|(?:改写|写|化)?成?[用以](?P<scale>[万亿])[作为做]单位(?:的数)?"
    f"|(?:小数点?后?第|小数点?后)(?P<nth>{_FEW})个?位|(?P<places>{_FEW})[位个]小数位?"
    rf"|(?:最接近的)?(?P<place>{PLACE})位|整(?P<round>[十百千万亿])数?|(?P<whole>整数位?)|(?P<step>0\.0*1)"
    "|保留|精确|准确|取?近似[数值]|取?概数|约数|结果|答案|得数|所得|[用以按把将取到至求后再并的时():]|大?约|要|改写成|化成小数"
)
know(_TOKEN.pattern)
_RESULT = "(大?约|应|就|可以|会)?(是|≈|→|得到?|写作|记作|约)"


class Rounding(NamedTuple):
    direction: str = ""
    power: int | None = None
    places: int | None = None
    """Counted after the point of the answer, which may be in 万 or %."""
    scale: str = ""

    def joined(self, other: "Rounding") -> "Rounding":
        fields = []
        for ours, theirs in zip(self, other, strict=True):
            stated = {each for each in (ours, theirs) if each not in ("", None)}
            if len(stated) > 1:
                raise ValueError("two ways to round")
            fields.append(stated.pop() if stated else ours)
        return Rounding._make(fields)

    def applied(self, number: Fraction, power: int) -> Fraction:
        size = Fraction(10) ** power
        if self.direction in ("up", "down"):
            return (ceil if self.direction == "up" else floor)(number / size) * size
        return round_half_up(number, -power)


@phrase("how", "<:.*>")
def _how(at: Context, words: str) -> Rounding | None:
    if re.fullmatch(f"的?{_FEW}位小数", words):
        return None  # the 两位小数 of 最大的两位小数 rounds nothing
    how, position = Rounding(), 0
    while position < len(words):
        if not (token := _TOKEN.match(words, position)):
            return None
        position, name = token.end(), token.lastgroup
        said = token[name] if name else ""
        if name in ("half", "up", "down"):
            how = how.joined(Rounding(name))
        elif name in ("omitted", "place", "round"):
            how = how.joined(
                Rounding(power=POWERS[said], scale=said * (name == "omitted" and said in "万亿"))
            )
        elif name in ("nth", "places", "whole", "step"):
            places = len(said) - 2 if name == "step" else int(numeral_value(said) or 0)
            how = how.joined(Rounding(places=places))
        elif name == "scale":
            how = how.joined(Rounding(scale=said))
    return how


def rounded(at: Context, value: Value, how: Rounding, asked: str = "") -> Reading:
    """`asked` is the answer's place, with any 万, 亿 or % after it."""
    suffix = next((sign for sign in "亿万%" if sign in asked), "")
    scale = how.scale or suffix or (value.written[-1:] if value.written[-1:] in MULTIPLIERS else "")
    if not scale and not at.is_traditional and how.power in (4, 8) and asked == "_":
        scale = "万" if how.power == 4 else "亿"
    shift = -2 if scale == "%" else POWERS[scale] if scale else 0
    power = how.power if how.places is None else shift - how.places
    if how.power is not None and how.power < 0 and scale:
        power = shift + how.power
    if power is None and suffix in MULTIPLIERS and (how.direction or not how.scale):
        power = shift
    if power is None and not how.scale:
        raise ValueError("no place is named")
    number = value.number if power is None else how.applied(value.number, power)
    shown = number / Fraction(10) ** shift
    written = (write_exact(shown) if power is None else write_decimal(shown, shift - power)) + scale
    result = Value(number, written, value.unit, is_strict=power is not None and power < shift, topic=value)
    start = value.printed if "/" not in value.printed else write_decimal(value.number, 4 - min(power or 0, 0))
    return Reading(result, (f"{start}{'＝' if number == value.number else '≈'}{written}",))


@phrase("clause", f"<how><it><how><:{_RESULT}><a>", r"<how><it><how><:≈|约是|=><a>\(<how>\)")
def _round(at: Context, *slots: Rounding | Value | str | Slot) -> Reading | None:
    how = Rounding()
    for each in slots:
        how = how.joined(each) if isinstance(each, Rounding) else how
    value, verb, slot = slots[1], slots[3], slots[4]
    assert isinstance(value, Value) and isinstance(verb, str) and isinstance(slot, Slot)
    # With no place named, 47560≈( )万 rounds to 万. A calculation is estimated instead.
    if how == Rounding() and (value.operands or not re.search("[约≈]", verb) or value.unit):
        return None
    if how.scale and how.places is None and how.power is None and re.search("[约≈]", verb):
        how = how._replace(direction=how.direction or "half")
    if how == Rounding() and "." in slot.words:
        how = Rounding(places=len(slot.words.partition(".")[2].rstrip("万亿")))
    if value.unit and (asked := [u for u in meanings(slot.words[1:]) if u.dimension == value.unit.dimension]):
        value = Value(value.size / asked[0].size, unit=asked[0])
    result, steps = rounded(at, value, how, slot.words)
    return settle(at, [(slot, result)], value, *steps)


@phrase("n", "<how><figure><how>[的](近似[数值]|概数|结果)")
def _rounded_number(at: Context, before: Rounding, value: Value, after: Rounding) -> Reading:
    return rounded(at, value, before.joined(after))


@phrase("n", "<:.+>取<figure><how>[的](近似[数值]|概数|结果)")
def _rounded_by(at: Context, method: str, value: Value, after: Rounding) -> Reading | None:
    return (before := at.sole("how", method)) and _rounded_number(at, before, value, after)


@phrase(
    "clause", "<n>先(把|将)?(两数|两个数|各数)?(各|分别|都)?<how>再(相[加减乘除]|计算|估算)(结果)?约?是<a>"
)
def _round_first(at: Context, value: Value, how: Rounding, slot: Slot) -> Reading | None:
    if not value.operands or any(each.operands for each in value.operands[::2] if isinstance(each, Value)):
        return None
    front, sign, back = value.operands
    (first, first_steps), (second, second_steps) = (rounded(at, each, how) for each in (front, back))
    result, steps = combine(first, sign, second)  # type: ignore[arg-type]
    return settle(at, [(slot, result)], None, *first_steps, *second_steps, *steps)


@phrase("is", "取(概数|近似[数值])后?会?<:是><figure>")
def _is_about(at: Context, verb: str, target: Value) -> Kind | None:
    return _rounds_to(at, Rounding(), "≈", target) if at.options else None


@phrase("is", f"<how><:{_RESULT}><figure>")
def _rounds_to(at: Context, how: Rounding, verb: str, target: Value) -> Kind | None:
    """The numbers that round to it. Its own last place says how far they were rounded."""
    if how == Rounding() and not re.search("[约≈]", verb):
        return None
    scale = target.written[-1:] if target.written[-1:] in MULTIPLIERS else ""
    places = len(target.written.removesuffix(scale).partition(".")[2])
    is_placeless = how.power is None and how.places is None and not scale and not places
    if is_placeless and at.options and target.is_whole and target.number:
        # Of 34900 and 36500, only one can be meant by 35000.
        how = how._replace(power=len(target.printed) - len(target.printed.rstrip("0")))
    elif is_placeless and not how.direction:
        return None
    if how.places not in (None, places):
        return None
    shift = POWERS[scale] if scale else 0
    power = how.power if how.power is not None else shift - (places if how.places is None else how.places)
    size = Fraction(10) ** power
    if target.number % size:
        return None
    below = {"up": size, "down": Fraction(0)}.get(how.direction, size / 2)
    return Kind(
        lambda each: how.applied(each.number, power) == target.number,
        target.number - below,
        target.number - below + size,
        Fraction(1) if power > 0 else None,
    )


@phrase("clause", "<how>一个<noun><how><:.+>")
def _rounded_unknown(at: Context, before: Rounding, kind: Kind, after: Rounding, rest: str) -> Said | None:
    found = re.fullmatch(f"(?P<verb>{_RESULT}|为|约为)(?P<target>.+)", rest)
    target = found and at.sole("figure", found["target"])
    near = _rounds_to(at, before.joined(after), found["verb"], target) if found and target else None
    return Said(subject=replace(kind & near, of=None)) if near else None
