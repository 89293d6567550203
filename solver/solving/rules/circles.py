"""Half and quarter circles, the largest circle that a sheet of paper holds, and a folded circle."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.quantities.numerals import numeral_value
from solver.solving.rules.phrases.discourse import spelt
from solver.solving.rules.rule import Finding, Query, found

_LENGTH = r"[是为]?([0-9]+(?:\.[0-9]+)?)(毫米|厘米|分米|米|公分|公尺|[mcd]?m)"
_SHEET = "(?:形?[卡彩白]?纸[片板张]?|形?[铁木钢][板皮片])?"
_PART = "(?P<part>半圆|(?:1/4|四分之一)个?圆|圆)形?"
_SCENE = "(?:[^0-9_,。半圆]{2,12}[中时里],)?"
_CUT = regex(
    rf"{_SCENE}[在从用把]?(?:一[个张块])?(?:边长{_LENGTH}的正方形|长{_LENGTH}[,、]?宽{_LENGTH}的长方形){_SHEET}"
    rf"[上中里内]?面?,?[剪画裁截][下出成]?一个(?:面积)?最大的{_PART}"
)
_GIVEN = regex(
    rf"(?:一[个块张])?(?:{_PART}{_SHEET}的)?(?P<line>[半直])径{_LENGTH}"
    rf"(?:的{_PART.replace('part', 'after')}{_SHEET})?"
)
_ASK = regex(
    r"[,。]?(?:那么)?(?:它|这个(?P<part>半圆|圆|扇形)形?|(?P<bare>半圆|圆))?的?(?P<what>半径|直径|周长|面积)大?约?[是为]?_"
    r"(?P<unit>[^,。]*)"
)
_PI = regex(r"[,。]?\((?:π|圆周率)[取=≈为用以]值?([0-9]+(?:\.[0-9]+)?)(?:计算)?\)")
_FOLDED = regex(
    rf"(?:[^0-9_,。折]{{2,14}},)?[把将]?一[张个]圆形?[^0-9_,。半]{{0,3}}?(?:连续)?对折(?P<times>[1-6{COUNTS_TO_TEN}])次后?,?"
    "(?:所?得到?的)?(?:扇形|图形|角)?的?(?:圆心角)?(?<=角)(?:的度数)?[是为]_[度°]?"
)


def solve(query: Query) -> Finding | None:
    text = spelt(query.text).replace("￼", "")
    if "圆" not in text:
        return None
    pi = next(iter(_PI.findall(text) or _PI.findall(query.context)), "3.14")
    text = _PI.sub("", text).rstrip("。?")
    if "π" in query.context and not _PI.search(query.context + query.text):
        return None
    if not (circle := _circle(text)):
        return None
    share, radius, unit, rest = circle
    r, d, cut = write_exact(radius), write_exact(2 * radius), f"÷{1 / share}"
    sums = {
        "半径": (radius, ""),
        "直径": (2 * radius, f"{r}×2"),
        "周长": (Fraction(pi) * 2 * radius * share + 2 * radius * (share < 1), f"{pi}×{d}"),
        "面积": (Fraction(pi) * radius**2 * share, f"{pi}×{r}²"),
    }
    tails = {"周长": f"{cut}＋{d}", "面积": cut} if share < 1 else {}
    answers, steps = [], []
    while ask := _ASK.match(rest):
        units = (f"平方{unit}", f"{unit}²", f"{unit}2") if ask["what"] == "面积" else (unit,)
        if ask["unit"] not in units or ("圆" in (ask["part"], ask["bare"]) and share < 1):
            return None
        amount, line = sums[ask["what"]]
        answers.append(Answer(value=amount, unit=query.own(ask["unit"])))
        steps += [f"{line}{tails.get(ask['what'], '')}＝{write_exact(amount)}"] * bool(line)
        rest = rest[ask.end() :]
    return found(answers, *steps) if answers and not rest else None


def _circle(text: str) -> tuple[Fraction, Fraction, str, str] | None:
    """How much of a circle it is, its radius and unit, and the words that follow."""
    if cut := _CUT.match(text):
        share = _share(cut["part"])
        sides = sorted(Fraction(each) for each in cut.groups()[:6:2] if each)
        units = set(filter(None, cut.groups()[1:6:2]))
        # At school a half circle lies along the longer side.
        radius = {1: sides[0] / 2, 2: min(sides[0], sides[-1] / 2), 4: sides[0]}[share.denominator]
        return (share, radius, units.pop(), text[cut.end() :]) if len(units) == 1 else None
    if (given := _GIVEN.match(text)) and (part := given["part"] or given["after"]):
        radius = Fraction(given[3]) / (2 if given["line"] == "直" else 1)
        return _share(part), radius, given[4], text[given.end() :]
    return None


def _share(part: str) -> Fraction:
    return Fraction(1, {"圆": 1, "半圆": 2}.get(part, 4))


def folded(query: Query) -> Finding | None:
    if "对折" not in query.text or not (asked := _FOLDED.fullmatch(spelt(query.text))):
        return None
    times = int(asked["times"] if re.match("[0-9]", asked["times"]) else numeral_value(asked["times"]) or 0)
    angle = Fraction(360, 2**times)
    unit = "度" if "度" in query.text[-2:] else "°"
    return found([Answer(value=angle, unit=unit)], f"360°{'÷2' * times}＝{write_exact(angle)}°")
