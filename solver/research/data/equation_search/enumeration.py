"""Every small tree over some numbers whose value is near a target, found in floating point.

Subtrees of up to two operations are built from the leaves, and paths of up to three are undone from the
target. Where a path needs a value that a subtree has, they make a tree. Each tree also has a shadow, its
value on other numbers, by which equal formulas are known. The caller checks the finds exactly.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from solver.core.expression import COMMUTATIVE, DIVISIONS, FOUR_OPERATORS, Operator
from solver.research.data.equation_search.columns import Column, apply, keys, least, shade

Tree = int | tuple[Operator, "Tree", "Tree | None"]
"""A leaf's place, or an operation. A square has no back operand, and a cube repeats its front one."""

REUSE_COST = 1.2
UNUSED_COST = 1.6
ROUNDING_COST = 0.6
_MOST_PENALTY = 3.3
_MOST_PAIRS = 5_000
_MOST_MEETINGS = 20_000
_SHORTLIST = 300
_MOST_FORMULAS = 24
_COST_RANGE = 4.5
_SETTLED_COST = 3.9
_BUCKETS = 65_521
_OPERATORS: tuple[Operator, ...] = ("+", "-", "*", "/", "floor", "ceil", "mod", "gcd", "lcm", "^")
_SQUARE, _NONE = _OPERATORS.index("^"), -1
_STEPS: tuple[tuple[Operator, bool], ...] = (
    *(("+", True), ("-", True), ("-", False), ("*", True), ("/", True), ("/", False), ("^", True)),
)
"""A path's steps: the operator, and whether the subtree still to be found is its front operand."""


class Leaf(NamedTuple):
    value: float
    shadow: float
    uses: int
    """One bit for a number of the text, and none for a constant."""
    penalty: float


class _Table(NamedTuple):
    """Subtrees, or paths. A path's `value` is the one it needs, `front` its parent and `back` a subtree."""

    value: Column
    shadow: Column
    uses: Column
    penalty: Column
    size: Column
    operator: Column
    front: Column
    back: Column

    def take(self, rows: Column) -> "_Table":
        return _Table(*(column[rows] for column in self))

    def join(self, *others: "_Table") -> "_Table":
        return _Table(*map(np.concatenate, zip(self, *others, strict=True)))

    def sized(self, size: int) -> Column:
        return np.flatnonzero(self.size == size)


