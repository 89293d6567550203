"""The options of a multiple-choice question, made afresh for its variant."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from solver.classroom.practice.forms import form_of
from solver.core.paper import Item, Option
from solver.core.program import Program
from solver.language.reader import read_problem
from solver.language.sums import read_sum
from solver.solving.matching import find_options
from solver.solving.outcomes.outcome import Outcome
from solver.solving.working.sentence import typed_answers


def renew_choices(
    choices: Sequence[Option], old: Outcome, new: Outcome, rng: Random
) -> tuple[Option, ...] | None:
    """The options in a new order, with exactly one right. None where they can't be rewritten so."""
    right = _right(old, choices)
    if len(right) != 1:
        return None
    moved = {a.value: b.value for a, b in zip(old.leaves, new.leaves, strict=False)}
    texts = [
        _with_new_numbers(choice.text, moved)
        if read_sum(choice.text)
        else _with_new_value(choice.text, old, new)
        for choice in choices
    ]
    rewritten = [text for text in dict.fromkeys(texts) if text]
    if len(rewritten) < len(choices):
        return None
    # 以上都不对 stays last, and the letter of paper A is no help with paper B.
    numbered = [text for text in rewritten if read_problem(text).quantities]
    answer = rewritten[choices.index(right[0])]
    ordered = rng.sample(numbered, len(numbered)) + [text for text in rewritten if text not in numbered]
    renewed = tuple(
        Option(letter=each.letter, text=text) for each, text in zip(choices, ordered, strict=True)
    )
    return renewed if [choice.text for choice in _right(new, renewed)] == [answer] else None


def _right(outcome: Outcome, choices: Sequence[Option]) -> list[Option]:
    item = Item(text=outcome.story.text, body=outcome.story.text, choices=tuple(choices))
    program = Program(outputs=(outcome.stated_expression,))
    return [choices[place] for place in find_options(item, typed_answers(outcome), program)]


def _with_new_numbers(text: str, moved: dict[Fraction, Fraction]) -> str | None:
    """An option that is a sum, such as 30－24."""
    original = text
    for quantity in reversed(read_problem(original).quantities):
        if moved.get(quantity.value, quantity.value) != quantity.value:
            form = form_of(quantity, original)
            if not form or not (written := form.write(moved[quantity.value])):
                return None
            text = text[: quantity.start] + written + text[quantity.end :]
    return text


def _with_new_value(text: str, old: Outcome, new: Outcome) -> str | None:
    """A wrong option that was a step's result is that step's result again; any other keeps its distance."""
    quantities = read_problem(text).quantities
    if not quantities:
        return text
    form = form_of(quantities[0], text) if len(quantities) == 1 else None
    if form is None or not old.value:
        return None
    quantity = quantities[0]
    results = {a.value: b.value for a, b in zip(old.steps, new.steps, strict=False)} | {old.value: new.value}
    shifted, scaled = quantity.value + new.value - old.value, quantity.value * new.value / old.value
    is_a_slipped_point = quantity.value / old.value in (10, 100, Fraction(1, 10), Fraction(1, 100))
    values = [results[quantity.value]] if quantity.value in results else []
    for value in values or ([scaled, shifted] if is_a_slipped_point else [shifted, scaled]):
        if written := form.write(value):
            return text[: quantity.start] + written + text[quantity.end :]
    return None
