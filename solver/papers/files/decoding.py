"""Bytes to text, for the encodings that Chinese Windows and Office write.

General detectors take short Big5 text for Japanese or Korean, and it decodes as GB18030 without an error,
so the candidates are compared by how much like a word problem they read.
"""

import codecs
import re
from functools import lru_cache

from solver.core.messages import SuanshuError
from solver.language.script import has_chinese
from solver.papers.files.document import UNREADABLE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CANDIDATES = ("utf-8", "gb18030", "cp950", "big5hkscs", "utf-16-le", "utf-16-be")
_SAMPLE_BYTES = 20_000
_LEAST_PLAUSIBILITY = 0.6
# A file may have any number of lines, as long as they are long enough to hold problems.
_MOST_LINES, _SHORTEST_LINE = 100_000, 5

_FREQUENT = frozenset(
    "的一二三四五六十百千是有多少每共了小大人天元米分公克斤第比用在和要可以平均年月出下上中求算答本果生原"
    "个几还买长这时数学题后来为只张级习練個幾還買長這時數學題後來為隻張級習练"
    "，。？、：（）＝＋－×÷"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_LINE_END = re.compile(r"\r+\n?")
_LOST_CHARACTERS = re.compile(r"\?{3}")


def decode(name: str, content: bytes) -> str:
    """The text, with `\\n` line ends and UNREADABLE in place of damaged bytes."""
    text = content.decode(encoding_of(name, content), "replace")
    if not has_chinese(text) and _LOST_CHARACTERS.search(text):
        raise SuanshuError("files.characters_lost", name=name)
    if max(text.count("\n"), text.count("\r")) > max(_MOST_LINES, len(text) // _SHORTEST_LINE):
        raise SuanshuError("limits.too_many_lines", name=name, limit=f"{_MOST_LINES:,}")
    return _LINE_END.sub("\n", text).replace("\ufeff", "").rstrip("\x00\x1a")


def encoding_of(name: str, content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    as_utf8 = content.decode("utf-8", "replace")
    if UNREADABLE not in as_utf8 and not _CONTROL.search(as_utf8):
        return "utf-8"
    start = _sample_start(content)
    sample = content[start : start + _SAMPLE_BYTES]
    scores = {encoding: _plausibility(sample.decode(encoding, "replace")) for encoding in _CANDIDATES}
    best = max(scores, key=scores.__getitem__)
    if scores[best] < _LEAST_PLAUSIBILITY:
        raise SuanshuError("files.encoding", name=name)
    if best == "cp950":
        # A Hong Kong character may lie beyond the sample.
        return min(best, "big5hkscs", key=lambda big5: content.decode(big5, "replace").count(UNREADABLE))
    return best


def _sample_start(content: bytes) -> int:
    """Skips a long run of ASCII, which tells no encodings apart, and keeps UTF-16 aligned."""
    first = re.search(rb"[\x80-\xff]", content)
    return max(0, first.start() - 100) // 2 * 2 if first else 0


def _plausibility(text: str) -> float:
    return sum(map(_weight, text)) / max(len(text), 1)


@lru_cache(50_000)
def _weight(character: str) -> float:
    if character in _FREQUENT:
        return 2
    if character.isascii():
        return 1 if character.isprintable() or character.isspace() else -2
    if character == UNREADABLE or not (character.isprintable() or character.isspace()):
        return -2
    # Both national standards list their signs and their everyday characters first.
    in_gb2312 = b"\xa1\xa1" <= character.encode("gb2312", "ignore") <= b"\xd7\xf9"
    in_big5 = b"\xa1\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    return 1 if in_gb2312 or in_big5 else -0.5
