"""Plain arithmetic, which is worked out exactly and needs no model."""

import re

from solver.core.expression import Expression, Operation
from solver.core.messages import Message, SuanshuError
from solver.core.parser import MAX_LENGTH, parse
from solver.core.patterns import regex
from solver.language.calls import GREATEST_DIVISOR, LEAST_MULTIPLE, spell_as_calls
from solver.language.folding import HAN, either, fold, visible
from solver.language.latex import without_latex
from solver.language.lexicon import BLANK, DOTS, HOW_MANY, THOUSANDS_COMMA
from solver.language.script import has_chinese
from solver.language.sentences import is_arithmetic

_METHOD = either("用?[竖直横脱]式 列[竖直]式 递等式 用?简便(?:方法|算法)? 列式 四则 混合 用?短除法")
_VERB = either(
    "估算 估一估 计算 运算 口算 心算 笔算 简算 巧算 速算 算一算 算算看 算出 直接写出?得数 求值 求出? [找写]出"
)
_LEAD_IN = regex(rf"^(?:请你?)?(?:{_METHOD}{{0,2}}{_VERB}(?:下[面列]各?[题式]|题)?[ :,.。、]*){{1,3}}")
_NOTE_WORD = either(
    "保留 精确 取 四舍五入 无条件 进一法 去尾法 小数点 验算 简便 简算 竖式 直式 表示 最简 约分 化成 商 余数"
)
_NOTE = regex(rf"\((?=[^()]{{0,30}}{_NOTE_WORD}){HAN}[^()]{{0,30}}\)|\(π ?[取=≈] ?3\.14\)")
_UNKNOWN = rf"(?:{BLANK}|\?|{HOW_MANY})"
_RESULT = "的(?:结果|得数|值|和|差|积|商)"
_EQUALS = either(f"= ≈ (?:{_RESULT})?(?:等于|是|得|为) {_RESULT}")
_REMAINDER = rf"(?:(?:{DOTS}|,? ?余) ?{_UNKNOWN}?)"
_ENDING = regex(rf"(?:{_EQUALS} ?{_UNKNOWN}? ?{_REMAINDER}?)?[ ?.。,;]{{0,4}}$")

_SPELLINGS = {"乘以": "×", "乘": "×", "除以": "÷", "加上": "+", "加": "+", "减去": "-", "减": "-"}
_SIGN_IN_WORDS = regex("[加减乘除]")
_DATE = regex(r"(?:19|20)\d\d([-/])\d\d?\1\d\d?")
_THOUSANDS = regex(THOUSANDS_COMMA)
_LISTS_NUMBERS = regex("gcd|lcm|mod")
_IMPLIED_TIMES = regex(r"(?<=\d)(?=π)|(?<=\))(?=\()")
# Beside a sign, x is the unknown; between two numbers it is a typed ×.
_LETTER_X = regex(r"(?<![\d)\] ])[xX]|^[xX]|[xX](?! ?[\d(\[])")
_EXCESSES = ("arithmetic.too_long", "arithmetic.too_large", "arithmetic.power")
_COMMON = f"{GREATEST_DIVISOR}|{LEAST_MULTIPLE}"
_BOTH_COMMON = regex(
    rf"的({_COMMON})(?:[是为]{_UNKNOWN})?(?:[和与及、]|[,?;。] ?(?:它们的)?)({_COMMON})(?:分别|各)?"
)


def read_sums(body: str) -> list[Expression]:
    """As `read_sum`, with one expression for each value of 求12和18的最大公因数和最小公倍数."""
    text = " ".join(fold(visible(body)).split())
    if len(text) > 2 * MAX_LENGTH:
        return []
    texts = [_BOTH_COMMON.sub(rf"的\{which}", text) for which in (1, 2)]
    found = [_read(each) for each in dict.fromkeys(texts)]
    return [] if None in found else list(filter(None, found))


def read_sum(body: str) -> Expression | None:
    """The expression that `body` asks to have worked out, or None where it is anything else.

    The tree may divide by zero.
    """
    return next(iter(read_sums(body)), None)


def excess_in_sum(body: str) -> Message | None:
    """Why a sum is not worked out, where that is only its size."""
    text = _bare_sum(" ".join(fold(visible(body)).split()))
    try:
        if is_arithmetic(text.replace("^", "×")):
            parse(text, fractions=True)
    except SuanshuError as error:
        return error.message if error.message.key in _EXCESSES else None
    return None


def _read(body: str) -> Expression | None:
    text = _bare_sum(body)
    return _operation(text, fractions=True) or _lone_division(text, body)


def _bare_sum(body: str) -> str:
    """In the parser's signs. Empty for what only looks like a sum."""
    text = _NOTE.sub("", without_latex(body)).strip()
    text = _ENDING.sub("", _LEAD_IN.sub("", text), count=1).strip()
    # (3,4) with nothing to work out is a place on a grid.
    if "=" in body or "的" in text:
        text = spell_as_calls(text)
    # `3加5乘2` is read from left to right by some teachers and with × first by others.
    if len(_SIGN_IN_WORDS.findall(text)) > 1 or _LETTER_X.search(text) or _DATE.fullmatch(text):
        return ""
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)
    return _IMPLIED_TIMES.sub("×", text if _LISTS_NUMBERS.search(text) else _THOUSANDS.sub("", text))


def _operation(text: str, *, fractions: bool) -> Operation | None:
    if has_chinese(text.replace("又", "")):  # Every story comes this way.
        return None
    try:
        expression = parse(text, fractions=fractions)
    except SuanshuError:
        return None
    return expression if isinstance(expression, Operation) else None


def _lone_division(text: str, body: str) -> Operation | None:
    """`36/4=` is a division typed with a slash, though `3/4` alone is only a number."""
    return _operation(text, fractions=False) if "=" in body and re.fullmatch(r"\d+/\d+", text) else None
