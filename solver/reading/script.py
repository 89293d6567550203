"""Traditional and simplified characters."""

import re
from functools import cache

from opencc import OpenCC

_HAN = re.compile("[\u3400-\u9fff]")


@cache
def _converter(configuration: str) -> OpenCC:
    return OpenCC(configuration)


@cache
def _convert_character(character: str, configuration: str) -> str:
    converted: str = _converter(configuration).convert(character) if _HAN.match(character) else character
    return converted if len(converted) == 1 else character


def simplify(text: str) -> str:
    """Simplified characters, one for one, so that spans in the result are spans in `text`."""
    return "".join(_convert_character(character, "t2s") for character in text)


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def is_traditional(text: str) -> bool:
    """Whether more characters belong to the traditional script alone than to the simplified."""
    traditional = sum(_convert_character(character, "t2s") != character for character in text)
    # Big5 settles the other side: OpenCC's reverse table also rewrites 台, 吃 and 面, which both scripts use.
    simplified = sum(not character.encode("big5hkscs", "ignore") for character in _HAN.findall(text))
    return traditional > simplified
