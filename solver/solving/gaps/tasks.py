"""Questions that ask for something other than one number, or for nothing."""

import re

from solver.core.messages import message
from solver.core.patterns import regex
from solver.language.folding import HAN
from solver.language.lexicon import BLANK, EMPTY_BRACKETS
from solver.language.script import has_chinese
from solver.language.sentences import (
    ASKS_AMOUNT,
    LOST_BLANK,
    OPEN_TASK,
    OPERATOR,
    asks,
    asks_value,
    is_arithmetic,
)
from solver.language.sums import excess_in_sum
from solver.papers.sheets.instructions import find_instructions
from solver.solving.gaps.gap import Gap, Wording

_SHORT_SUM = 80
_ASKS_AMOUNT = regex(ASKS_AMOUNT)
_TRUE_OR_FALSE = regex(
    rf"^判断|^是非|判断(?:对错|正误)|对的?[打画]|对不对|(?:对|正确)吗|\(判断\)|=[\d.]+{EMPTY_BRACKETS}$"
)
_VERDICT_BRACKETS = regex(rf"[.。…]{EMPTY_BRACKETS}[.。]?$")
_OPEN_TASK = regex(OPEN_TASK)
_ASKS_IF_ENOUGH = regex(r"(?:够|能|谁|哪|有没有)[^?]{0,20}\?(?:为什么|请?说明理由)")
_ASKS_FOR_WORDS = regex(
    r"(?<!数是)什么(?![时数速》])|哪些|怎[样么](?![分的回])|如何|写出[^,。]{0,12}(?:所有|全部)"
    r"|[去在]哪[里儿]\?|喜欢哪|是(?:谁|在哪)[^,?]{0,6}的\?"
)
_ASKS_FOR_WEEKDAY = regex("(?:星期|礼拜|是周)几")
_COMPARE = regex(r"比较?大小|比一比[:。]|填[上入]?[“\"「]?[<>]|[\d)][○◯〇][\d(]")
_SOLVE_FOR = regex(r"^解下?列?(?:方程|比例)|求未知数")
_UNKNOWN = rf"(?:[xyXYχ]|{BLANK})"
_UNKNOWN_IN_EQUATION = regex(
    rf"(?<![_□]){_UNKNOWN}(?:{OPERATOR}|:)[^=,。]{{1,30}}=[\d(]|(?:{OPERATOR}|[\d:]){_UNKNOWN}\)?=[\d(]"
)
_LETTER_IN_EQUATION = regex(r"[xyXYχ][^=]{0,60}=|=[^=]{0,60}[xyXYχ]")
_ESTIMATE = regex("估算|估一估|≈")

_BLANK = regex(BLANK)
_LOST_BLANK = regex(LOST_BLANK)
_REMAINDER_BLANK = regex(rf"(?:剩下?|余|…|余数是){BLANK}")
_IN_TWO_UNITS = regex(rf"={BLANK}{HAN}{{1,4}}{BLANK}{HAN}{{1,4}}[.。]?$")
_AND_THIS = regex(r"呢\??$")
_LATIN_WORD = regex(r"(?<![\\A-Za-z])[A-Za-z]{3,}")
_OTHER_SCRIPT = regex("[\u3041-\u30fa\uac00-\ud7af\u0400-\u04ff]")


def foreign_language(wording: Wording) -> Gap | None:
    chinese = len(re.findall(HAN, wording.folded))
    # A Chinese story may well be about Tom and Mary.
    is_latin = sum(map(len, _LATIN_WORD.findall(wording.folded))) > 4 * chinese
    is_other = 2 * len(_OTHER_SCRIPT.findall(wording.folded)) > chinese
    return Gap(message("gaps.not_chinese"), fatal=True) if is_latin or is_other else None


def oversized_sum(wording: Wording) -> Gap | None:
    """Otherwise the model would take 计算2^99 for a story about a 2 and a 99."""
    may_be_oversized = len(wording.written) > _SHORT_SUM or "^" in wording.folded
    excess = excess_in_sum(wording.written) if may_be_oversized else None
    return Gap(excess, fatal=True) if excess else None


def estimate(wording: Wording) -> Gap | None:
    is_asked_for = wording.has(_ESTIMATE) or (wording.item is not None and "estimate" in wording.item.methods)
    is_estimate = is_asked_for and not find_instructions(wording.written)
    return Gap(message("gaps.estimate"), fatal=False) if is_estimate else None


def other_task(wording: Wording) -> Gap | None:
    wants_number = wording.has(_ASKS_AMOUNT)
    is_statement = wording.has(_VERDICT_BRACKETS) and not asks(_VERDICT_BRACKETS.sub("", wording.folded))
    if is_statement or wording.has(_TRUE_OR_FALSE) or wording.declared_type == "truth":
        return Gap(message("gaps.true_or_false"), fatal=not wants_number)
    if words := wording.quote(_OPEN_TASK):
        fatal = not wants_number and not wording.has(_ASKS_IF_ENOUGH)
        return Gap(message("gaps.open_task", words=words.lstrip("，。：？,.:?")), fatal)
    for_words = None if asks_value(wording.folded) else wording.quote(_ASKS_FOR_WORDS)
    if words := for_words or wording.quote(_ASKS_FOR_WEEKDAY):
        return Gap(message("gaps.open_task", words=words), fatal=True)
    if (wording.has(_COMPARE) or wording.declared_type == "comparison") and not wants_number:
        return Gap(message("gaps.comparison"), fatal=True)
    is_to_solve = wording.has(_SOLVE_FOR) or wording.declared_type == "equation"
    if is_to_solve or (is_arithmetic(wording.folded) and wording.has(_LETTER_IN_EQUATION)):
        return Gap(message("gaps.equation"), fatal=True)
    return Gap(message("gaps.equation"), fatal=False) if wording.has(_UNKNOWN_IN_EQUATION) else None


def unclear_question(wording: Wording) -> Gap | None:
    is_asked = asks(wording.folded) or wording.has(_LOST_BLANK)
    if is_arithmetic(wording.folded) or (is_asked and not has_chinese(wording.written)):
        is_equation = wording.has(_UNKNOWN_IN_EQUATION)
        return None if is_equation else Gap(message("gaps.unreadable_sum"), fatal=not is_asked)
    if not is_asked:
        return Gap(message("gaps.no_question"), fatal=True)
    if wording.has(_AND_THIS) and not asks_value(wording.folded):
        return Gap(message("gaps.follows_on"), fatal=False)
    blanks = len(_BLANK.findall(wording.folded)) - len(_REMAINDER_BLANK.findall(wording.folded))
    blanks -= wording.has(_IN_TWO_UNITS)
    return Gap(message("gaps.several_blanks"), fatal=False) if blanks > 1 else None
