"""The marks that a heading or an item is worth, which must never pass for a problem's numbers."""

import re

from solver.core.patterns import regex
from solver.language.folding import HAN, cut_out, either, fold

_POINTS = r"\d{1,3}(?:\.5)?"
_LEAD = either(r"本大?题 本小题 每小?[题空格问] 每个?[小答]案? 共 满分 各 计 占 除?第[\d、~-]{1,9}小?题")
_EXPLAINED = rf"{_LEAD}(?:[^()\[\]【】\n]|\(\d\)){{0,60}}?\d ?[分%]"
_ALONE = rf"{_POINTS} ?分(?:[,;] ?[每共][^()\n]{{1,20}})?"
_ADDED_UP = rf"(?:{_POINTS} ?[分题空]? ?[+×x*] ?){{1,12}}{_POINTS} ?[分题空]? ?(?:=|,?共) ?{_POINTS} ?分"
_IN_BRACKETS = rf"[(\[【] ?(?:{_EXPLAINED}|{_ALONE}|{_ADDED_UP})[。.]? ?[)\]】]"
_SOURCE = r"(?:19|20)\d\d[年春秋]{0,2}[·•.][^()\d]{1,16}"
_TAG = rf"[(\[【](?:{_SOURCE}|{HAN}{{2}}题|选做|必做)[)\]】]|题目:"
# In `…得多少分？（每题5分）` the marks are part of the story.
_NOT_A_FACT = r"(?!(?<=[少几]分\?)\(每)"
_OF_ITEM = regex(
    rf"^(?:{_IN_BRACKETS}|{_TAG})+"
    rf"|{_NOT_A_FACT}(?:(?<=[?。.!)=_ ]){_IN_BRACKETS}|{_IN_BRACKETS}(?=[.。:]? *$))"
)
_WHICH_ITEMS = r"(?:除?第?\d[\d、~-]{0,8}小?题|其[余他]题?)"
_EACH = "每(?:小?题|个?空|格|答|个答案)各?"
_BARE = rf"(?:{_WHICH_ITEMS}(?:{_EACH}|各)?|{_EACH}|[共计占]计?) ?{_POINTS} ?(?:小?题|[分%格空])"
_AFTER_ITEM = regex(rf"(?<=[?。=])(?: +{_POINTS} ?分| *\({_POINTS} ?['’%]\))$")
_ANSWERED_IN_POINTS = regex("(?:[几少)_]|百) ?分|[时率%]")
_OF_HEADING = regex(
    rf"{_IN_BRACKETS}|\( ?{_POINTS} ?% ?\)|[,、;]? ?{_BARE}|(?<=[:。 题])(?<!\d ){_POINTS} ?[分%][。.]?$"
)
_TOTAL = regex(rf"(?:^\W*|[=共计占]|满分|(?<!题)各) ?({_POINTS}) ?[分%'’]")


def take_marks(text: str) -> tuple[str, list[str]]:
    """An item's text without its marks and source tags, and those."""
    rest, taken = cut_out(_OF_ITEM, text)
    bare, last = cut_out(_AFTER_ITEM, rest)
    # After 得多少分？, a bare 90分 is the answer.
    return (bare, taken + last) if last and not _ANSWERED_IN_POINTS.search(fold(bare)) else (rest, taken)


def take_heading_marks(text: str) -> tuple[str, list[str]]:
    """A heading may have its marks anywhere, and without brackets."""
    rest, taken = cut_out(_OF_HEADING, text)
    return (re.sub(r"[(（]\s*[)）]$", "", rest).rstrip() if taken else rest), taken


def total_marks(taken: list[str]) -> float | None:
    """The 12 of `（3分×4=12分）`, and nothing for `（每题3分）`."""
    totals = [total for marks in taken for total in _TOTAL.findall(fold(marks))]
    return float(totals[-1]) if totals else None
