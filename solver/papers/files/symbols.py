"""What the fonts of symbols draw for each code. Word and PDF store such codes in place of characters."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from solver.core.patterns import regex
from solver.papers.files.document import UNREADABLE

_PRIVATE_CODE = regex("[\uf020-\uf0ff]")
_ANY_CODE = regex("[!-\xff\uf020-\uf0ff]")
_FONT_NAME = regex(r"(?:\w{6}\+)?(symbol|wingdings[23]?|webdings|mtextra)(?:mt|regular)?")


def _table(codes: bytes, characters: str, *circled_ones: int) -> dict[int, str]:
    circled = {first + index: chr(ord("①") + index) for first in circled_ones for index in range(10)}
    return {0x20: " "} | dict(zip(codes, characters, strict=True)) | circled


_AS_IN_ASCII = "!%()*+,-./0123456789:;<=>?[]_{|}"
_FONTS = {
    "symbol": _table(_AS_IN_ASCII.encode(), _AS_IN_ASCII)
    | _table(b"\xb4\xb8\x70\xb0\xbb\xa3\xb3\xb9\xd0\xb1\xd7\xbc\x44\xb7\x5e\xd6\xae", "×÷π°≈≤≥≠∠±·…△•⊥√→")
    # The pieces of tall brackets.
    | _table(b"\xe6\xe7\xe8\xe9\xea\xeb\xf6\xf7\xf8\xf9\xfa\xfb", "⎛⎜⎝⎡⎢⎣⎞⎟⎠⎤⎥⎦"),
    "wingdings": _table(b"\x6c\x6d\x6e\x6f\x75\xa1\xa7\xa8\xab\xd8\xe0\xfc\xfb", "•○•□•○•□★•→✓✗", 0x81, 0x8C),
    "wingdings2": _table(b"\x4f\x50\x52\x97\x98\x99\xa2\xa3\xcd\xea", "✗✓✓••○•□×★", 0x6A, 0x75),
    "wingdings3": _table(b"\x70\x71\x72\x73", "▲▼△▽"),
    "webdings": _table(b"\x61\x63\x72", "✓□✗"),
    "mtextra": _table(b"\x4b\x4c", "……"),
}
_CAMBRIA_MATH = {
    first + index: character
    for first, characters in (
        (0x372, digits),
        (0x723, ascii_uppercase + ascii_lowercase),
        (0x7E8, "π"),
        (0xD45, "+−"),
        (0xD48, "×"),
        (0xD4A, "÷"),
        (0xD4C, "="),
        (0xD6B, "(((("),
        (0xD6F, "))))"),
        (0x123A, "(){}[]()[]"),
    )
    for index, character in enumerate(characters)
}


def read_symbols(text: str, font: str) -> str:
    """A private code in a font that isn't named is taken for Symbol's, as Word takes it."""
    named = _FONT_NAME.fullmatch(re.sub("[ -]", "", font.lower()))
    table, codes = (_FONTS[named[1]], _ANY_CODE) if named else (_FONTS["symbol"], _PRIVATE_CODE)
    known = set(table.values())
    return codes.sub(
        lambda code: code[0] if code[0] in known else table.get(ord(code[0]) & 0xFF, UNREADABLE), text
    )


def read_math_glyph(number: int, font: str) -> str | None:
    """Word and WPS often write a glyph's number in Cambria Math where its character should be."""
    return _CAMBRIA_MATH.get(number) if "CambriaMath" in font.replace(" ", "") else None
