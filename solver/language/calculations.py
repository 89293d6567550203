"""Working as people write it: its steps, and whether each is true."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.parser import parse
from solver.core.patterns import regex
from solver.language.lexicon import DOTS, THOUSANDS_COMMA
from solver.language.script import fold
from solver.language.units import COUNT, meanings, unit_at

REMAINDER_SIGN = regex(rf"{DOTS}|。{{3,}}|余")
LETTER = regex("(?<![a-z])[a-z](?![a-z]{2})|(?<=[a-z])(?<![a-z]{2})[a-z](?![a-z])")
"""One of the letters of `4ab`, but not of `gcd`."""

_BREAK = regex(
    r"[;、\n]|(?<!。)。(?!。)"
    r"|,(?![^()\[\]]*[)\]])(?:(?<![0-9],)|(?![0-9]{3}(?![0-9.]))|(?=[0-9]{3} *[-+×÷*/][^=,]*=))"
)
_RESULT_THEN_STEP = regex(r"= *[0-9./%]+(?:\([^()0-9]+\))?( +)(?=[0-9(\[a-z][^=]*=)")
_RELATION = regex("([=≈<>])")
_LEAD_IN = regex(r"^.*[^0-9\s)a-z] ?:")
THOUSANDS = regex(rf"{THOUSANDS_COMMA}(?![^()]*\))")
_NUMBER = regex(r"[0-9]+(?:\.[0-9]+)?")
_TRAILING_OFF = regex(rf"([0-9]\.[0-9]{{0,9}}?)([0-9]{{1,18}}?)\2+([0-9]{{0,17}}){DOTS}(?![…⋯.·]| ?[0-9])")
_CLOCK = regex(r"([0-9]{1,2}):([0-5][0-9])(?![0-9])")
_UNIT_IN_BRACKETS = regex(r"\(([^()0-9]{1,12})\)\s*$")
_TYPED_TIMES = regex(r"(?<=[0-9)])\s*x\s*(?=[0-9(])")
_IMPLIED_TIMES = regex(r"(?<=[0-9)²³π])\s*(?=[(π])|(?<=\))(?=[0-9])")
_AMONG_WORDS = regex(
    r"(?<![^\s,;:。\u3400-\u9fff])(?<![-+×÷*/又余0-9] )(?<![又余])([0-9(][0-9.()]*(?:[-+×÷*][0-9.()]+)+)"
    r"=([0-9]++(?:\.[0-9]+)?+)(?![\u3400-\u9fff]{1,3}[0-9]+(?![0-9]*[-+×÷*])|[万亿千百折成余])(?=[\u3400-\u9fff]|\s+[\u3400-\u9fff]|$)"
)
_TESTS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    # An estimate may be far out, and a count may be rounded either way.
    "≈": lambda exact, rough: abs(exact - rough) < max(Fraction(1), abs(exact) / 3),
}


def with_dots(text: str) -> str:
    """`0.4545…` as textbooks shorten it, with a dot over the first and the last digit that recur."""

    def dotted(found: re.Match[str]) -> str:
        start, cycle, rest = found.groups()
        marked = cycle[0] + "\u0307" + (cycle[1:] + "\u0307" if cycle[1:] else "")
        return start + marked if cycle.startswith(rest) else found[0]

    return _TRAILING_OFF.sub(dotted, text)


def split_steps(working: str) -> list[str]:
    """Each in its own characters. Punctuation sets them apart, or the space in `…=36 50-36=…`."""
    # A full-width comma marks no thousands, but inside brackets it ends nothing either.
    folded = fold(re.sub(r"，(?![^()（）\[\]]*[)）\]])", ";", working))
    cuts = [match.span() for match in _BREAK.finditer(folded)]
    cuts += [match.span(1) for match in _RESULT_THEN_STEP.finditer(folded)]
    edges = [(0, 0), *sorted(cuts), (len(working), 0)]
    pieces = (working[start:end].strip() for (_, start), (end, _) in pairwise(edges))
    return list(filter(None, pieces))


def result_of(step: str) -> str:
    """What follows the last ＝ or ≈; empty where there is none."""
    sign = max(map(fold(step).rfind, "=≈"))
    return step[sign + 1 :].strip() if sign >= 0 and re.search("[0-9]|[a-z]", fold(step)) else ""


def false_steps(steps: Sequence[str]) -> Iterator[str]:
    """Those that can be computed and don't hold. A letter has the value that a step such as x＝3 gives it."""
    stated = (re.fullmatch(r"(?:.*:)?\s*([a-z])\s*=([^=]+)", fold(step)) for step in steps)
    letters = {each[1]: value for each in stated if each and (value := value_of(each[2])) is not None}
    last_side = ""
    for step in steps:
        plain = _LEAD_IN.sub("", fold(step)).strip()
        pieces = _RELATION.split(last_side + plain if plain.startswith(("=", "≈")) else plain)
        last_side = pieces[-1]
        relations = zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False)
        if any(_holds(*relation, letters) is False for relation in relations):
            yield step


