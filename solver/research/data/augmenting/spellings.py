"""The same problem with its numbers and its question spelt as teachers also spell them."""

import re
from fractions import Fraction
from random import Random

from solver.core.expression import Expression
from solver.core.problem import Problem, Quantity
from solver.language.lexicon import COUNTS_TO_TEN, HOW_MANY, ZERO_TO_NINE
from solver.language.quantities.numerals import chinese_numeral
from solver.language.script import is_traditional
from solver.research.data.augmenting.clauses import Variant, plain_question, unbound

_ENDING = re.compile(r"[。．.？?\s]*$")
_LAST_ASK = re.compile(f"(?<!百分之)(?<!分之){HOW_MANY}(?=[^，,。．？?几]{{0,5}}$)(?!分之)")
_SUMS = re.compile(r"[*+^:：=×÷]|\d-\d|\d/\(|\)/\d")
# Math23K turned 打八折 into 打0.8.
_LOST_DISCOUNT = re.compile(r"(?<=打)0\.[1-9][1-9]?(?![\d折%])|(?<=[按以])0\.[1-9][1-9]?(?=出售|销售|优惠)")


def respell(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    text = problem.text
    if is_traditional(text):
        return None
    chance = rng.choice((0.3, 0.6, 1.0))
    if not _SUMS.search(plain_question(_ENDING.sub("", text))):
        for quantity in reversed(problem.quantities):
            start, end = quantity.start, quantity.end
            if text[start - 1 : start] == "(" and text[end : end + 1] == ")" and quantity.kind == "fraction":
                start, end = start - 1, end + 1
            if (words := _in_words(quantity, text, start, end)) and rng.random() < chance:
                text = text[:start] + words + text[end:]
    text = _LOST_DISCOUNT.sub(lambda found: "".join(ZERO_TO_NINE[int(d)] for d in found[0][2:]) + "折", text)
    text = _respell_question(text, equation.value, rng)
    is_new = _ENDING.sub("", text) != _ENDING.sub("", problem.text)
    return Variant(text, unbound(equation)) if is_new else None


def _in_words(quantity: Quantity, text: str, start: int, end: int) -> str:
    written, value = text[start:end].strip("()"), quantity.value
    if re.search(rf"[\d{COUNTS_TO_TEN}百千万几第(（]$", text[:start]) or re.match(
        r"[\d万亿百a-zA-Z(（)）]", text[end:]
    ):
        return ""
    if quantity.kind == "percent" and re.fullmatch(r"[1-9]\d?%", written):
        return "百分之" + chinese_numeral(int(written[:-1]))
    if quantity.kind == "fraction" and re.fullmatch(r"[1-9]\d?/[1-9]\d?", written) and not quantity.unit:
        top, bottom = map(int, written.split("/"))
        return f"{chinese_numeral(bottom)}分之{chinese_numeral(top)}"
    if quantity.kind == "discount" and re.fullmatch(r"[1-9]\.?[1-9]?折", written):
        return "".join(ZERO_TO_NINE[int(digit)] for digit in written if digit.isdigit()) + "折"
    is_counted = (
        quantity.kind == "digits" and written.isdecimal() and (quantity.unit or text[end:].startswith("倍"))
    )
    # 一个 is as often an article, and 三千克 could be 3000 克.
    if is_counted and value > 1 and (value < 100 or (value < 10_000 and value % 100 == 0)):
        return "" if text[end:].startswith("千") else "两" if value == 2 else chinese_numeral(int(value))
    return ""


def _respell_question(text: str, answer: Fraction, rng: Random) -> str:
    body = plain_question(_ENDING.sub("", text))
    if body.endswith("((())/(()))"):
        return body.removesuffix("((())/(()))").removesuffix("=") + "几分之几？"
    ask = _LAST_ASK.search(body)
    if ask is None or len(re.findall(HOW_MANY, body)) > 1:
        return text
    before, after = body[: ask.start()], body[ask.end() :]
    draw = rng.random()
    if draw < 0.3 and not re.search("[问求算呢吗]|知道", body) and not after.startswith("钱"):
        return f"{before}{rng.choice(('（ ）', '（　　）', '( )', '____'))}{after}。"
    if draw < 0.6 and after and not after.startswith(("钱", "时间", "路", "面积")):
        can_count = answer < 100 or rng.random() < 0.4  # Taiwan asks 几 of any size.
        is_unit = re.match("[个只本元人天米千克吨棵页张支辆名箱块岁倍条次件台朵盒袋分小厘公平立升]", after)
        if is_unit:
            return f"{before}{'几' if ask[0] == '多少' and can_count else '多少'}{after}？"
    return body + "？"
