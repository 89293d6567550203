"""A teacher's ways to write powers, remainders and common factors, turned into what the parser reads."""

import re

from solver.core.patterns import regex

_WHOLE = "[0-9]{1,20}"
_NUMBER = rf"(?<![0-9./]){_WHOLE}(?:\.{_WHOLE})?"
_BRACKETED = r"\([^()]{1,80}\)"
_SEVERAL = rf"(?<![0-9./]){_WHOLE}(?: ?[和与及跟、,] ?{_WHOLE}){{1,9}}"
GREATEST_DIVISOR = "最大的?公[因约][数子]"
LEAST_MULTIPLE = "最小的?公倍数"

_COMMON = regex(
    rf"(?P<numbers>{_SEVERAL}) ?(?:这?[两二三四]个?数)?的(?:(?P<gcd>{GREATEST_DIVISOR})|{LEAST_MULTIPLE})"
)
# (1,200) is twelve hundred.
_LISTED = regex(
    rf"(?<![a-z])(?!\([0-9]{{1,3}}(?:,[0-9]{{3}})+\))"
    rf"(?:\((?P<gcd>{_WHOLE}(?: ?, ?{_WHOLE})+)\)|\[(?P<lcm>{_WHOLE}(?: ?, ?{_WHOLE})+)\])"
)
_OPERAND = f"(?:{_NUMBER}|{_BRACKETED})"
# Only where nothing comes before it: 3×26÷4的余数 is not 3 times a remainder.
_REMAINDER = regex(
    rf"(?<![^(\[,;\n])({_OPERAND}) ?(?:(?:÷|/|除以) ?({_OPERAND}) ?(?:所得)?的余数|mod ?({_OPERAND}))"
)
_ROUNDED = regex(
    r"\((?P<division>(?:[^(),]|\([^()]{1,80}\)){1,80}), ?"
    r"(?:(?P<up>进一法?|无条件进[位入]法?)|去尾法?|无条件舍去法?)\)"
)
_SIGNS = {"⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")", "的平方": "^2", "的立方": "^3"}


def spell_as_calls(folded: str) -> str:
    """`12和18的最大公因数` and `(12, 18)` become `gcd(12,18)`; `26÷4的余数` becomes `mod(26,4)`."""
    text = _COMMON.sub(lambda found: _call("gcd" if found["gcd"] else "lcm", found["numbers"]), folded)
    text = _LISTED.sub(lambda found: _call("gcd" if found["gcd"] else "lcm", found[0]), text)
    text = _REMAINDER.sub(lambda found: f"mod({found[1]},{found[2] or found[3]})", text)
    text = _ROUNDED.sub(lambda found: f"{'ceil' if found['up'] else 'floor'}({found['division']})", text)
    for sign, spelling in _SIGNS.items():
        text = text.replace(sign, spelling)
    return text


def _call(name: str, numbers: str) -> str:
    return f"{name}({','.join(re.findall(_WHOLE, numbers))})"
