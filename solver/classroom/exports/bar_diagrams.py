"""A bar model as textbooks draw it: line segments to one scale, with braces and labels."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from solver.classroom.exports.drawing import Drawing, Stroke, Text
from solver.classroom.exports.typesetting import width
from solver.solving.methods.bar_models import Bar, BarModel

_SIZE, _LONGEST_BAR = 9.5, 230
_LEVEL, _BRACE, _TICK = 21, 6, 3.5


def draw_bars(model: BarModel) -> Drawing:
    return reduce(Drawing.over, bar_layers(model))


def bar_layers(model: BarModel, longest: float = _LONGEST_BAR) -> list[Drawing]:
    """In the order that a teacher draws them: each bar, and then the brace around them all."""
    scale = longest / float(max(bar.reach for bar in model.bars))
    left = max(width(bar.name) for bar in model.bars) * _SIZE + 8
    whole, heights, layers = Drawing(), [], []
    for bar in model.bars:
        drawing, height = _bar(bar, left, scale)
        heights.append(whole.height + height)
        layers.append(drawing.moved(0, whole.height))
        whole = whole.over(layers[-1])
    if not model.total:
        return layers
    top, bottom, x = heights[0] - 5, heights[-1] + 3, whole.width + 2
    brace = tuple((x + out, along) for along, out in _brace(top, bottom))
    label = Text(model.total, x + _BRACE + 3, (top + bottom) / 2 + 0.35 * _SIZE, _SIZE)
    return [*layers, Drawing(label.x + width(model.total) * _SIZE + 4, bottom, (label,), (brace,))]


def _bar(bar: Bar, left: float, scale: float) -> tuple[Drawing, float]:
    """And how far down its line is."""

    def at(amount: Fraction) -> float:
        return left + float(amount) * scale

    end, reach = at(bar.length), at(bar.reach)
    texts = [Text(bar.name, 0, 0.25 * _SIZE, _SIZE)] * bool(bar.name)
    strokes: list[Stroke] = [((left, y), (end, y)) for y in (0, 0.5)]  # Bolder than the braces.
    strokes += [((at(tick), -_TICK), (at(tick), 0)) for tick in (Fraction(0), *bar.ticks, bar.length)]
    strokes += [((x, 0), (min(x + 2.5, reach), 0)) for x in range(int(end) + 3, int(reach), 5)]
    taken: list[tuple[int, Stroke]] = []
    for brace in sorted(bar.braces, key=lambda brace: brace.end - brace.start):
        start, stop, half = at(brace.start), at(brace.end), width(brace.label) * _SIZE / 2 + 1
        middle, side = max((start + stop) / 2, half), -1 if brace.is_above else 1
        spans, level = ((start, stop), (middle - half, middle + half)), side
        while any(each == level and any(map(_overlap, spans, others)) for each, others in taken):
            level += side
        taken.append((level, spans))
        y = (level - side) * _LEVEL + (-_TICK - 2 if brace.is_above else 3.5)
        strokes.append(tuple((along, y + side * out) for along, out in _brace(start, stop)))
        baseline = y - _BRACE - 2.5 if brace.is_above else y + _BRACE + _SIZE
        texts.append(Text(brace.label, middle, baseline, _SIZE, True))
    levels = [0, *(level for level, _ in taken)]
    above, right = 8 - min(levels) * _LEVEL, max([reach, *(spans[1][1] for _, spans in taken)])
    return Drawing(right + 2, 6 + max(levels) * _LEVEL, tuple(texts), tuple(strokes)).moved(0, above), above


def _overlap(first: tuple[float, float], second: tuple[float, float]) -> bool:
    return min(first[1], second[1]) - max(first[0], second[0]) > 0.1


def _brace(start: float, end: float) -> Iterator[tuple[float, float]]:
    """A curly brace, as distances along it and out from it."""
    middle, curl, half = (start + end) / 2, min(4, (end - start) / 4), _BRACE / 2
    arm = ((0, 0), (0.3, 0.7), (1, 1))
    yield from ((start + curl * along, half * out) for along, out in arm)
    yield from ((middle - curl * along, _BRACE - half * out) for along, out in reversed(arm))
    yield from ((middle + curl * along, _BRACE - half * out) for along, out in arm)
    yield from ((end - curl * along, half * out) for along, out in reversed(arm))
