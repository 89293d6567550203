"""A problem as it was read: its text and the quantities in it."""

from collections.abc import Collection
from fractions import Fraction
from typing import Literal, get_args

from solver.core.expression import Number
from solver.core.numbers import Exact, write_exact
from solver.core.records import Many, Record

QuantityKind = Literal[
    "digits",  # 12, 2.5, 12,500, 1.5万
    "fraction",  # 3/4, 四分之一, 1½
    "percent",  # 45%, 百分之十五
    "numeral",  # 十二支, 两个半小时
    "discount",  # 八折
    "tenths",  # 二成
    "half",  # 一半
    "dozen",  # 一打
    "compound",  # 3公尺5公分
    "incidental",  # a number that names or points, and is seldom computed with: 8:30, 两地, 一个
]
QUANTITY_KINDS: tuple[QuantityKind, ...] = get_args(QuantityKind)
SHARE_KINDS: tuple[QuantityKind, ...] = ("fraction", "percent", "discount", "tenths", "half")


class Conversion(Record):
    """The same amount in the unit that the problem is worked in."""

    value: Exact
    unit: str
    facts: Many[str]
    """What it rests on, in the problem's own script: `1公尺＝100公分`."""


class Quantity(Record):
    start: int
    end: int
    """`text[start:end]` is the number as written, with any 折 or %. A compound keeps its inner units."""
    value: Exact
    kind: QuantityKind
    unit: str = ""
    """As written after the number. A compound's value is in its last unit: 2元5角 is 25 角."""
    written: str = ""
    """How a working spells the value, where that isn't the plain way: `3/4`, `45%`, `2又1/3`."""
    conversion: Conversion | None = None

    @property
    def working_value(self) -> Fraction:
        return self.conversion.value if self.conversion else self.value

    @property
    def working_unit(self) -> str:
        return self.conversion.unit if self.conversion else self.unit


class Problem(Record):
    text: str
    quantities: Many[Quantity]
    asked_unit: str = ""
    """The unit after 多少, 几 or a blank, as written."""
    asked_parts: Many[str] = ()
    """The units of a question such as 几元几角, the largest first. `asked_unit` is then the last of them."""
    unsettled_units: bool = False
    """Whether units are mixed in a way that the reader could not convert, so the answer needs checking."""

    def numbers(self, kinds: Collection[QuantityKind] = QUANTITY_KINDS) -> list[Number]:
        """The quantities of these kinds as leaves, in text order and in their working units."""
        return [
            Number(quantity.working_value, _working_spelling(quantity), index)
            for index, quantity in enumerate(self.quantities)
            if quantity.kind in kinds
        ]


def _working_spelling(quantity: Quantity) -> str:
    if quantity.written and quantity.working_value == quantity.value:
        return quantity.written
    return write_exact(quantity.working_value)
