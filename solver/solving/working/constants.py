"""Where the numbers in a working come from, when the problem doesn't state them that way."""

from collections.abc import Iterator
from fractions import Fraction

from solver.core.expression import Number
from solver.core.numbers import PI, write_exact
from solver.core.printer import spell
from solver.language.constants import Implied, implied_constants
from solver.language.units import conversion_fact
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.tidying import find_stated_pi
from solver.solving.story.text import Story, per_story
from solver.solving.story.wanted import asks_in_two_units
from solver.solving.working.elapsed import shown_leaves

_SPOKEN_KINDS = ("discount", "tenths", "half", "dozen")


@per_story
def find_implied(story: Story) -> dict[Fraction, Implied]:
    return implied_constants(story.problem)


def write_notes(outcome: Outcome) -> tuple[str, ...]:
    notes = [note for leaf in shown_leaves(outcome) for note in _notes_for(leaf, outcome)]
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


def is_pi(story: Story, constant: Number) -> bool:
    if constant.written == "π":
        return True
    stated = find_stated_pi(story)
    return (
        constant.value == Fraction(stated[1])
        if stated
        else constant.value == PI and PI in find_implied(story)
    )


def spell_in_working(number: Number) -> str:
    """π is worked with as its value."""
    return write_exact(number.value) if number.written == "π" else spell(number)


def _source(constant: Number, outcome: Outcome) -> str:
    story = outcome.story
    if is_pi(story, constant):
        return f"π≈{write_exact(constant.value)}"
    if units := outcome.dimensions.conversions.get(constant.value):
        return conversion_fact(units[0].written, units[1].written, story.text) or ""
    implied = find_implied(story).get(constant.value)
    return implied.render(story.script) if implied and "%" not in constant.written else ""
