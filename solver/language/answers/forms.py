"""The form that an item asks its answer to have: 0.5 is 1/2, but not where it says 用分数表示."""

import re
from collections.abc import Sequence
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.language.answers.reading import in_like_multiples
from solver.language.lexicon import BLANK, FRACTION_BLANK, HOW_MANY
from solver.language.script import fold
from solver.language.units import convertible_pair

_AS = "(?:[成用填为是的]|写出)"
_FRACTION = r"-?(?:[0-9]+[又 ])?[0-9]+/[0-9]+|.*[^百]分之.+"
_DEMANDS = {
    f"百分之(?:{HOW_MANY})|{_AS}百分[数率比]": ".*%|百分之.+",
    f"几分之|{_AS}(?:最简)?分数|[约通]分|{FRACTION_BLANK}": _FRACTION,
    "带分数": r"[0-9]+[又 ][0-9]+/[0-9]+|.+又.+分之.+",
    "假分数": "[0-9]+/[0-9]+|[^又]+分之.+",
    f"{_AS}小数|位小数": r"-?[0-9]+\.[0-9]+",
    "写作|阿拉伯数字": "[0-9][0-9.,/%又 ]*[万亿]?",
    "读作|[国汉]字": "[^0-9]+",
    '[万亿][”"」]?[作为]单位': ".*[万亿]",
}
"""The words that ask for a form, and that form."""
_LOWEST_TERMS = regex("最简|约分|化简")
_ROUNDED = regex("保留|精确到|四舍五入|小数点?[以后]*第")
_TERMS = regex("([0-9]+)/([0-9]*[1-9][0-9]*)$")
_OPERATOR = regex(r"(?<=[0-9a-z)²³])[-+÷]")


def keeps_form(ours: Sequence[Answer], theirs: Sequence[Answer], item: Item) -> bool | None:
    """Of answers that have the same values. None where teachers would differ."""
    if any(each.choice for each in ours):
        return True
    wording = fold("。".join([*item.instructions, item.section or "", item.text]))
    if len(ours) < len(theirs):  # 2元5角 for 25角, or a list in one blank
        return True
    if len(ours) > len(theirs):  # 2.5元 for 2元5角
        if fold(ours[0].unit or "?") in fold(theirs[0].written):
            return True  # 4米5厘米 reads as one amount
        return None if len(re.findall(BLANK, fold(item.text))) < 2 else False
    pairs = [(one, in_like_multiples(one, other)) for one, other in zip(ours, theirs, strict=True)]
    verdicts = {check(*pair, wording) for pair in pairs for check in _CHECKS}
    return False if False in verdicts else None if None in verdicts else True


def _spelling(answer: Answer) -> str:
    return fold(answer.written or answer.plain).strip()


def _named_form(ours: Answer, theirs: Answer, wording: str) -> bool:
    """A form is demanded only where the key itself has it, since the words may be about another blank."""
    if re.search(f"(?:{BLANK}|{HOW_MANY}) ?[%万亿]|百分之{BLANK}", wording) or ours.kind != "number":
        return True
    return all(
        re.fullmatch(form, _spelling(theirs) + theirs.unit * ("万" in form))
        for words, form in _DEMANDS.items()
        if re.fullmatch(form, _spelling(ours)) and re.search(words, wording)
    )


def _lowest_terms(ours: Answer, theirs: Answer, wording: str) -> bool | None:
    terms, own = _TERMS.search(_spelling(theirs)), _TERMS.search(_spelling(ours))
    if not terms or (own and own[2] == terms[2]):
        return True
    reduced = Fraction(int(terms[1]), int(terms[2]))
    if "通分" in wording or (reduced.denominator != int(terms[2]) and _LOWEST_TERMS.search(wording)):
        return False
    return None if reduced.denominator == 1 else True  # 28/2 was never worked out


def _places(ours: Answer, theirs: Answer, wording: str) -> bool:
    """To two places, 3.10 is not 3.1."""
    decimals = [re.fullmatch(r"-?[0-9]+\.?([0-9]*)%?", _spelling(each)) for each in (ours, theirs)]
    return not _ROUNDED.search(wording) or len({len(each[1]) for each in decimals if each}) < 2


def _asked_unit(ours: Answer, theirs: Answer, wording: str) -> bool | None:
    pair = convertible_pair(ours.unit, theirs.unit, wording) if ours.unit and theirs.unit else None
    if not pair or pair[0].size == pair[1].size:
        return True
    unit = re.escape(fold(ours.unit))
    if re.search(f"{BLANK} ?{unit}|= ?{HOW_MANY}{unit}", wording):
        return False
    return None if re.search(f"{HOW_MANY}{unit}", wording) else True


def _simplified(ours: Answer, theirs: Answer, wording: str) -> bool | None:
    """5a＋3a is 8a, but it is also only the question again."""
    if ours.kind != "expression" or len(_OPERATOR.findall(theirs.plain)) <= len(
        _OPERATOR.findall(ours.plain)
    ):
        return True
    return False if theirs.plain in wording.replace(" ", "") else None


_CHECKS = (_named_form, _lowest_terms, _places, _asked_unit, _simplified)
