"""The amounts of one problem by dimension, and the conversions chosen for them so far."""

from fractions import Fraction
from typing import NamedTuple

from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.core.problem import Conversion
from solver.language.lexicon import COUNTS_TO_TEN, ONE_TO_TEN
from solver.language.quantities.asked import Asked
from solver.language.quantities.compounds import DOZEN, piece_word
from solver.language.quantities.passage import Mention, Passage
from solver.language.quantities.rates import Single, find_singles
from solver.language.units import COUNT, Unit, conversion_fact, convertible_pair

_END_OF_NUMBER = regex(f"[0-9{COUNTS_TO_TEN}百](?![0-9.{ONE_TO_TEN}百])")


class Target(NamedTuple):
    written: str
    unit: Unit


class Amount(NamedTuple):
    """A mention with its unit; for 60千米/时, with the unit above the line."""

    mention: Mention
    written: str
    unit: Unit


def _rescale(mention: Mention, factor: Fraction, unit: str, facts: tuple[str, ...]) -> None:
    """A speed may be converted twice, above its line and below."""
    so_far = mention.conversion or Conversion(value=mention.value, unit=mention.unit, facts=())
    mention.conversion = Conversion(value=so_far.value * factor, unit=unit, facts=so_far.facts + facts)


class Plan:
    def __init__(self, mentions: list[Mention], passage: Passage, asked: Asked, may_add: bool) -> None:
        self.passage = passage
        self.asked = asked
        self.may_add = may_add
        self.unsettled = False
        self._mentions = mentions
        self._added: list[Mention] = []
        self._singles = find_singles(mentions, passage, asked)
        self._amounts = [amount for mention in mentions if (amount := self._amount(mention))]
        self._pooled = {mention.start for mention in mentions if mention.in_pool}
        written = asked.unit.partition("/")[0]
        pair = convertible_pair(asked.units[0], written) if len(asked.units) > 1 else None
        unit = pair[1] if pair else passage.meaning(written)
        self._asked = Target(written, unit) if unit else None

    def _amount(self, mention: Mention) -> Amount | None:
        written = mention.unit.partition("/")[0]
        inner = self._inner_units(mention)
        # The first unit of 1時20分 says what its 分 is.
        pair = convertible_pair(inner[0], written, self.passage.original) if inner else None
        unit = pair[1] if pair else self.passage.meaning(written)
        return Amount(mention, written, unit) if unit and mention.in_pool else None

    def _inner_units(self, mention: Mention) -> list[str]:
        if mention.kind != "compound":
            return []
        numbers = _END_OF_NUMBER.finditer(self.passage.text, mention.start, mention.end)
        return [unit for n in numbers if n.end() < mention.end and (unit := self.passage.unit_at(n.end()))]

    @property
    def has_added(self) -> bool:
        return bool(self._added)

    def dimensions(self) -> set[str]:
        units = [item.unit for item in (*self._amounts, *self._singles, self._asked) if item]
        return {unit.dimension for unit in units} - {COUNT}

    def amounts(self, dimension: str) -> list[Amount]:
        return [amount for amount in self._amounts if amount.unit.dimension == dimension]

    def singles(self, dimension: str) -> list[Single]:
        return [single for single in self._singles if single.unit.dimension == dimension]

    def asked_in(self, dimension: str) -> Target | None:
        return self._asked if self._asked and self._asked.unit.dimension == dimension else None

    def leading_unit(self, amount: Amount) -> Target:
        """The 元 of 2元5角."""
        inner = self._inner_units(amount.mention)
        pair = convertible_pair(inner[0], amount.written, self.passage.original) if inner else None
        return Target(inner[0], pair[0]) if pair else Target(amount.written, amount.unit)

    def convert(self, amount: Amount, target: Target) -> None:
        if amount.unit.size == target.unit.size:
            return
        mention = amount.mention
        _, slash, below = (mention.conversion or mention).unit.partition("/")
        facts = self._facts([*self._inner_units(mention), amount.written], target.written)
        _rescale(mention, amount.unit.size / target.unit.size, target.written + slash + below, facts)

    def convert_all(self, amounts: list[Amount], target: Target) -> None:
        for amount in amounts:
            self.convert(amount, target)

    def _facts(self, units: list[str], target: str) -> tuple[str, ...]:
        units = [self.passage.in_script("个月", "個月") if unit == "月" else unit for unit in units]
        facts = (conversion_fact(unit, target, self.passage.original) for unit in units)
        return tuple(dict.fromkeys(fact for fact in facts if fact))

    def count_out(self, single: Single, target: Target) -> None:
        """Put 一周 in the pool as 7天."""
        if single.mention and single.is_below_a_line:
            above = (single.mention.conversion or single.mention).unit.partition("/")[0]
            facts = self._facts([single.written], target.written)
            _rescale(single.mention, target.unit.size / single.unit.size, f"{above}/{target.written}", facts)
            return
        if single.mention is None or not self.may_add:
            self.unsettled |= single.role != "period" and single.position not in self._pooled
            return
        self.convert(Amount(single.mention, single.written, single.unit), target)
        self.add(single.mention)

    def add(self, mention: Mention) -> None:
        self._added.append(mention)

    def finish(self) -> list[Mention]:
        taken = {position for mention in self._added for position in range(mention.start, mention.end)}
        kept = [m for m in self._mentions if taken.isdisjoint(range(m.start, m.end))]
        mentions = sorted(kept + self._added, key=lambda mention: mention.start)
        for mention in mentions:
            if mention.kind == "dozen":
                piece = piece_word(mentions, self.passage, self.asked) or self.passage.in_script("个", "個")
                mention.conversion = Conversion(
                    value=mention.value, unit=piece, facts=(f"1打＝{DOZEN}{piece}",)
                )
            elif mention.kind == "compound" and mention.conversion is None:
                mention.conversion = self._spell_out(mention)
        return mentions

    def _spell_out(self, compound: Mention) -> Conversion:
        """A compound has been converted even where it stays in its last unit."""
        facts = self._facts(self._inner_units(compound), compound.unit)
        if not facts:
            written = self.passage.as_written(compound.start, compound.unit_end(self.passage))
            facts = (f"{written}＝{write_exact(compound.value)}{compound.unit}",)
        return Conversion(value=compound.value, unit=compound.unit, facts=facts)
