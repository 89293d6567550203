"""Traditional and simplified characters."""

import os
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from opencc import OpenCC

from solver.core.messages import Script
from solver.core.paper import Item
from solver.core.patterns import regex

_HAN = regex("[\u3400-\u9fff]")
_PLAIN_VARIANTS = ("<wide>", "<small>", "<noBreak>", "<font>")
_LOOKALIKES = {"∕": "/", "⁄": "/", "╱": "/", "∶": ":", "︰": ":", "−": "-", "釐": "厘"}


@cache
def _converter(configuration: str) -> OpenCC:
    # As bytes: OpenCC would spell its own folder in UTF-8, and miss it where the system uses GBK or Big5.
    path = files("opencc") / "clib" / "share" / "opencc" / f"{configuration}.json"
    return OpenCC(os.fsencode(str(path)))  # type: ignore[arg-type]


@lru_cache(50_000)
def _convert_character(character: str, configuration: str) -> str:
    converted: str = _converter(configuration).convert(character) if _HAN.match(character) else character
    return converted if len(converted) == 1 else character


def simplify(text: str) -> str:
    """Simplified characters, one for one, so that spans in the result are spans in `text`."""
    return "".join(_convert_character(character, "t2s") for character in text)


def traditionalise(word: str) -> str:
    """Taiwan's characters for one word. Longer text gets garbled, so prefer to quote the teacher's own."""
    converted: str = _converter("s2tw").convert(word)
    return converted


def _fold_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    # NFKC alone would also turn ① and ² into plain digits, which would then join their neighbours.
    if unicodedata.decomposition(character).startswith(_PLAIN_VARIANTS) or _is_ideograph_variant(character):
        plain = unicodedata.normalize("NFKC", character)
        character = plain if len(plain) == 1 else character
    lower = character.lower()
    return _convert_character(lower if len(lower) == 1 else character, "t2s")


def _is_ideograph_variant(character: str) -> bool:
    """The Kangxi radicals and compatibility ideographs that PDFs give in place of 一, 十 or 米."""
    return "\u2f00" <= character <= "\u2fd5" or "\uf900" <= character <= "\ufaff"


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        if len(self) > 50_000:
            self.clear()
        self[code] = folded = _fold_character(chr(code))
        return folded


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Simplified, half-width and lower case, one character for one."""
    return text.translate(_FOLDING)


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


@lru_cache(256)  # the rules, the story and the working each ask
def script_of(text: str) -> Script | None:
    """The script that more of its characters belong to alone. None where it reads alike in both."""
    traditional = sum(_convert_character(character, "t2s") != character for character in text)
    # Big5 settles the other side: OpenCC's reverse table also rewrites 台, 吃 and 面, which both scripts use.
    simplified = sum(not character.encode("big5hkscs", "ignore") for character in _HAN.findall(text))
    return "zh-Hant" if traditional > simplified else "zh-Hans" if simplified else None


def script_for(item: Item) -> Script:
    """In which to write an item's working."""
    return script_of("".join([item.text, item.section or "", *item.instructions])) or item.script or "zh-Hans"


def in_script(items: Iterable[Item], script: Script | None) -> tuple[Item, ...]:
    return tuple(item.model_copy(update={"script": script}) for item in items)


def is_traditional(text: str) -> bool:
    return script_of(text) == "zh-Hant"
