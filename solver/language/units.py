"""Units: their spellings, their sizes, and which one an ambiguous word means."""

import re
import tomllib
from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from solver.core.numbers import write_exact
from solver.core.paths import ASSETS
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_NINE, MULTIPLIERS
from solver.language.script import fold, is_traditional

COUNT = "count"
_LONGEST_UNIT = 16


class Unit(NamedTuple):
    name: str
    """The mainland spelling."""
    dimension: str
    """A table of `assets/units.toml`, COUNT for a measure word, or `length/time` for a rate."""
    size: Fraction

    def converts_to(self, other: "Unit") -> bool:
        if COUNT in self.dimension:
            return self.name.lstrip("万亿") == other.name.lstrip("万亿") and self.dimension == other.dimension
        return self.dimension == other.dimension


@cache
def _spellings() -> dict[str, tuple[Unit, ...]]:
    """Each spelling's meanings. A measure word comes first: it is the safe one, as it converts to nothing."""
    table = tomllib.loads((ASSETS / "units.toml").read_text(encoding="utf-8"))
    meanings = defaultdict(list)
    for word in table["counting"].split():
        meanings[word].append(Unit(word, COUNT, Fraction(1)))
    for dimension, units in table["measures"].items():
        for name, entry in units.items():
            for spelling in (name, *entry.get("also", "").split()):
                meanings[spelling].append(Unit(name, dimension, Fraction(entry["size"])))
    return {spelling: tuple(units) for spelling, units in meanings.items()}


@lru_cache(maxsize=4096)
def meanings(written: str) -> tuple[Unit, ...]:
    """Every unit that `written` can stand for."""
    spelling = "".join(fold(written).split())
    if spelling in _spellings():
        return _spellings()[spelling]
    if rate := re.fullmatch("([^/每]+)(?:/每?|每)([^/每]+)", spelling):
        return tuple(
            Unit(f"{top.name}/{bottom.name}", f"{top.dimension}/{bottom.dimension}", top.size / bottom.size)
            for top in meanings(rate[1])
            for bottom in sorted(meanings(rate[2]), key=lambda unit: unit.dimension != "time")
        )
    if spelling[:1] in MULTIPLIERS:
        units = _spellings().get(spelling[1:], ()) if spelling[1:] else (Unit("", COUNT, Fraction(1)),)
        return tuple(
            Unit(spelling[0] + unit.name, unit.dimension, unit.size * MULTIPLIERS[spelling[0]])
            for unit in units
        )
    return ()


_MARKS = regex(
    "成绩|得了?[0-9]*分(?!钟)|每题|比分|语文|数学|国语|[总平均满]分(?![给成到钟])|考|测验|评委|扣|[答做][对错]|投篮|分数"
)
_CLOCKWORK = regex("[时秒]|[每/]分|分钟|速|[走跑行骑游飞]|用了|[点:][0-9]")
_COINS = regex("[元角毛钱币]")
_PRICES = regex("块钱|[0-9两三五]块[0-9五]|[0-9]毛|(?:[价付找花]|卖)[^,。?]{0,3}[0-9]块[,。]")
_BARE_PIECES = regex("[0-9两三五十]块[,。.一]")
_LAPS = regex("[转滚绕沿围][^,。?每]{0,10}[0-9一两几少]周")
_ROUND_THINGS = regex("周长|圆|跑道|操场|每[分秒]")


def find_unit(written: str, text: str = "") -> Unit | None:
    """The unit that `written` stands for. `text`, the problem around it, decides 分, 块, 周, 斤 and 两."""
    units = _regional_meanings(written, text)
    if len(units) < 2:
        return units[0] if units else None
    dimension = _likely_dimension(fold(written).strip(), text or written)
    return next((unit for unit in units if unit.dimension == dimension), units[0])


def _regional_meanings(written: str, text: str) -> tuple[Unit, ...]:
    units = meanings(written)
    if len(units) < 2 or not units[0].name.endswith(("斤", "两")):
        return units
    is_taiwanese, dimension = _weighing_custom(text or written)
    return tuple(
        unit for unit in units if unit.dimension.endswith(dimension) and ("台" in unit.name) == is_taiwanese
    )


@lru_cache(maxsize=256)
def _weighing_custom(text: str) -> tuple[bool, str]:
    """Whether 斤 and 两 are Taiwan's, and their dimension."""
    if "台斤" in fold(text):
        return True, "mass"
    return False, "catty" if is_traditional(text) else "mass"


