"""The four parts of a division with a remainder: `_÷6=50…3`, `□÷8=12……△,△最大是_,这时□是_`."""

import re
from fractions import Fraction
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.language.terms import SHAPES
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.statements import REMAINDER
from solver.solving.rules.unknowns import OPEN

_ROLES = {"被除数": 0, "这个数": 0, "某数": 0, "除数": 1, "商": 2, "余数": 3}
_PART = rf"([0-9]{{1,9}}|[_a-z{SHAPES}])"
_DIVISION = regex(rf"在?(?:除法)?(?:算式)?{_PART}÷{_PART}={_PART}{REMAINDER}{_PART}[中里]?")
_IN_WORDS = regex(r"(?:(?:一个数|某数)|([0-9]{1,9}))(?:除以|÷)([0-9]{1,9}|一个数)的?")
_SETTING = regex("在?(?:一[个道])?(?:有余数的?)?除法(?:算式)?[中里]|(?:如果)?有余数")
_CLAUSE = regex(
    rf"(?P<then>这时|此时|那么|则|当|如果|若)?(?P<name>{'|'.join(_ROLES)}|[_a-z{SHAPES}])?[里中内]?"
    rf"(?P<extreme>最[大小])?(?:(?P<all>可能)|可以|能|应该?)?(?:[是为填=]|等于)?(?P<value>[0-9]{{1,9}}|{OPEN}|时)时?"
)
_LARGEST_DIVISOR = 300
_LARGEST_DIVIDEND = 20_000


class _Ask(NamedTuple):
    role: int
    extreme: str = ""
    is_answered: bool = True
    """Not so in 当余数最大时."""
    wants_all: bool = False


def solve(query: Query) -> Finding | None:
    text = re.sub("(?<=[甲乙丙])数", "", query.text).replace("口", "□")
    if not re.search(REMAINDER, text):
        return None
    known: dict[int, int] = {}
    names, asks, role = dict(_ROLES), [], None
    shapes: list[_Ask] = []
    if division := _DIVISION.match(text):
        parts = division.groups()
        known = {role: int(part) for role, part in enumerate(parts) if part.isdecimal()}
        shapes = [_Ask(role) for role in range(4) if role not in known]
        names |= {part: role for role, part in enumerate(parts) if parts.count(part) == 1}
        if any(parts.count(part) > 1 and part not in "_□" and not part.isdecimal() for part in parts):
            return None
        text = text[division.end() :]
    text = _IN_WORDS.sub(lambda each: _as_roles(*each.groups()), text)
    for clause in filter(None, re.split("[,;。?]|(?<=[大小]时)(?=[被除商余□])", text)):
        if _SETTING.fullmatch(clause):
            continue
        said = _CLAUSE.fullmatch(re.sub("^余(?!数)", "余数", clause))
        role = (names.get(said["name"]) if said["name"] else role) if said else None
        if said is None or role is None:
            return None
        if not said["value"].isdecimal():
            asks.append(_Ask(role, said["extreme"] or "", said["value"] != "时", bool(said["all"])))
        elif asks or said["extreme"] or known.setdefault(role, int(said["value"])) != int(said["value"]):
            return None
    return _answer(query, _divisions(known), asks or shapes, known)


def _as_roles(dividend: str | None, divisor: str) -> str:
    """In 47除以一个数, 这个数 would be the divisor: that is left to the model."""
    return f"{f'被除数是{dividend},' if dividend else ''}除数是{divisor},"


def _divisions(known: dict[int, int]) -> list[tuple[int, int, int, int]]:
    """All that fit. Where they are endless, those with a small divisor and a quotient of 1 or 2."""
    dividend, divisor, quotient, remainder = map(known.get, range(4))
    if dividend is not None and divisor:
        fitting = [(dividend, divisor, *divmod(dividend, divisor))]
    elif dividend is not None:
        divisors = range(1, dividend + 1) if dividend <= _LARGEST_DIVIDEND and divisor is None else ()
        fitting = [(dividend, each, *divmod(dividend, each)) for each in divisors]
        fitting = [each for each in fitting if each[3] or remainder == 0]
    elif remainder is None and (divisor is None or divisor > _LARGEST_DIVIDEND):
        fitting = []
    else:
        fitting = [
            (each * times + left, each, times, left)
            for each in (range(1, _LARGEST_DIVISOR + (remainder or 0)) if divisor is None else [divisor])
            for times in ((1, 2) if quotient is None else [quotient])
            for left in (range(1, each) if remainder is None else [remainder])
            if left < each
        ]
    return [each for each in fitting if all(each[role] == number for role, number in known.items())]


def _answer(
    query: Query, divisions: list[tuple[int, int, int, int]], asks: list[_Ask], known: dict[int, int]
) -> Finding | None:
    answers: list[Answer] = []
    lines, chosen = [], divisions
    for ask in asks:
        # An unknown quotient leaves the dividend open, and an unknown divisor all but the smallest.
        is_open = 0 not in known and (
            (2 not in known and ask.role in (0, 2))
            or (1 not in known and ask.extreme != "最小" and not answers)
        )
        if not divisions or is_open or (0 not in known and 1 not in known and ask.extreme == "最大"):
            return None
        if ask.extreme:
            best = (max if ask.extreme == "最大" else min)(each[ask.role] for each in divisions)
            chosen = [each for each in divisions if each[ask.role] == best]
        values = sorted({each[ask.role] for each in chosen})
        if ask.wants_all and len(values) in range(2, 10):
            answers.append(Answer(kind="text", value="、".join(map(str, values))))
        elif len(values) > 1:
            return None
        elif ask.is_answered:
            answers.append(Answer(value=Fraction(values[0])))
        if len(chosen) == 1:
            lines += _lines(chosen[0], known)
    note = [query.say("rules.remainder_is_smaller")] * any(ask.extreme or ask.wants_all for ask in asks)
    return found(answers, *note, *dict.fromkeys(lines)) if answers else None


def _lines(division: tuple[int, int, int, int], known: dict[int, int]) -> list[str]:
    dividend, divisor, quotient, remainder = division
    if 0 not in known:
        return [f"{quotient}×{divisor}＋{remainder}＝{dividend}"]
    if 1 not in known and quotient:
        return [f"({dividend}－{remainder})÷{quotient}＝{divisor}"]
    return [f"{dividend}÷{divisor}＝{quotient}……{remainder}"]
