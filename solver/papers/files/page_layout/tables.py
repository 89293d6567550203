"""The tables and frames that a page's rules make."""

from bisect import bisect
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from solver.papers.files.page_layout.geometry import Box, enclosing

_TOUCH = 1.5
# More are hatching or squared paper.
_MOST_RULES = 400


class Table(NamedTuple):
    box: Box
    xs: list[float]
    """Where its columns part, from the left, with both edges."""
    ys: list[float]
    """Where its rows part, from the bottom, with both edges."""
    level: list[Box]
    upright: list[Box]

    @property
    def shape(self) -> tuple[int, int]:
        return max(len(self.ys) - 1, 1), max(len(self.xs) - 1, 1)

    def cell_of(self, box: Box) -> tuple[int, int]:
        """Its row from the top, and its column. A merged cell goes by its first of each."""
        left = max(
            (rule.x for rule in self.upright if _spans_y(rule, box.y) and rule.x < box.x), default=None
        )
        top = min((rule.y for rule in self.level if _spans_x(rule, box.x) and rule.y > box.y), default=None)
        row = 0 if top is None else len(self.ys) - bisect(self.ys, top + _TOUCH)
        return max(row, 0), 0 if left is None else max(bisect(self.xs, left + _TOUCH) - 1, 0)

    def right_of(self, box: Box) -> float:
        walls = (rule.x for rule in self.upright if _spans_y(rule, box.y) and rule.x > box.x)
        return min(walls, default=self.box.right)


def find_tables(rules: list[Box], page: Box) -> tuple[list[Table], list[Box]]:
    """Each set of rules that touch, the smallest first, and the level rules that touch nothing."""
    level = _joined(rule for rule in rules if rule.width > rule.height)
    turned = _joined(_turned(rule) for rule in rules if rule.width <= rule.height)
    upright = [_turned(rule) for rule in turned if rule.width > 3 * _TOUCH][:_MOST_RULES]
    level = sorted(level, key=lambda rule: -rule.width)[: 5 * _MOST_RULES]
    # The page's border and the line between its columns may touch tables, but are no part of them.
    long = [wall for wall in upright if _longest_stretch(wall, level) > page.height / 2]
    upright = [wall for wall in upright if wall not in long]
    groups: list[set[Box]] = []
    free = []
    for rule in level:
        touched = {wall for wall in upright if _spans_y(wall, rule.y) and _spans_x(rule, wall.x)}
        if touched:
            joined = [group for group in groups if group & touched]
            groups = [group for group in groups if not group & touched] + [touched.union([rule], *joined)]
        else:
            free.append(rule)
    if dividers := [wall for wall in long if abs(wall.x - page.x) < 0.3 * page.width]:
        box = enclosing(dividers)._replace(left=page.left, right=page.right)
        groups.append({*dividers, box._replace(bottom=box.top), box._replace(top=box.bottom)})
    return sorted(map(_table, groups), key=lambda table: table.box.width * table.box.height), free


def _longest_stretch(wall: Box, level: list[Box]) -> float:
    """That no rule touches."""
    met = (rule.y for rule in level if _spans_y(wall, rule.y) and _spans_x(rule, wall.x))
    return max(upper - lower for lower, upper in pairwise(sorted((wall.bottom, wall.top, *met))))


def _table(rules: set[Box]) -> Table:
    box = enclosing(rules)
    level = [rule for rule in rules if rule.width > rule.height]
    upright = [rule for rule in rules if rule.width <= rule.height]
    xs = _distinct([box.left, box.right, *(rule.x for rule in upright)])
    return Table(box, xs, _distinct([box.bottom, box.top, *(rule.y for rule in level)]), level, upright)


def _distinct(positions: list[float]) -> list[float]:
    """A double line counts once."""
    ordered = sorted(positions)
    return [ordered[0], *(after for before, after in pairwise(ordered) if after - before > 3 * _TOUCH)]


def _joined(level: Iterable[Box]) -> list[Box]:
    joined: list[Box] = []
    for _, row in groupby(
        sorted(level, key=lambda rule: (round(rule.y), rule.left)), lambda rule: round(rule.y)
    ):
        pieces: list[Box] = []
        for rule in row:
            touches = pieces and pieces[-1].gap_across(rule) < 0.8
            pieces.append(enclosing((pieces.pop(), rule)) if touches else rule)
        joined += pieces
    return joined


def _turned(box: Box) -> Box:
    return Box(box.bottom, box.left, box.top, box.right)


def _spans_x(rule: Box, x: float) -> bool:
    return rule.left - _TOUCH < x < rule.right + _TOUCH


def _spans_y(rule: Box, y: float) -> bool:
    return rule.bottom - _TOUCH < y < rule.top + _TOUCH
