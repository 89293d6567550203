"""The places for answers in an item's text, and the answers that a teacher has already written in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.core.paper import ItemType, Span
from solver.core.patterns import regex
from solver.language.folding import HAN, fold
from solver.language.lexicon import BLANK, DOTS
from solver.language.script import has_chinese
from solver.language.sentences import NUMERAL, asks, asks_value, count_numbers, is_arithmetic
from solver.papers.sheets.answers import NUMBER, UNIT, VERDICT

_FILLING = rf"{NUMBER}(?:{DOTS}\d+|:\d+)?|[A-DOX①-⑥<>=]|{VERDICT}|[对错]"
_WORDS = r"[^\s()_,。?]{1,12}"
_FILLED = regex(
    rf"(?<![A-Za-z]{{3}})\( *(?P<value>{_FILLING}) *\)(?![班号])"
    rf"|(?<!_)_++ *(?P<underlined>{_FILLING}|(?<=__){HAN}{{1,6}}(?=__[^_]))? *(?(underlined)_+|(?!))"
    rf"|\( +(?P<padded>{_WORDS}) +\)|\((?P<words>{_WORDS})\)"
    rf"|[\[【] *(?P<boxed>{_FILLING}|{HAN}{{1,6}}) *[\]】]"
)
_FRACTION_IN_ASCII = regex(r"\(-?[\d.]+[/%]\d*\)")
_NAMED_BLANK = regex(r"(?<=[=…⋯.])\((?:商|余数)\)")
_NOTE = regex("保留|精确|填|取|单位|如图|判断|验算|表示|序号|提示|[不包]含|包括|不计")
_SPACED_NUMBER = regex(rf"(?<={HAN}) +({NUMBER}) +(?={HAN})")
_VERDICT_AT_END = regex(rf"(?:(?<=[。.])|\s)\s*({VERDICT}|[对错])$")
_SIGN = regex(" ?([<>=]) ?")

# The brackets of 在（ ）里填… only say where to write.
_WRITTEN = regex(rf"(?>{BLANK}|[○◯](?= *[\d(]))(?! ?[里内中上](?:可以|应该?|最[大小]能?)?填)")
_BARE_SIGN = regex(r"[=≈](?= *(?:[?.。,;]|\t|  |\([^()\d ][^()]*\)|$))")


class Emptied(NamedTuple):
    story: str
    answers: list[str]
    places: list[Span]
    """Of the blanks, filled or not, in the text as it was."""


def empty_blanks(story: str, kind: ItemType | None = None) -> Emptied:
    """`还剩（ 8 ）支` as `还剩（ ）支`, and `8支`."""
    folded = fold(story)
    pieces, answers, places, position = [], [], [], 0
    for (start, end), answer, blank in _fillings(story, folded, kind):
        pieces += [story[position:start], blank]
        answers += [answer] * bool(answer)
        places.append((start, end))
        position = end
    places += [span for span in _empty_places(folded) if not any(a <= span[0] < b for a, b in places)]
    return Emptied("".join([*pieces, story[position:]]), answers, sorted(places))


def _empty_places(folded: str) -> list[Span]:
    written = [match.span() for match in _WRITTEN.finditer(folded)]
    # In `□28÷5的商是三位数，□里最小填（ ）`, the box is a name and the brackets are the blank.
    bracketed = [(start, end) for start, end in written if folded[start] not in "□☐▢⬜"]
    names_boxes = bracketed and re.search("□ ?[里内中最是=]", folded)
    after_signs = [(match.end(), match.end()) for match in _BARE_SIGN.finditer(folded)]
    return (bracketed if names_boxes else written) + after_signs


def _fillings(story: str, folded: str, kind: ItemType | None) -> Iterator[tuple[Span, str, str]]:
    """Each filled blank's place, what it holds, and the blank when empty."""
    if named := list(_NAMED_BLANK.finditer(folded)):
        yield from ((match.span(), "", "（ ）") for match in named)
        return
    is_asked_otherwise = asks_value(_FILLED.sub("#", folded)) or "?" in folded
    filled = [
        match for match in _FILLED.finditer(folded) if _is_answer(match, story, is_asked_otherwise, kind)
    ]
    for match in filled:
        start, end = match.span(str(match.lastgroup))
        unit = re.match(UNIT, folded[match.end() : match.end() + 5]) if folded[end - 1].isdecimal() else None
        answer = story[start:end] + (story[match.end() : match.end() + unit.end()] if unit else "")
        yield match.span(), answer, "____" if match["underlined"] else "（ ）"
    if not filled and not asks(story) and (unmarked := _unmarked_answer(folded, kind)):
        yield unmarked.span(), story[slice(*unmarked.span(1))], "○" if kind == "comparison" else "（ ）"


def _is_answer(match: re.Match[str], story: str, is_asked_otherwise: bool, kind: ItemType | None) -> bool:
    folded = match.string
    if match["underlined"]:
        return True
    if match["boxed"]:
        is_tag = not match.start() and folded[match.end("boxed") - 1].isalpha()
        return not (is_asked_otherwise or is_tag or _NOTE.search(match["boxed"]))
    if words := match["padded"] or match["words"]:
        is_in_sum = re.search(
            r"[-+×÷*/]", folded[max(match.start() - 1, 0) : match.end() + 1].replace(words, "")
        )
        is_bracketed_sum = is_arithmetic(words) and not re.search("[a-z]", words)
        is_expected = bool(match["padded"]) or kind == "fill" or _is_all_it_asks(match, story, kind)
        return is_expected and not (
            is_asked_otherwise or is_in_sum or is_bracketed_sum or _NOTE.search(words)
        )
    # Data sets and keyboards put fractions in brackets; `2×（3）` is no blank either.
    if _FRACTION_IN_ASCII.fullmatch(story, *match.span()):
        return False
    if match["value"].isdecimal() and re.search(r"(?:^|[。?)]|\D\.) *$", folded[: match.start()][-4:]):
        return not folded[match.end() :].strip(" 。.") or (not match.start() and not is_asked_otherwise)
    is_last = not folded[match.end() : match.end() + 3].strip(" .。")
    is_verdict = is_last and (not match["value"][-1].isdecimal() or story[match.start()] == "（")
    return is_verdict or not is_asked_otherwise


def _is_all_it_asks(match: re.Match[str], story: str, kind: ItemType | None) -> bool:
    """An item asks something. If its words don't, what stands in its brackets was a blank."""
    is_tag = not match.start() and not match.string.startswith(("的", "是"), match.end())
    is_class = re.fullmatch(NUMERAL, match["words"]) and match.string.startswith("班", match.end())
    is_aside = re.search("除外|[不没]|[如见][下左右]?[图表]", match["words"]) or is_tag
    is_chinese = has_chinese(match["words"]) and kind not in ("truth", "drawing")
    return is_chinese and not (is_class or is_aside or asks(story))


def _unmarked_answer(folded: str, kind: ItemType | None) -> re.Match[str] | None:
    """In an item that asks nothing: a tick at its end, a sign between its sides, or one number set apart."""
    if kind == "comparison":
        return _SIGN.search(folded) if len(_SIGN.findall(folded)) == 1 else None
    if verdict := _VERDICT_AT_END.search(folded):
        return verdict
    spaced = list(_SPACED_NUMBER.finditer(folded))
    others = len(re.findall(rf"{HAN}[\d./]+{HAN}", folded))
    is_set_apart = len(spaced) == 1 and others > 0 and count_numbers(folded) > 2
    return spaced[0] if is_set_apart and kind != "truth" else None
