"""Instructions about how exactly, and in which form, to give the answer."""

from typing import Literal, NamedTuple

from solver.core.patterns import regex
from solver.solving.story.text import Span, Story, per_story

Direction = Literal["up", "down", "half_up"]

_COUNTS = {"一": 1, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5} | {str(n): n for n in range(1, 6)}
_PLACES = {"十分": 1, "百分": 2, "千分": 3, "万分": 4, "个": 0, "十": -1, "百": -2, "千": -3}
_PLACES |= {"万": -4, "十万": -5, "百万": -6, "千万": -7, "亿": -8}
_COUNT = f"[{''.join(_COUNTS)}]"
_PLACE = "|".join(sorted(_PLACES, key=len, reverse=True))
_KEEP = "(?:保留|精确|准确|四舍五入法?|概数|近似[值数]|舍去法?|进[位入]法?|[算求取]商?)[到至]?"
_INSTRUCTION = regex(
    rf"{_KEEP}(?:"
    rf"(?P<count>{_COUNT})位小数"
    rf"|小数点?以?[后下]?第?(?P<ordinal>{_COUNT})位"
    rf"|(?P<place>{_PLACE})位(?!数[字上])"
    rf"|(?<=[留到至取])整(?P<whole>[十百千万](?![克米瓦]))?)"
    r"|(?:精确|准确|保留)[到至](?P<step>0\.0{0,5}1|10{0,6})(?![0-9.])(?P<percent>%)?"
    rf"|省略(?P<dropped>{_PLACE})位?后面的尾数"
)
_UP = "进一法|无条件进[位入]"
_DOWN = "去尾法|无条件舍去"


class Precision(NamedTuple):
    places: int
    """Decimal places of the number as it is written; negative for tens, hundreds and so on."""
    span: Span


@per_story
def find_precision(story: Story, *, percent: bool = False) -> Precision | None:
    """The precision that the story asks for. With `percent`, places are those before the % sign."""
    match = _INSTRUCTION.search(story.plain)
    if match is None:
        return None
    if step := match["step"]:
        places = len(step) - 2 if "." in step else 1 - len(step)
        # 精确到0.001 speaks of the rate itself, and 精确到0.1% of its percentage.
        places -= 2 if percent and not match["percent"] and places >= 2 else 0
    elif count := match["count"] or match["ordinal"]:
        places = _COUNTS[count]
    else:
        places = _PLACES[match["place"] or match["whole"] or match["dropped"] or "个"]
    return Precision(places, Span(*match.span()))


def stated_direction(story: Story) -> Direction | None:
    if story.has(_UP):
        return "up"
    if story.has(_DOWN):
        return "down"
    return "half_up" if "四舍五入" in story.plain else None
