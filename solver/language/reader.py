"""The one reader that training and solving share."""

from collections.abc import Sequence

from solver.core.limits import LONGEST_PROBLEM
from solver.core.messages import SuanshuError
from solver.core.numbers import bits
from solver.core.parser import MAX_LENGTH
from solver.core.problem import Problem, Quantity
from solver.language.quantities.asked import Asked, find_asked
from solver.language.quantities.clocks import read_clocks
from solver.language.quantities.compounds import fold_myriads, join_compounds, open_dozens
from solver.language.quantities.conversions import convert_units
from solver.language.quantities.names import drop_words, mark_names
from solver.language.quantities.passage import Mention, Passage
from solver.language.quantities.roles import weigh_numerals
from solver.language.quantities.scanner import check_digits, find_numbers

_MOST_BITS = 1_500


def read_problem(text: str, quantities: Sequence[Quantity] | None = None) -> Problem:
    """Find the quantities in `text`, or take the given ones in their place, and settle their units.

    Raises SuanshuError for a text or a number too long to be meant, and for given quantities that don't fit.
    """
    if len(text) > LONGEST_PROBLEM:
        raise SuanshuError("input.too_long", count=f"{len(text):,}", limit=f"{LONGEST_PROBLEM:,}")
    passage = Passage(text)
    check_digits(passage)
    asked = find_asked(passage)
    mentions = _find(passage, asked) if quantities is None else _accept(quantities, passage)
    mentions, unsettled = convert_units(mentions, passage, asked, may_add=quantities is None)
    if quantities is None:
        read = [mention.to_quantity(passage) for mention in mentions]
    else:
        read = [
            quantity.model_copy(update={"conversion": mention.conversion})
            for quantity, mention in zip(quantities, mentions, strict=True)
        ]
    return Problem(
        text=text,
        quantities=tuple(read),
        asked_unit=_money_unit(read, passage) if asked.wants_money else asked.unit,
        asked_parts=asked.units if len(asked.units) > 1 else (),
        unsettled_units=unsettled,
    )


def is_short(quantity: Quantity) -> bool:
    """As any is that was read or typed, unlike one from a damaged file or link."""
    words = (quantity.written, quantity.unit, quantity.working_unit)
    values = (quantity.value, quantity.working_value)
    return max(map(len, words)) <= MAX_LENGTH and max(map(bits, values)) <= _MOST_BITS


def _find(passage: Passage, asked: Asked) -> list[Mention]:
    mentions = drop_words(find_numbers(passage), passage)
    mentions = read_clocks(mentions, passage)
    mark_names(mentions, passage, asked)
    mentions = join_compounds(mentions, passage)
    mentions = open_dozens(mentions, passage, asked)
    mentions = weigh_numerals(mentions, passage, asked)
    fold_myriads(mentions, passage, asked)
    return mentions


def _accept(quantities: Sequence[Quantity], passage: Passage) -> list[Mention]:
    previous_end = 0
    for place, quantity in enumerate(quantities, start=1):
        if not 0 <= quantity.start < quantity.end <= len(passage.original):
            raise SuanshuError("quantities.outside_text", place=place)
        if quantity.start < previous_end:
            raise SuanshuError("quantities.out_of_order", place=place)
        if not is_short(quantity):
            raise SuanshuError("limits.quantity_too_long", place=place)
        previous_end = quantity.end
    return [Mention.of(quantity, passage) for quantity in quantities]


def _money_unit(quantities: Sequence[Quantity], passage: Passage) -> str:
    """What 多少钱 is answered in: the unit that the prices are worked in."""
    for quantity in quantities:
        written = quantity.working_unit.partition("/")[0]
        unit = passage.meaning(written)
        if unit and unit.dimension.endswith("money") and quantity.kind != "incidental":
            return written
    return "元"


def is_sound(problem: Problem) -> bool:
    """Whether the reader could have given it, as far as those who draw and explain it rely on that."""
    length = len(problem.text)
    if length > LONGEST_PROBLEM or len(problem.quantities) > length:
        return False
    try:
        check_digits(Passage(problem.text))
    except SuanshuError:
        return False
    return all(0 <= each.start < each.end <= length and is_short(each) for each in problem.quantities)
