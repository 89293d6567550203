"""The words before a number that compare two amounts. They name the bars; the program sets their lengths."""

from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.script import fold

_CLAUSE = regex(r"[^,。;:?!\n]*$")
_COMPARING = regex(r"(?P<subject>.*)(?P<verb>比|相当于|是|占)(?P<base>.+)")
_MORE, _LESS = "多|增加|增长|增产|提高|上涨", "少|减少|减产|降低|下降|节约|节省|便宜"
_DIRECTIONS = [
    regex(rf"(?:还|要)?(?P<word>(?P<more>{more})|{less})[^\d多少]{{0,2}}$")
    for more, less in (
        (_MORE, _LESS),
        ("[高长重大贵远深宽厚](?!.*[矮短轻小低近浅窄薄])", "[矮短轻小低近浅窄薄](?![^了约])"),
    )
]
_NAME = regex(
    r"(?:其中|已知|如果|而)?(?P<name>[^\d的]{1,3}的[^\d的]{1,2}?|[^\d的]{1,8}?)(?:的.*|正好|恰好|刚好|大约|约|\d.*)?"
)


class Wording(NamedTuple):
    verb: str = ""
    """Folded. Empty where the words compare nothing."""
    subject: str = ""
    base: str = ""
    """The names of what is compared and of what it is compared with, where they are short."""
    sign: int = 0
    """1 where the subject is more by the number, and -1 where it is less."""
    word: str = ""
    """`多`, `便宜`"""
    start: int = -1
    """Of the clause."""


def wording_before(text: str, position: int) -> Wording:
    folded = fold(text)
    clause = _CLAUSE.search(folded, max(position - 60, 0), position)
    if not (found := _COMPARING.fullmatch(folded, clause.start() if clause else 0, position)):
        return Wording()
    start, end = found.span("base")
    ways = (each.search(folded, start + 1, end) for each in _DIRECTIONS if found["verb"] == "比")
    way = next(filter(None, ways), None)

    def name(since: int, until: int) -> str:
        named = _NAME.fullmatch(folded, since, until)
        return text[slice(*named.span("name"))] if named else ""

    names = name(*found.span("subject")), name(start, way.start() if way else end)
    subject, base = names if names[0] != names[1] else ("", "")
    said = Wording(found["verb"], subject, base, start=found.start())
    return said._replace(sign=1 if way["more"] else -1, word=text[slice(*way.span("word"))]) if way else said
