"""jieba's words and their parts of speech, over the characters that the model would otherwise see."""

import io
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from solver.language.tokens import NUMBER_TOKEN, Token
from solver.language.units import unit_at

if TYPE_CHECKING:
    import jieba

PARTS_OF_SPEECH = ("x", "n", "nr", "ns", "v", "a", "m", "q", "d", "p", "c", "r", "u", "t", "f", "s", "b")
# Rarer and longer entries are mostly idioms and accidents of the corpus, which cut across real words.
_LEAST_FREQUENCY = 5
_LONGEST_WORD = 4


class _Lexicon(NamedTuple):
    segmenter: "jieba.Tokenizer"
    tags: dict[str, str]


@cache
def _lexicon() -> _Lexicon:
    """Built in memory, since jieba would otherwise load a cache from the shared temporary folder."""
    import jieba

    lines, tags = [], {}
    for line in (files(jieba) / "dict.txt").read_text(encoding="utf-8").splitlines():
        word, frequency, tag = line.split()
        if len(word) <= _LONGEST_WORD and int(frequency) >= _LEAST_FREQUENCY:
            lines.append(line)
            tags[word] = tag
    segmenter = jieba.Tokenizer()
    dictionary = io.BytesIO("\n".join(lines).encode())
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(dictionary)
    segmenter.initialized = True
    return _Lexicon(segmenter, tags)


def cut(text: str) -> list[str]:
    """Simplified text as dictionary words. What the dictionary lacks falls into single characters."""
    return list(_lexicon().segmenter.cut(text, HMM=False))


@lru_cache(maxsize=50_000)
def part_of_speech(word: str) -> str:
    """One of PARTS_OF_SPEECH, which are jieba's main tags."""
    tag = _lexicon().tags.get(word, "x")
    return next((coarse for coarse in (tag[:2], tag[:1]) if coarse in PARTS_OF_SPEECH), "x")


def join_words(characters: Sequence[Token]) -> list[Token]:
    """Character tokens as word tokens. A number stays one token, and its unit is the next."""
    words: list[Token] = []
    for is_number, group in groupby(characters, lambda token: token.symbol == NUMBER_TOKEN):
        run = list(group)
        words += run if is_number else _words(run, follows_number=bool(words))
    return words


def _words(run: list[Token], follows_number: bool) -> Iterator[Token]:
    text = "".join(token.symbol for token in run)
    unit = unit_at(text, 0) if follows_number else ""
    position = 0
    for word in filter(None, [unit, *cut(text[len(unit) :])]):
        yield Token(word, run[position].start, run[position + len(word) - 1].end)
        position += len(word)