class Enumeration:
    def __init__(self, leaves: Sequence[Leaf], wanted: int, operators: Collection[Operator]) -> None:
        """`wanted` has the bits of the leaves that a tree should use; `operators` go with + − × ÷."""
        self._wanted = wanted
        self._operators: list[Operator] = [*FOUR_OPERATORS, *sorted(operators)]
        value, shadow, uses, penalty = map(np.array, zip(*leaves, strict=True))
        zeros = np.zeros(len(leaves), dtype=int)
        self._trees = _Table(value, shadow, uses, penalty, zeros, zeros + _NONE, zeros, zeros)

    def search(self, target: float, margin: float) -> list[list[Tree]]:
        """The formulas that give `target`, the simplest first, each in its shortest forms."""
        with np.errstate(all="ignore"):
            for size in (1, 2):
                grown = self._grow(size, self._operators)
                is_new = ~np.isin(keys(grown.shadow, 44), keys(self._trees.shadow, 44))
                self._trees = self._trees.join(grown.take(np.flatnonzero(is_new)))
            paths = _Table(*map(np.array, ([target], [0.0], [0], [0.0], [0], [_NONE], [0], [0])))
            # Rounding can't be undone, so trees that end in it are built from the leaves, one size further.
            rounded = [each for each in self._operators if each in DIVISIONS[1:] and target.is_integer()]
            if last := self._operators if margin else rounded:
                grown = self._grow(3, last)
                trees = self._trees.join(grown.take(np.flatnonzero(abs(grown.value - target) <= margin)))
                self._trees = trees._replace(
                    value=np.where(abs(trees.value - target) <= margin, target, trees.value)
                )
            for size in (1, 2):
                paths = paths.join(self._undo(paths, size))
            met = self._meet(paths)
            # Beside a short tree that uses every number, no long one would be preferred.
            if not np.any(self._cost(met) < _SETTLED_COST):
                paths = paths.join(self._undo(paths, 3))
                met = self._meet(paths)
            return self._formulas(paths, met, target)

    def _grow(self, size: int, operators: Sequence[Operator]) -> _Table:
        trees = self._trees
        splits = [(trees.sized(size - 1 - small), trees.sized(small)) for small in range((size + 1) // 2)]
        pairs = self._pairs(trees, splits)
        is_apart = (pairs.front > pairs.back) & (pairs.uses != 0)
        pairs = pairs.take(np.flatnonzero(is_apart))
        turned = pairs._replace(front=pairs.back, back=pairs.front)
        parts = []
        for operator in (each for each in operators if each != "^"):
            for order in (pairs,) if operator in COMMUTATIVE else (pairs, turned):
                value = apply(operator, trees.value[order.front], trees.value[order.back])
                shadow = shade(operator, trees.shadow[order.front], trees.shadow[order.back])
                code = np.full(len(value), _OPERATORS.index(operator))
                penalty = order.penalty + ROUNDING_COST * (operator not in FOUR_OPERATORS)
                parts.append(order._replace(value=value, shadow=shadow, penalty=penalty, operator=code))
        if "^" in operators:
            rows = np.flatnonzero((trees.size == size - 1) & (trees.uses != 0))
            base = trees.take(rows)
            base = base._replace(size=base.size + 1, operator=rows * 0 + _SQUARE, front=rows)
            for power, back in ((2, rows * 0 + _NONE), (3, rows)):
                parts.append(base._replace(value=base.value**power, shadow=base.shadow**power, back=back))
        return _positive(parts)

    def _undo(self, paths: _Table, size: int) -> _Table:
        splits = [(paths.sized(size - 1 - beside), self._trees.sized(beside)) for beside in range(size)]
        pairs = self._pairs(paths, splits)
        need, other = paths.value[pairs.front], self._trees.value[pairs.back]
        needs = (need - other, need + other, other - need, need / other, need * other, other / need)
        parts = [
            pairs._replace(value=value, operator=np.full(len(value), step))
            for step, value in enumerate(needs)
        ]
        if "^" in self._operators:
            rows = paths.sized(size - 1)
            root = paths.take(rows)
            root = root._replace(value=np.sqrt(root.value), size=root.size + 1, front=rows, back=rows * 0)
            parts.append(root._replace(operator=np.full(len(rows), len(needs))))
        return _positive(parts)

    def _pairs(self, table: _Table, splits: list[tuple[Column, Column]]) -> _Table:
        """Rows of `table` beside subtrees: all that each split gives, or the least penalised."""
        front = np.concatenate([np.repeat(fronts, len(backs)) for fronts, backs in splits])
        back = np.concatenate([np.tile(backs, len(fronts)) for fronts, backs in splits])
        return self._couple(table, front, back, operations=1, most=_MOST_PAIRS)

    def _couple(self, table: _Table, front: Column, back: Column, operations: int, most: int) -> _Table:
        trees = self._trees
        reused = np.bitwise_count(table.uses[front] & trees.uses[back])
        penalty = table.penalty[front] + trees.penalty[back] + REUSE_COST * reused
        kept = np.flatnonzero(penalty <= _MOST_PENALTY)
        kept = kept[least(penalty[kept], most)]
        front, back, penalty = front[kept], back[kept], penalty[kept]
        size = table.size[front] + trees.size[back] + operations
        return _Table(
            penalty, penalty, table.uses[front] | trees.uses[back], penalty, size, size, front, back
        )

    def _meet(self, paths: _Table) -> _Table:
        """Each path, in `front`, with the subtrees that have the value it needs."""
        have, need = keys(self._trees.value), keys(paths.value)
        is_filled = np.zeros(_BUCKETS, dtype=bool)
        is_filled[have % _BUCKETS] = True
        hopeful = np.flatnonzero(is_filled[need % _BUCKETS])
        order = np.argsort(have, kind="stable")
        first, last = (np.searchsorted(have[order], need[hopeful], side) for side in ("left", "right"))
        counts = last - first
        if counts.sum() > _MOST_MEETINGS:
            counts = np.minimum(counts, max(2, _MOST_MEETINGS // int(np.count_nonzero(counts))))
        places = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
        return self._couple(paths, np.repeat(hopeful, counts), order[places], 0, _MOST_MEETINGS)

    def _cost(self, met: _Table) -> Column:
        return np.asarray(met.size + met.penalty + UNUSED_COST * np.bitwise_count(self._wanted & ~met.uses))

    def _formulas(self, paths: _Table, met: _Table, target: float) -> list[list[Tree]]:
        cost = self._cost(met)
        # The shortest trees stay in, whatever they cost, to expose those that pad them with ＋5－5.
        rows = np.union1d(least(cost, _SHORTLIST), least(met.size, _SHORTLIST))
        rows = rows[np.lexsort((cost[rows], met.size[rows]))]
        met, cost = met.take(rows), cost[rows]
        shadow, path = self._trees.shadow[met.back], met.front
        for _ in range(3):
            other = self._trees.shadow[paths.back[path]]
            done = (shadow + other, shadow - other, other - shadow, shadow * other, shadow / other)
            shadow = np.choose(paths.operator[path] + 1, (shadow, *done, other / shadow, shadow**2))
            path = paths.front[path]
        forms: dict[int, list[int]] = {}
        sizes, formulas = met.size.tolist(), keys(shadow, 36).tolist()
        for row in np.flatnonzero(np.isfinite(shadow) & (met.uses != 0)).tolist():
            known = forms.setdefault(formulas[row], [])
            if not known or (sizes[row] == sizes[known[0]] and len(known) < 6):
                known.append(row)
        forms.pop(int(keys(np.array([target]), 36)[0]), None)  # a tree in which the numbers cancel
        best = sorted(forms.values(), key=lambda rows: cost[rows[0]])[:_MOST_FORMULAS]
        # What costs far more than the best is luck, and is slow to check.
        best = [rows for rows in best if cost[rows[0]] <= cost[best[0][0]] + _COST_RANGE]
        return [
            [self._tree(paths, met.front[row], met.back[row]) for row in rows[: 6 if rank < 3 else 1]]
            for rank, rows in enumerate(best)
        ]

    def _tree(self, paths: _Table, path: int, subtree: int) -> Tree:
        tree = self._subtree(subtree)
        while path:
            operator, is_front = _STEPS[paths.operator[path]]
            other = self._subtree(paths.back[path])
            tree = (
                (operator, tree, None if operator == "^" else other) if is_front else (operator, other, tree)
            )
            path = paths.front[path]
        return tree

    def _subtree(self, row: int) -> Tree:
        trees = self._trees
        if trees.operator[row] == _NONE:
            return int(row)
        back = None if trees.back[row] == _NONE else self._subtree(trees.back[row])
        return _OPERATORS[trees.operator[row]], self._subtree(trees.front[row]), back


def _positive(parts: list[_Table]) -> _Table:
    table = parts[0].join(*parts[1:])
    return table.take(np.flatnonzero((table.value > 1e-9) & (table.value < 1e13)))
