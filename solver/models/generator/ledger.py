"""What is known about a pool's entries without the network: values, units and uses.

Training and search keep the same ledger, with one row for each hypothesis. Its columns are the text's numbers
(padded to the most in the batch), the constants, a wide language's letters, and then one entry for each step.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver.core.expression import EXPONENTS, WHOLE_DIVISIONS
from solver.models.formulation import LETTERS, NO_ANSWER
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.inputs import NO_UNIT, Text
from solver.models.trace import MAX_LEAVES

Array = NDArray[Any]
ABSENT, STATED, CONSTANT, UNKNOWN, REFUSAL, RESULT, TRUTH, EXTREME, EQUATION, GIVEN = range(10)
"""Where an entry comes from. Those from RESULT on are made by steps."""
_MADE_BY = {"<=": TRUTH, "<": TRUTH, "max": EXTREME, "min": EXTREME, "equals": EQUATION, "answer": GIVEN}
UNKNOWN_UNIT = -1


class Ledger(NamedTuple):
    """Each field is [rows, entries]."""

    origins: Array
    values: Array
    units: Array
    implied: Array
    copies: Array
    """How often the text states this value. An equation can't say which 3 it means, so they share uses."""
    uses: Array
    sizes: Array
    unknowns: Array
    """A bit for each unknown that the entry depends on. Its value is then only a stand-in."""

    @classmethod
    def start(cls, texts: Sequence[Text], config: GeneratorConfig) -> Self:
        places = max(1, *(len(text.values) for text in texts))
        shape = len(texts), places + len(config.fixed_entries())
        origins, units, uses, unknowns = np.zeros((4, *shape), dtype=np.int64)
        values, implied = np.ones(shape), np.zeros(shape, dtype=bool)
        origins[:, places:] = CONSTANT
        values[:, places:] = [float(constant.value) for constant in config.fixed_entries()]
        if config.wide_language:
            origins[:, -len(LETTERS) :] = [REFUSAL if name == NO_ANSWER else UNKNOWN for name in LETTERS]
            unknowns[:, -len(LETTERS) : -1] = 2 ** np.arange(len(LETTERS) - 1)
        for row, text in enumerate(texts):
            count = len(text.values)
            origins[row, :count], values[row, :count], units[row, :count] = STATED, text.values, text.units
            implied[row, places : places + len(text.implied)] = text.implied
        stated = origins == STATED
        copies = ((values[:, :, None] == values[:, None, :places]) & stated[:, None, :places]).sum(2)
        copies = np.where(stated, copies, 1)
        return cls(origins, values, units, implied, copies, uses, np.ones_like(uses), unknowns)

    @classmethod
    def stacked(cls, ledgers: Sequence[Self]) -> Self:
        """The rows of all, with absent entries where one has fewer."""
        entries = max(ledger.values.shape[1] for ledger in ledgers)
        parts = []
        for fields in zip(*ledgers, strict=True):
            parts.append(np.zeros((sum(map(len, fields)), entries), dtype=fields[0].dtype))
            row = 0
            for field in fields:
                parts[-1][row : row + len(field), : field.shape[1]] = field
                row += len(field)
        return cls(*parts)

    def at(self, rows: Array) -> Self:
        return type(self)(*(field[rows] for field in self))

    def after(self, operators: Array, fronts: Array, backs: Array, results: Array) -> Self:
        """With each row's step taken. `operators` are names, and `results` are the steps' values."""
        rows, stated = np.arange(len(results)), self.origins == STATED
        uses = self.uses.copy()
        for chosen in (fronts, backs):
            shared = stated & stated[rows, chosen, None] & (self.values == self.values[rows, chosen, None])
            shared[rows, chosen] = True
            uses += shared
        front_size = self.sizes[rows, fronts]
        size = np.where(
            operators == "^", front_size * self.values[rows, backs], front_size + self.sizes[rows, backs]
        )
        unit = _result_unit(operators, self.units[rows, fronts], self.units[rows, backs])
        origin = [_MADE_BY.get(name, RESULT) for name in operators.tolist()]
        unknowns = self.unknowns[rows, fronts] | self.unknowns[rows, backs]
        grown = [np.concatenate([field, field[:, :1]], 1) for field in self._replace(uses=uses)]
        for field, last in zip(grown, (origin, results, unit, False, 1, 0, size, unknowns), strict=True):
            field[:, -1] = last
        return type(self)(*grown)

    def allowed_fronts(self, operators: Array) -> Array:
        """Every entry from which the operation can be finished."""
        name = operators[:, None]
        allowed = self._amounts() & self._takes_unknowns(name)
        allowed |= is_among(name, ("=", "answer")) & is_among(self.origins, (TRUTH, EXTREME))
        allowed |= is_among(name, ("max", "min")) & (self.origins == EXTREME)
        allowed |= (name == "=") & (self.origins == REFUSAL)
        allowed &= (name != "^") | (2 * self.sizes <= MAX_LEAVES)
        allowed &= ~is_among(name, WHOLE_DIVISIONS) | (self.values >= 0)
        allowed &= ~is_among(name, ("gcd", "lcm")) | self._counts()
        return allowed

    def allowed_backs(self, operators: Array, fronts: Array) -> Array:
        name, front_size = operators[:, None], self.sizes[np.arange(len(fronts)), fronts, None]
        # A plain number always fits, so that no hypothesis is left without a choice.
        allowed = self._amounts() & (self.sizes <= np.maximum(1, MAX_LEAVES - front_size))
        allowed &= self._takes_unknowns(name)
        allowed &= (name != "equals") | (
            self.unknowns | self.unknowns[np.arange(len(fronts)), fronts, None] > 0
        )
        allowed &= (name != "/") | (self.values != 0)
        allowed &= ~is_among(name, WHOLE_DIVISIONS) | (self.values > 0)
        allowed &= ~is_among(name, ("gcd", "lcm")) | self._counts()
        is_exponent = (self.origins == CONSTANT) & is_among(self.values, EXPONENTS)
        allowed &= (name != "^") | (is_exponent & (front_size * self.values <= MAX_LEAVES))
        allowed = np.where(name == "answer", np.arange(allowed.shape[1]) == fronts[:, None], allowed)
        return np.asarray(allowed)

    def _amounts(self) -> Array:
        return is_among(self.origins, (STATED, CONSTANT, UNKNOWN, RESULT))

    def _takes_unknowns(self, name: Array) -> Array:
        allowed: Array = (self.unknowns == 0) | is_among(name, ("+", "-", "*", "/", "equals", "answer", "="))
        return allowed

    def _counts(self) -> Array:
        whole: Array = (self.values > 0) & (self.values == np.floor(self.values))
        return whole


def is_among(array: Array, options: Sequence[object]) -> Array:
    """`np.isin`, which is slow on small arrays."""
    found: Array = np.logical_or.reduce([array == option for option in options])
    return found


def _result_unit(operators: Array, front: Array, back: Array) -> Array:
    """Only what is plain: a sum keeps its unit, and so does a multiple or a share."""
    either = np.where(front > NO_UNIT, front, back)
    scaled = np.where(back == NO_UNIT, front, np.where(front == NO_UNIT, back, UNKNOWN_UNIT))
    shared = np.where(back == NO_UNIT, front, np.where((front == back) & (front > 0), NO_UNIT, UNKNOWN_UNIT))
    keeps = is_among(operators, ("+", "-", "mod", "gcd", "lcm", *_MADE_BY))
    return np.where(
        keeps, either, np.where(operators == "*", scaled, np.where(operators == "^", UNKNOWN_UNIT, shared))
    )
