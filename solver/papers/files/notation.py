"""Typeset mathematics and look-alike characters as plain text."""

import unicodedata

from solver.core.patterns import regex

BLANK = "____"
ASIDE = "\ufdd2"
"""Stands for a picture at the side of the text, until `settle_pictures` has seen its problem."""
DOTS = (".", "·", "•", "˙", "．", "∙", "⋅", "‧", "・", "\u0307")
"""Any of these, over a digit, marks a recurring decimal."""
PHONETIC = regex("[\u3105-\u312f˙ˊˇˋa-zà-ǜɑɡ ]+")
"""Zhuyin and pinyin."""

_DOT_ABOVE = "\u0307"
_DOTTED_WHOLE_NUMBER = regex(rf"(?<![\d.．{_DOT_ABOVE}])\d[\d{_DOT_ABOVE}]*")

# Noncharacters fence a stacked fraction until its neighbours are known, so that 2 and ⅓ never become 21/3.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MIXED = regex(rf"(?<![\d./])(\d+) ?{_OPEN}(?=\d+/\d+{_CLOSE})")
_TOUCHING = regex(rf"(?<=[\d{_CLOSE}]){_OPEN}|{_CLOSE}(?=\d)")
_ONE_TERM = regex(r"[\w.%□]+|[(（][^()（）]*[)）]")
_RAISED_OVER_LOWERED = regex("(?<![⁰¹²³⁴-⁹])([⁰¹²³⁴-⁹]+)[/⁄∕]([₀-₉]+)")
_RAISED = str.maketrans("0123456789０１２３４５６７８９oO", "⁰¹²³⁴⁵⁶⁷⁸⁹" * 2 + "°°")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_TERMINAL_COLOUR = regex(r"\x1b\[[0-9;]*m")
_INVISIBLE = regex("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]")
# Zhuyin fonts choose a character's reading with a variation selector.
_VARIATION_SELECTOR = regex("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_LOOKALIKE = regex("[\u2e80-\u2fdf\uf900-\ufaff\ufb00-\ufb06ℎ\U0001d400-\U0001d7ff]")
# Unicode gives these radicals no decomposition, but fonts share their glyphs with the characters.
_SIMPLIFIED_RADICALS = str.maketrans(
    "⺟⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳",
    "母民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟",
)


def stacked_fraction(top: str, bottom: str) -> str:
    """To be passed, with the text around it, through `settle_notation`."""
    parts = (settle_notation(part).strip() for part in (top, bottom))
    written = "/".join(part if _ONE_TERM.fullmatch(part) else f"({part or ' '})" for part in parts)
    return f"{_OPEN}{written}{_CLOSE}"


def is_stacked(text: str) -> bool:
    return text.startswith(_OPEN)


def settle_notation(text: str) -> str:
    """A whole number before a stacked fraction makes a mixed number, `2又1/3`."""
    text = _RAISED_OVER_LOWERED.sub(lambda match: stacked_fraction(*map(_fold, match.groups())), text)
    if _DOT_ABOVE in text:
        text = _DOTTED_WHOLE_NUMBER.sub(lambda match: match[0].replace(_DOT_ABOVE, ""), text)
    text = _TOUCHING.sub(" ", _MIXED.sub(r"\1又", text))
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def raised(text: str) -> str:
    return text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def boxed(text: str) -> str:
    """An empty box is a blank."""
    return text.strip() or "□"


def circled(text: str) -> str:
    """`①` for 1. Empty for what has no such character."""
    return (
        chr(ord("①") + int(text) - 1) if text.isdecimal() and len(text) < 3 and 1 <= int(text) <= 20 else ""
    )


def recurring(digits: str) -> str:
    """With a dot over the first and the last digit. `settle_notation` drops dots outside a decimal part."""
    return digits[0] + _DOT_ABOVE + (digits[1:] and digits[1:] + _DOT_ABOVE)


def plain_characters(text: str) -> str:
    """Drop what can't be seen, and replace look-alikes. Blanket NFKC would turn ①12 into 112."""
    for unseen in (_TERMINAL_COLOUR, _INVISIBLE, _VARIATION_SELECTOR):
        text = unseen.sub("", text)
    text = text.replace("\xa0", " ")
    return _LOOKALIKE.sub(lambda match: _fold(match[0]), text.translate(_SIMPLIFIED_RADICALS))


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in plain_characters(text).splitlines()).strip("\n")


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
