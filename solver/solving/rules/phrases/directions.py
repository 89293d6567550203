"""Points of the compass: opposite ways, and what lies to either hand."""

import re

from solver.core.patterns import regex
from solver.solving.rules.phrases.claims import Said, Slot, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Words

_OPPOSITE = str.maketrans("东西南北", "西东北南")
_HEADING = regex(r"([东西南北])(?:偏([东西南北])([0-9]+)[°度]|([东西南北]))?(?:方向|[方面边])?上?")
_BEARINGS = {"北": 0, "东": 90, "南": 180, "西": 270}


def _bearing(words: str) -> int:
    if not (found := _HEADING.fullmatch(words)):
        raise ValueError("no direction")
    start, towards = _BEARINGS[found[1]], _BEARINGS[found[2] or found[4] or found[1]]
    return (start + {0: 0, 90: 1, 270: -1}.get((towards - start) % 360, 0) * int(found[3] or 45)) % 360


@phrase(
    "fact",
    "<:[^在_]+>在<:[^在的_]+>[的]<:[东西南北][东西南北偏0-9°度]*>(方向|[方面边])?上?"
    "<:(?:距离是?)?(?:[0-9]+千?米处?)?>(那么|则)?<:[^在_]+>就?在<:[^在的_]+>[的]<:_|[东西南北][东西南北偏0-9°度]*>(方向|[方面边])?上?"
    "<:(?:距离是?)?(?:[0-9]+千?米处?)?>",
)
def _opposite(at: Context, *words: str) -> Reading | Said | None:
    first, second, heading, distance, third, fourth, answer, back = words
    if (first, second, distance) != (fourth, third, back):
        return None
    if answer == "_":
        return settle(at, [(Slot("_"), Words(heading.translate(_OPPOSITE)))], None)
    return Said(is_true=(_bearing(heading) - _bearing(answer)) % 360 == 180)


_TURNS = {"前": 0, "右": 90, "后": 180, "左": 270}
_POINTS = ("北", "东北", "东", "东南", "南", "西南", "西", "西北")
_PERSON = "(你|我|他|她|小.)?"


@phrase("facing", f"当?{_PERSON}面[向朝对]着?<:[东西南北]+>[方面]?(站立|站着)?时?")
def _facing(at: Context, point: str) -> int:
    return _bearing(point)


@phrase("facing", f"<:早[晨上]|清晨|傍晚>(起来)?当?{_PERSON}面[向朝对]着?太阳(站立)?时?")
def _facing_the_sun(at: Context, time: str) -> int:
    return 270 if time == "傍晚" else 90


@phrase("facing", f"{_PERSON}的<:[前后左右]>手?[面边方]是<:[东西南北]+>[方面]?")
def _flanked(at: Context, side: str, point: str) -> int:
    return _bearing(point) - _TURNS[side]


@phrase("fact", f"<facing>(那么)?<:(?:{_PERSON}的?[前后左右]手?[面边方]是(?:_|[东西南北]+)[方面]?)+>")
def _around(at: Context, ahead: int, words: str) -> Reading:
    sides = re.findall("([前后左右])手?[面边方][是为](_|[东西南北]+)", words)
    points = [Words(_POINTS[(ahead + _TURNS[side]) % 360 // 45], wrong="[东西南北]+") for side, _ in sides]
    return settle(at, [(Slot(given), point) for (_, given), point in zip(sides, points, strict=True)], None)
