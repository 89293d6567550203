"""jieba's words and their parts of speech, over the characters that the model would otherwise see."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from operator import itemgetter
from typing import Self

from solver.language.tokens import NUMBER_TOKEN, Token
from solver.language.units import unit_at

PARTS_OF_SPEECH = ("x", "n", "nr", "ns", "v", "a", "m", "q", "d", "p", "c", "r", "u", "t", "f", "s", "b")
# Rarer and longer entries are mostly idioms and accidents of the corpus, which cut across real words.
_LEAST_FREQUENCY = 5
_LONGEST_WORD = 4
TOTAL_FREQUENCY = 59_228_246
"""Of the entries that are kept."""
_FIRST = itemgetter(0)


class _Lexicon:
    """Filled a first character at a time, since a paper needs a small part of the dictionary.

    It is built in memory, as jieba would otherwise load a cache from the shared temporary folder.
    """

    def __init__(self) -> None:
        import jieba

        self.tags: dict[str, str] = {}
        self.segmenter = jieba.Tokenizer()
        self.segmenter.total, self.segmenter.initialized = TOTAL_FREQUENCY, True
        self._lines = sorted((files(jieba) / "dict.txt").read_text("utf-8").splitlines(), key=_FIRST)
        self._known: set[str] = set()

    def learn(self, text: str) -> Self:
        """The words that start with any of its characters."""
        for character in set(text) - self._known:
            start, end = (find(self._lines, character, key=_FIRST) for find in (bisect_left, bisect_right))
            lines, tags = [], {}
            for line in self._lines[start:end]:
                word, frequency, tag = line.split()
                if len(word) <= _LONGEST_WORD and int(frequency) >= _LEAST_FREQUENCY:
                    lines.append(line)
                    tags[word] = tag
            self.segmenter.FREQ.update(self.segmenter.gen_pfdict(io.BytesIO("\n".join(lines).encode()))[0])
            self.tags.update(tags)
            self._known.add(character)
        return self


_lexicon = cache(_Lexicon)


def cut(text: str) -> list[str]:
    """Simplified text as dictionary words. What the dictionary lacks falls into single characters."""
    return list(_lexicon().learn(text).segmenter.cut(text, HMM=False))


@lru_cache(maxsize=50_000)
def part_of_speech(word: str) -> str:
    """One of PARTS_OF_SPEECH, which are jieba's main tags."""
    tag = _lexicon().learn(word[:1]).tags.get(word, "x")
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
