"""乘法口诀: completing a line of it, the line that a sum uses, and how that sum is read."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_NINE
from solver.solving.rules.blanks import context_of
from solver.solving.rules.options import choose
from solver.solving.rules.phrases.claims import in_script
from solver.solving.rules.phrases.discourse import Outcome
from solver.solving.rules.phrases.writing import read_aloud
from solver.solving.rules.rule import Finding, Query, found

_SUM = r"(?<![-+×÷0-9./])([0-9]{1,2})([×÷])([1-9])(?![-+×÷0-9./])"
_LINE = f"[{ONE_TO_NINE}_]{{2}}[得十{ONE_TO_NINE}_]{{1,3}}"
_GAPPED = regex(f"(?:[^_]*口诀[^_]*?[。:])?({_LINE}(?:[;,]{_LINE})*)")
_READ = regex(rf"(?:算式)?(?:{_SUM}(=[0-9]+)?,?)?读作:?_")
_USED = regex(rf"(?:计算)?(?:{_SUM}(?:=[0-9]+)?时?,?)?[要应所]?(?:用到?|想)?的?(?:乘法)?口诀[是:]*_")
_SHARED = regex(rf"(?:下[面列]算式中?,?)?[和与]{_SUM}[使所]?用的?同一句(?:乘法)?口诀(?:计算)?的?(?:算式)?是_")


def _line(first: int, second: int) -> str:
    low, high = sorted((first, second))
    product = "一" * (low * high == 10) + read_aloud(str(low * high))
    return ONE_TO_NINE[low - 1] + ONE_TO_NINE[high - 1] + "得" * (low * high < 10) + product


def _line_for(front: str, sign: str, back: str) -> str | None:
    other, rest = (int(front), 0) if sign == "×" else divmod(int(front), int(back))
    return _line(other, int(back)) if 0 < other < 10 and not rest else None


def solve(query: Query) -> Finding | None:
    if gapped := _GAPPED.fullmatch(query.text):
        lines = [_completed(each) for each in re.split("[;,]", gapped[1])]
        return Finding.joined(list(filter(None, lines))) if all(lines) else None
    if read := _READ.fullmatch(query.text):
        return _read_out(query, read if read[1] else re.fullmatch(f"{_SUM}(=[0-9_]+),", query.before))
    if (shared := _SHARED.fullmatch(query.text)) and (line := _line_for(*shared.groups())):
        sums = [re.fullmatch(_SUM, query.about(option.text).text) for option in query.item.choices]
        return choose(
            query, [Outcome(is_true=bool(each and _line_for(*each.groups()) == line)) for each in sums]
        )
    if not (used := _USED.fullmatch(query.text)):
        return None
    named = [used.groups()] if used[1] else re.findall(_SUM, query.before)
    line = _line_for(*named[0]) if len(named) == 1 else None
    return found([Answer(kind="text", value=line)]) if line else None


def _read_out(query: Query, written: re.Match[str] | None) -> Finding | None:
    if written is None:
        return None
    front, sign, back, result = written.groups()
    value = Fraction(front) * Fraction(back) ** (1 if sign == "×" else -1)
    if value.denominator > 1 or result not in (None, "=_", f"={value}"):
        return None
    verb = "乘" if sign == "×" and not query.is_traditional else "乘以" if sign == "×" else "除以"
    words = f"{front}{verb}{back}" + f"等于{value}" * bool(result)
    return found([Answer(kind="text", value=in_script(context_of(query), words))])


def _completed(gapped: str) -> Finding | None:
    pattern = gapped[:2].replace("_", "(.)") + gapped[2:].replace("_", "(.+)")
    lines = (_line(low, high) for low in range(1, 10) for high in range(low, 10))
    fitting = [match for line in lines if (match := re.fullmatch(pattern, line))]
    if len(fitting) != 1 or "_" not in gapped:
        return None
    return found([Answer(kind="text", value=words) for words in fitting[0].groups()], fitting[0][0])
