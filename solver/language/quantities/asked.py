"""The unit that the question asks in."""

import re
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_NINE, COUNTS_TO_TEN, INTERROGATIVE
from solver.language.quantities.passage import Passage
from solver.language.units import convertible_pair

BLANK = r"\(_*+\??\)|_++|\[\]|【】|□"
_ASKING = regex(f"{INTERROGATIVE}|{BLANK}|多[长远重高久大深宽]")
_IN_UNITS = regex("[以用](?=[^,。]{1,4}[为作做]单位)")
_PRICE = regex("(?:[价钱费][格钱用]?|找回?|[付花]了?)[是为]?$")
_COINS = regex(f"[0-9{COUNTS_TO_NINE}][角毛](?!形)")
_RICE = regex("[大白小糯玉袋克斤吨包桶]米")
_LENGTH = regex(f"[0-9){COUNTS_TO_TEN}][千厘分毫]?米")


class Asked(NamedTuple):
    position: int
    """Where the last question word is; the end of the text if there is none."""
    units: tuple[str, ...] = ()
    """One unit, or the parts of 几元几角."""
    wants_money: bool = False
    """多少钱 leaves the unit to the amounts."""

    @property
    def unit(self) -> str:
        return self.units[-1] if self.units else ""


def find_asked(passage: Passage) -> Asked:
    matches = list(_ASKING.finditer(passage.text))
    # An empty bracket after the question is only room for the answer.
    while len(matches) > 1 and re.fullmatch(BLANK, matches[-1][0]) and not _unit_after(matches[-1], passage):
        matches.pop()
    if not matches:
        return Asked(len(passage.text))
    last = matches.pop()
    if passage.text.startswith("钱", last.end()) or _asks_a_price_in_coins(last, passage):
        return Asked(last.start(), wants_money=True)
    named = _IN_UNITS.search(passage.text, last.end())
    units = [_unit_after(last, passage) or (passage.unit_at(named.end()) if named else "")]
    position = last.start()
    for earlier in reversed(matches):
        unit = _unit_after(earlier, passage)
        if earlier.end() + len(unit) != position or not convertible_pair(unit, units[0]):
            break
        units.insert(0, unit)
        position = earlier.start()
    return Asked(position, tuple(filter(None, units)))


def _asks_a_price_in_coins(match: re.Match[str], passage: Passage) -> bool:
    """After 1元5角, 价钱是多少 is answered in 元 like 多少钱."""
    is_open = not passage.after(match.end()) and _PRICE.search(passage.before(match.start()))
    return bool(is_open and _COINS.search(passage.text))


def _unit_after(match: re.Match[str], passage: Passage) -> str:
    unit = passage.unit_at(match.end())
    is_rice = unit == "米" and _RICE.search(passage.text) and not _LENGTH.search(passage.text)
    return "" if unit == "倍" or is_rice else unit
