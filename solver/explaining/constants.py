"""Where the numbers in a working come from, when the problem doesn't state them that way."""

import re
from collections.abc import Iterator
from fractions import Fraction

from solver.arithmetic.expression import Number, leaves
from solver.arithmetic.numbers import write_exact
from solver.arithmetic.printer import spell
from solver.explaining.asking import asks_in_two_units
from solver.explaining.outcome import Outcome
from solver.explaining.story import Story
from solver.reading.units import conversion_fact

_CIRCLE = "圆|半径|直径"
# A constant, the words that must all be in the story, and the catalogue key of its source.
_SOURCES: tuple[tuple[int, tuple[str, ...], str], ...] = (
    (180, ("三角形", "角"), "explaining.source_triangle_angles"),
    (360, ("四边形", "角"), "explaining.source_quadrilateral_angles"),
    (90, ("直角",), "explaining.source_right_angle"),
    (2, ("三角形", "面积"), "explaining.source_triangle_area"),
    (2, ("梯形", "面积"), "explaining.source_trapezium_area"),
    (3, ("圆锥",), "explaining.source_cone"),
    (2, ("长方形", "周长|四周|一[圈周]|围"), "explaining.source_rectangle"),
    (4, ("正方形", "周长|四周|一[圈周]|围"), "explaining.source_square"),
    (6, ("正方体", "表面"), "explaining.source_cube_faces"),
    (12, ("正方体", "棱"), "explaining.source_cube_edges"),
    (2, (_CIRCLE, "半径|直径|面积"), "explaining.source_diameter"),
    (2, ("往返|来回",), "explaining.source_return_trip"),
    (2, ("两[侧旁边]",), "explaining.source_both_sides"),
    (2, ("一半",), "explaining.source_half"),
    (4, ("[腿脚]",), "explaining.source_four_legs"),
    (2, ("[腿脚]",), "explaining.source_two_legs"),
    (12, ("年", "月"), "explaining.source_year"),
    (12, ("[一半两0-9]打",), "explaining.source_dozen"),
    (365, ("年", "[天日]"), "explaining.source_year_days"),
    (7, ("周|星期|礼拜",), "explaining.source_week"),
    (24, ("[天日夜]", "时"), "explaining.source_day"),
    (60, ("时", "分"), "explaining.source_hour"),
    (60, ("分", "秒"), "explaining.source_minute"),
    (3, ("季", "月"), "explaining.source_quarter"),
)
_SPOKEN_KINDS = ("discount", "tenths", "half", "dozen")


def write_notes(outcome: Outcome) -> tuple[str, ...]:
    notes = [note for leaf in leaves(outcome.expression) for note in _notes_for(leaf, outcome)]
    if change := outcome.unit_change:
        notes.append(conversion_fact(change.before.unit, change.after.unit, outcome.story.text) or "")
    if asks_in_two_units(outcome.asks):
        larger, smaller = (ask.unit.written if ask.unit else "" for ask in outcome.asks)
        notes.append(conversion_fact(larger, smaller, outcome.story.text) or "")
    return tuple(dict.fromkeys(filter(None, notes)))


def _notes_for(leaf: Number, outcome: Outcome) -> Iterator[str]:
    story = outcome.story
    quantity = story.quantity_of(leaf)
    if quantity is None or leaf.quantity is None:
        yield _source(leaf, outcome)
        return
    if quantity.conversion and leaf.value == quantity.working_value:
        yield from quantity.conversion.facts
    elif quantity.kind in _SPOKEN_KINDS:
        start, end = story.spans[leaf.quantity]
        yield f"{story.text[start:end]}＝{spell(leaf)}"


def _source(constant: Number, outcome: Outcome) -> str:
    story = outcome.story
    if constant.written == "π" or (constant.value == Fraction("3.14") and story.has(_CIRCLE)):
        return f"π≈{write_exact(constant.value)}"
    if units := outcome.dimensions.conversions.get(constant.value):
        return conversion_fact(units[0].written, units[1].written, story.text) or ""
    if constant.value == 1 and _stands_for_the_whole(story) and "%" not in constant.written:
        return story.say("explaining.source_whole")
    for value, cues, key in _SOURCES:
        if constant.value == value and all(re.search(cue, story.plain) for cue in cues):
            return story.say(key)
    return ""


def _stands_for_the_whole(story: Story) -> bool:
    shares = ("fraction", "percent", "discount", "tenths", "half")
    has_share = any(quantity.kind in shares and not quantity.unit for quantity in story.problem.quantities)
    return has_share or story.has("单独|独做|合[做作修]")
