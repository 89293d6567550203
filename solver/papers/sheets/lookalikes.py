"""Letters typed for digits: `l2千克`, `1O个`."""

import re

from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.folding import HAN, fold
from solver.papers.sheets.labels import unit_at

_DIGITS = str.maketrans("lIOo", "1100")
_MIXED = regex(r"(?<![A-Za-z\d.])(?=[\d.]{0,12}[lIOo])[\dlIOo]++(?:\.[\dlIOo]++)?(?![A-Za-z])")
_USES_LETTERS = regex(rf"字母|式子|{HAN}[a-km-np-z]{HAN}")


def with_digits(body: str) -> tuple[str, Message | None]:
    """The body as it was most likely meant, and a doubt that says so."""
    folded, doubt = fold(body), None
    for token in _MIXED.finditer(folded):
        if _is_number(token):
            written, digits = body[slice(*token.span())], token[0].translate(_DIGITS)
            body = body[: token.start()] + digits + body[token.end() :]
            doubt = doubt or message("sheets.letter_for_digit", written=written, number=digits)
    return body, doubt


def _is_number(token: re.Match[str]) -> bool:
    """Not the litres of 5l, the length l, the line l1 or the point O."""
    word, folded = token[0], token.string
    if re.search(r"\d[Oo]|\d[lI]\d|[lIO]\.\d|\.[lIO]|[lI]\d\d", word):
        return True
    has_unit = unit_at(folded, token.end()) is not None
    is_letter = word[0] in "Oo" or word in ("I", "II", "III") or _USES_LETTERS.search(folded)
    return has_unit and not is_letter