@lru_cache(maxsize=256)
def _likely_dimension(spelling: str, text: str) -> str:
    folded = fold(text)
    match spelling:
        case "分" if _MARKS.search(folded):
            return COUNT
        case "分" if re.search(f"[0-9{COUNTS_TO_NINE}][角毛]", folded):
            return "money"
        case "分":
            return "time" if _CLOCKWORK.search(folded) else "money" if _COINS.search(folded) else COUNT
        case "块":
            is_priced = _PRICES.search(folded) or ("钱" in folded and _BARE_PIECES.search(folded))
            return "money" if is_priced and "元" not in folded else COUNT
        case "周":
            is_lap = _LAPS.search(folded) or (_ROUND_THINGS.search(folded) and "天" not in folded)
            return COUNT if is_lap else "time"
    return ""


# Words that only begin like a unit: 12分成3份, 8平均, 3年级.
_NOT_A_UNIT = regex(
    "分[成给别之为配到解母子数]|年级|角[形板]|码头|升[高到旗]|季节|日[记历本]|月[饼亮季]|年[龄糕]|天[鹅花平空]|坪上|时[候间]|打[字折扫球电算了印工完破开包七八九]"
    "|打(?![0-9]+元)[0-9]|对[应折于]|面[积粉包]|周长|圆[柱锥形心]|人民币|下[午降面来去]|把它"
    "|行[驶走了]|两[个数位人者地]|里面|毛[巾衣线笔]|本[来身金]|发[现给]|级别|转[化换]|部分|根据|题目|台[币湾北]|笔记|样多|方[形法向案砖面程格块阵式差便米巾桌队框糖]"
)


def unit_at(text: str, position: int) -> str:
    """The longest unit that starts at `position`, as written there; empty where none does."""
    ahead = fold(text[position : position + _LONGEST_UNIT])
    if ahead[:1] not in _first_characters():
        return ""
    multiplier = int(ahead[:1] in MULTIPLIERS)
    length = multiplier + _simple_unit_length(ahead[multiplier:])
    if length and ahead[length : length + 1] in ("/", "每"):
        doubled = int(ahead.startswith("/每", length))
        below = doubled + _simple_unit_length(ahead[length + 1 + doubled :])
        after = ahead[length + 1 + below :][:1]
        # 60千米每小时的速度 is a rate; 走了6千米每小时走2千米 has only lost its comma.
        if below and (ahead[length] == "/" or after in ",。.;?的") and meanings(ahead[: length + 1 + below]):
            length += 1 + below
    return text[position : position + length]


@cache
def _first_characters() -> frozenset[str]:
    return frozenset(spelling[0] for spelling in (*_spellings(), *MULTIPLIERS))


def _simple_unit_length(ahead: str) -> int:
    if _NOT_A_UNIT.match(ahead):
        return 0
    spellings = _spellings()
    for length in range(min(len(ahead), 6), 0, -1):
        if ahead[:length] in spellings and not _runs_on(ahead[length - 1], ahead[length : length + 1]):
            return length
    return 0


def _runs_on(last: str, following: str) -> bool:
    """Whether a Latin symbol is only the start of a word (`mile`), or its exponent of a number (`1m20cm`)."""
    both = last + following
    return len(both) == 2 and both.isascii() and (both.isalpha() or both.isdigit())


def conversion_fact(from_written: str, to_written: str, text: str = "") -> str | None:
    """`1時＝60分`: the larger unit on the left, both as given. None where there is nothing to convert."""
    pair = convertible_pair(from_written, to_written, text)
    if pair is None or pair[0].name == pair[1].name:
        return None
    ratio = pair[0].size / pair[1].size
    if ratio >= 1:
        return f"1{from_written}＝{write_exact(ratio)}{to_written}"
    return f"1{to_written}＝{write_exact(1 / ratio)}{from_written}"


def convertible_pair(first: str, second: str, text: str = "") -> tuple[Unit, Unit] | None:
    """The meanings in which two units convert: 分 is a minute beside 時, and a cent beside 角."""
    text = text or first + second
    pairs = product(_regional_meanings(first, text), _regional_meanings(second, text))
    return next(((a, b) for a, b in pairs if a.converts_to(b)), None)
