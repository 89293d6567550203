"""Shares of a whole whose size isn't given: a cake cut in eight, a price that rises and falls."""

import re
from fractions import Fraction
from typing import Any

from solver.core.numbers import write_exact
from solver.solving.rules.phrases.claims import Said, Slot, asks, say, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Value, Words

_PIECES = "[份块段片]"
_WHOLE = "(它|全长|总数|[这整][个根张条块][^0-9_的]{0,5})[的]"
_WHO = "<:[小阿][^0-9_]|[我他她]|爸爸|妈妈|哥哥|姐姐|弟弟|妹妹|爷爷|奶奶|>"
_TOOK = "(吃[了掉]|用[了去掉]|涂了|剪[去掉]|拿走)了?"
_SHARE = "<:_|_/_|[0-9]+/[0-9]+|.{1,2}分之.{1,2}>"
_MOVE = "<:涨价|提价|上涨|提高|降价|下降|降低>了?<:[0-9.]+%|[0-9]+/[0-9]+>"
_NOW = "(这时|那么|结果)?(现价|现在的价格|(这[件种台][^0-9_]{1,4}的)?(价格|售价))"
_TRENDS = {
    1: "提高了?|涨了|[变升]高了?|上涨了?|高了?|贵了?|比原[价来]高|高于原价",
    0: "不变|没有?变化?|相[同等]|一样",
    -1: "降低了?|降了|变低了?|下降了?|低了?|便宜了?|比原[价来]低|低于原价",
}


@phrase("fact", f"(把|将)?一[个根张条块][^0-9_平]{{1,6}}?<:平均|>[分切剪截]成了?<count>{_PIECES}")
def _cut(at: Context, evenly: str, count: int) -> Said | None:
    return None if at.names else Said(names={"equal parts" if evenly else "parts": Value.of(count)})


@phrase("fact", f"{_WHO}{_TOOK}(其中的)?<count>{_PIECES}")
def _taken(at: Context, who: str, count: int) -> Said | None:
    is_new = "equal parts" in at.names and f"taken {who}" not in at.names
    return Said(names={f"taken {who}": Value.of(count)}) if is_new else None


def _takings(at: Context) -> dict[str, int]:
    return {
        name.removeprefix("taken "): each.whole
        for name, each in at.names.items()
        if name.startswith("taken ") and isinstance(each, Value)
    }


def _parts(at: Context) -> int:
    if not isinstance(parts := at.names.get("equal parts"), Value):
        raise ValueError("nothing was cut evenly")
    return parts.whole


def _share(at: Context, count: int, words: str) -> Reading | None:
    """Not reduced, since it counts the parts."""
    parts = _parts(at)
    share = Value(Fraction(count, parts), f"{count}/{parts}")
    return settle(at, [(Slot(words), share)], None) if 0 < count <= parts else None


@phrase("fact", f"每一?{_PIECES}都?(是|占){_WHOLE}{_SHARE}")
def _of_each(at: Context, words: str) -> Reading | None:
    if "parts" in at.names and "_" not in words:
        return Reading(Said(is_true=False), (say(at, "not_evenly"),))
    return _share(at, 1, words)


@phrase("fact", f"(其中的|这样的)?<count>{_PIECES}就?(是|占){_WHOLE}{_SHARE}")
def _of_several(at: Context, count: int, words: str) -> Reading | None:
    return _share(at, count, words)


@phrase("fact", f"{_WHO}<:(?:两人|他们)?一?共|>{_TOOK}{_WHOLE}{_SHARE}")
def _of_taken(at: Context, who: str, in_all: str, words: str) -> Reading | None:
    takings = _takings(at)
    is_all = not who and (in_all or len(takings) == 1)
    return _share(at, sum(takings.values()) if is_all else takings.get(who, 0), words)


@phrase("fact", f"还?剩下?{_WHOLE}{_SHARE}", "还?剩下?<:_/_>")
def _of_rest(at: Context, words: str) -> Reading | None:
    return _share(at, _parts(at) - taken, words) if (taken := sum(_takings(at).values())) else None


@phrase("fact", f"(一[件种台]|某)[^0-9_]{{1,7}}?先?{_MOVE}(以?后)?(再|又|然后再?){_MOVE}后?")
def _repriced(at: Context, *moves: str) -> Reading | None:
    price, factors = Fraction(1), []
    for verb, written in zip(moves[::2], moves[1::2], strict=True):
        if not (share := at.sole("figure", written)) or share.number >= 1:
            return None
        price *= 1 - share.number if "降" in verb else 1 + share.number
        factors.append(f"(1{'－' if '降' in verb else '＋'}{written})")
    now = Value(price, f"{write_exact(price * 100)}%" if "%" in moves[1] + moves[3] else str(price))
    return Reading(Said(names={"price": now}), (f"{'×'.join(factors)}＝{now.printed}",))


@asks(f"{_NOW}是原价的<a>", category="fact")
def _of_old_price(at: Context) -> Value | None:
    return price if isinstance(price := at.names.get("price"), Value) else None


@phrase("fact", f"{_NOW}([与和]原[价来](相?比较?)?|比原[价来])?<:_|{'|'.join(_TRENDS.values())}>")
def _trend(at: Context, words: str) -> Reading | None:
    if not (price := _of_old_price(at)):
        return None
    trend = price.compared(Value.of(1))
    if words == "_":
        return settle(at, [(Slot(words), Words(("不变", "提高了", "降低了")[trend]))], None)
    return Reading(Said(is_true=bool(re.fullmatch(_TRENDS[trend], words))))


_THING = "<:[^0-9_比]{1,6}?>"
_MORE, _LESS = "多高长重快贵", "少低矮短轻慢"
_DIFFERS = f"<:[{_MORE}{_LESS}]>"
_FRACTION = "<:[0-9.]+%|[0-9]+/[0-9]+>"


@phrase(
    "fact",
    f"{_THING}比{_THING}{_DIFFERS}{_FRACTION}(那么|则|也就是)?{_THING}(就|一定)?比{_THING}{_DIFFERS}<a>",
)
def _turned_round(at: Context, *slots: Any) -> Reading | None:
    """男生比女生多1/4，女生就比男生少1/5: the other one is now the whole."""
    first, second, word, written, third, fourth, turned, slot = slots
    names = [re.sub("的?[人只棵个]?数$", "", each) for each in (first, second, fourth, third)]
    if at.names or names[:2] != names[2:] or (word in _MORE) == (turned in _MORE):
        return None
    if not (share := at.sole("figure", written)) or (word in _LESS and share.number >= 1):
        return None
    result = share.number / (1 + share.number if word in _MORE else 1 - share.number)
    step = f"{written}÷(1{'＋' if word in _MORE else '－'}{written})＝{result}"
    return settle(at, [(slot, Value(result, str(result)))], None, step)
