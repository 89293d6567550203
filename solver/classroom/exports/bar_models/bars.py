"""What a bar model shows, and its drawing. Lengths are the problem's own amounts, all to one scale."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.classroom.exports.drawing import Drawing, Stroke, Text
from solver.classroom.exports.typesetting import width

_SIZE, _LONGEST_BAR = 9.5, 230
_LEVEL, _BRACE, _TICK = 20, 6, 3.5


class Brace(NamedTuple):
    start: Fraction
    end: Fraction
    label: str
    is_above: bool = False


class Bar(NamedTuple):
    length: Fraction
    braces: Sequence[Brace] = ()
    ticks: Sequence[Fraction] = ()
    """One beyond the bar's end shows by how much it falls short, and is reached by a dashed line."""
    name: str = ""

    @property
    def reach(self) -> Fraction:
        return max((self.length, *self.ticks))


class BarModel(NamedTuple):
    bars: Sequence[Bar]
    total: str = ""
    """On a brace around all the bars."""


def draw_bars(model: BarModel) -> Drawing:
    scale = _LONGEST_BAR / float(max(bar.reach for bar in model.bars))
    left = max(width(bar.name) for bar in model.bars) * _SIZE + 8
    whole, heights = Drawing(), []
    for bar in model.bars:
        drawing, height = _bar(bar, left, scale)
        heights.append(whole.height + height)
        whole = whole.over(drawing.moved(0, whole.height))
    if not model.total:
        return whole
    top, bottom, x = heights[0] - 5, heights[-1] + 3, whole.width + 2
    brace = tuple((x + out, along) for along, out in _brace(top, bottom))
    label = Text(model.total, x + _BRACE + 3, (top + bottom) / 2 + 0.35 * _SIZE, _SIZE)
    return whole.over(Drawing(label.x + width(model.total) * _SIZE + 4, bottom, (label,), (brace,)))


def _bar(bar: Bar, left: float, scale: float) -> tuple[Drawing, float]:
    """And how far down its line is."""

    def at(amount: Fraction) -> float:
        return left + float(amount) * scale

    end, reach = at(bar.length), at(bar.reach)
    texts = [Text(bar.name, 0, 0.25 * _SIZE, _SIZE)] * bool(bar.name)
    strokes: list[Stroke] = [((left, 0), (end, 0))]
    strokes += [((at(tick), -_TICK), (at(tick), 0)) for tick in (Fraction(0), *bar.ticks, bar.length)]
    strokes += [((x, 0), (min(x + 2.5, reach), 0)) for x in range(int(end) + 3, int(reach), 5)]
    taken: list[tuple[int, float, float]] = []
    for brace in sorted(bar.braces, key=lambda brace: brace.end - brace.start):
        start, stop, half = at(brace.start), at(brace.end), width(brace.label) * _SIZE / 2 + 1
        middle, side = max((start + stop) / 2, half), -1 if brace.is_above else 1
        low, high, level = min(start, middle - half), max(stop, middle + half), side
        while any(each == level and low < to - 0.1 and since < high - 0.1 for each, since, to in taken):
            level += side
        taken.append((level, low, high))
        y = (level - side) * _LEVEL + (-_TICK - 1.5 if brace.is_above else 2)
        strokes.append(tuple((along, y + side * out) for along, out in _brace(start, stop)))
        baseline = y - _BRACE - 2.5 if brace.is_above else y + _BRACE + _SIZE
        texts.append(Text(brace.label, middle, baseline, _SIZE, True))
    levels = [0, *(level for level, _, _ in taken)]
    above, right = 8 - min(levels) * _LEVEL, max([reach, *(to for _, _, to in taken)])
    return Drawing(right + 2, 5 + max(levels) * _LEVEL, tuple(texts), tuple(strokes)).moved(0, above), above


def _brace(start: float, end: float) -> Iterator[tuple[float, float]]:
    """A curly brace, as distances along it and out from it."""
    middle, curl, half = (start + end) / 2, min(4, (end - start) / 4), _BRACE / 2
    arm = ((0, 0), (0.3, 0.7), (1, 1))
    yield from ((start + curl * along, half * out) for along, out in arm)
    yield from ((middle - curl * along, _BRACE - half * out) for along, out in reversed(arm))
    yield from ((middle + curl * along, _BRACE - half * out) for along, out in arm)
    yield from ((end - curl * along, half * out) for along, out in reversed(arm))