def has_false_sum(written: str) -> bool:
    """Whether a sum among words seems false: 先算3×12＝35再…. The words may yet make it true."""
    sums = ((value_of(found[1]), value_of(found[2])) for found in _AMONG_WORDS.finditer(fold(written)))
    return any(None not in sides and sides[0] != sides[1] for sides in sums)


def value_of(written: str, letters: Mapping[str, Fraction] = {}) -> Fraction | None:
    """Of folded arithmetic, with these values for its letters. None where it is anything else."""
    text = THOUSANDS.sub("", written if "x" in letters else _TYPED_TIMES.sub("×", written))
    text = LETTER.sub(lambda found: f"({letters[found[0]]})" if found[0] in letters else "#", text)
    front, colon, back = text.partition(":")
    text = f"({front})÷({back})" if colon else text
    # The 1 of 1(1/2) is no factor, but a letter's value in brackets is.
    text = _IMPLIED_TIMES.sub("×", text) if letters or "/" not in text else text
    try:
        return parse(text, fractions=True).value
    except (SuanshuError, ZeroDivisionError):
        return None


def _holds(front: str, relation: str, back: str, letters: Mapping[str, Fraction]) -> bool | None:
    """Units may be labels (3元×12＝36元) or sizes (3米＝300厘米), so one true reading is enough."""
    if len(parts := REMAINDER_SIGN.split(back)) == 2:
        return _leaves_remainder(front, *parts)
    verdicts = [
        _TESTS[relation](first, second)
        for read in (_without_units, _in_base_units)
        if (first := value_of(read(front), letters)) is not None
        and (second := value_of(read(back), letters)) is not None
    ]
    return any(verdicts) if verdicts else None


def _leaves_remainder(division: str, quotient: str, remainder: str) -> bool | None:
    dividend, _, divisor = division.replace("/", "÷").rpartition("÷")
    whole, each, groups, left = (
        value_of(_without_units(part)) for part in (dividend, divisor, quotient, remainder)
    )
    if whole is None or not each or groups is None or left is None:
        return None
    return whole // each == groups and whole % each == left


def _amounts(side: str) -> Iterator[tuple[str, str, str]]:
    """What comes before each number, the number and its unit; last, the rest."""
    label = _UNIT_IN_BRACKETS.search(side)
    if label and meanings(label[1]):
        side = side[: label.start()].rstrip() + label[1]
    position = 0
    while number := _NUMBER.search(side, position):
        unit = unit_at(side, number.end())
        # The t of 65t may be a letter.
        unit = "" if LETTER.fullmatch(unit) else unit
        yield side[position : number.start()], number[0], unit
        position = number.end() + len(unit)
    yield side[position:], "", ""


def _without_units(side: str) -> str:
    # Nothing is left to parse between the 14 and the 30 of 14时30分.
    return "".join(before + number + " " * bool(unit) for before, number, unit in _amounts(side))


def _in_base_units(side: str) -> str:
    """`1小时45分` becomes one bracket of seconds."""
    text = ""
    for before, number, unit in _amounts(_CLOCK.sub(r"\1时\2分钟", side)):
        measures = sorted(
            (each for each in meanings(unit) if each.dimension != COUNT or each.size > 1),
            key=lambda each: each.dimension != ("money" if re.search("[元角]", side) else "time"),
        )
        if not measures:
            text += before + number
        elif text.endswith(")") and not before:
            text = f"{text[:-1]}+{number}×{write_exact(measures[0].size)})"
        else:
            text += f"{before}({number}×{write_exact(measures[0].size)})"
    return text
