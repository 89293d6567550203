"""Number masking and characters as tokens (thesis 3.1.1), in the mainland wording that the model knows."""

import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from solver.core.patterns import regex
from solver.core.problem import Problem, QuantityKind
from solver.language.lexicon import INTERROGATIVE
from solver.language.quantities.asked import BLANK
from solver.language.quantities.passage import Mention, Passage
from solver.language.script import fold
from solver.language.units import COUNT

NUMBER_TOKEN = "<NUM>"

_PUNCTUATION = {"。": ".", "｡": ".", "²": "^2", "³": "^3", "×": "*", "÷": "/"}
_PUNCTUATION |= dict.fromkeys("「『", "“") | dict.fromkeys("」』", "”") | dict.fromkeys("$¥ \n", "")
_REWORDINGS = {"分速是": "每分钟行", "分速": "每分钟行", "秒速是": "每秒行", "秒速": "每秒行"}
_REWORDED = regex("(?:分速|秒速)(?!度)是?")
_BLANK = regex(BLANK)
_INTERROGATIVE = regex(INTERROGATIVE)
_LEADS_TO_A_UNIT = ("多少", "几", "每", "一", ")", "_", "单位:")
# Most characters stand for themselves: they start no unit, and follow nothing that leads to one.
_PLAIN_RUN = regex("(?:(?<![少几每一)_:])(?![公平立毫分秒])[一-鿿,.?])++")


class Token(NamedTuple):
    """What the model sees for `text[start:end]`. Neighbours may share a span, but spans never cross."""

    symbol: str
    start: int
    end: int


def tokenize(problem: Problem, kinds: Collection[QuantityKind]) -> list[Token]:
    """One NUMBER_TOKEN for each of `problem.numbers(kinds)`, and one token for each other character."""
    passage = Passage(problem.text)
    has_question_word = _INTERROGATIVE.search(passage.text) is not None
    tokens: list[Token] = []
    position = 0
    masked = [quantity for quantity in problem.quantities if quantity.kind in kinds]
    starts = [passage.position(quantity.start) for quantity in masked] + [len(passage.text)]
    for quantity, start, next_start in zip(masked, starts, starts[1:], strict=False):
        tokens += _words(passage, position, start, has_question_word)
        mention = Mention.of(quantity, passage)
        position = min(mention.unit_end(passage), next_start)
        unit_span = passage.span(mention.end, position) if position > mention.end else None
        tokens.append(Token(NUMBER_TOKEN, quantity.start, quantity.end))
        tokens += _spell(
            _mainland_name(quantity.working_unit, passage), unit_span or (quantity.start, quantity.end)
        )
    return tokens + list(_words(passage, position, len(passage.text), has_question_word))


def _spell(symbols: str, span: tuple[int, int]) -> list[Token]:
    return [Token(symbol, *span) for symbol in symbols]


def _mainland_name(written: str, passage: Passage) -> str:
    unit = passage.meaning(written)
    spelling = fold(written)
    # 时 may be an o'clock, 月 or 日 a date, and 方 a side: the model tells these apart by their neighbours.
    if unit is None or unit.dimension == COUNT or spelling in ("时", "月", "日", "方"):
        return spelling
    return unit.name


def _words(passage: Passage, position: int, stop: int, has_question_word: bool) -> Iterator[Token]:
    while position < stop:
        if plain := _PLAIN_RUN.match(passage.text, position, stop):
            yield from map(Token, plain[0], *passage.spans(*plain.span()))
            position = plain.end()
            continue
        symbols, end = _word_at(passage, position, has_question_word)
        if end > stop:
            symbols, end = passage.text[position], position + 1
        if symbols == passage.text[position:end]:
            for offset, symbol in enumerate(symbols, start=position):
                yield Token(symbol, *passage.span(offset, offset + 1))
        else:
            yield from _spell(symbols, passage.span(position, end))
        position = end


def _word_at(passage: Passage, position: int, has_question_word: bool) -> tuple[str, int]:
    """What the model sees for the text from `position`, and where that text ends."""
    text = passage.text
    character = text[position]
    if blank := _BLANK.match(text, position):
        if passage.unit_at(blank.end()):
            return "多少", blank.end()
        if character != "□":
            return "" if has_question_word else "多少", blank.end()
    if reworded := _REWORDED.match(text, position):
        return _REWORDINGS[reworded[0]], reworded.end()
    expects_unit = text.endswith(_LEADS_TO_A_UNIT, 0, position)
    if (expects_unit or character in "公平立毫") and (unit := passage.unit_at(position)):
        return _mainland_name(unit, passage), position + len(unit)
    if character in _PUNCTUATION:
        return _PUNCTUATION[character], position + 1
    # A circled digit stays as it is: as a plain digit it would look like part of a number.
    plain = character if character.isdigit() else unicodedata.normalize("NFKC", character).strip()
    return plain, position + 1
