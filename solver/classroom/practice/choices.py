"""The options of a multiple-choice question, made afresh for its variant."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random

from solver.classroom.practice.forms import form_of
from solver.core.paper import Item, Option
from solver.core.solution import Solution
from solver.language.reader import read_problem
from solver.language.sums import read_sum

Moved = Mapping[Fraction, Fraction]
"""The item's old numbers -> its new ones."""


def with_new_choices(
    old: Solution, item: Item, moved: Moved, solve: Callable[[Item], Solution | None], rng: Random
) -> Solution | None:
    """`item` solved, with its options renewed and shuffled. None unless exactly one of them is right."""
    new = solve(item.model_copy(update={"choices": ()}))
    choices = old.question.choices
    if new is None or not choices:
        return new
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
    ordered = rng.sample(numbered, len(numbered)) + [text for text in rewritten if text not in numbered]
    renewed = tuple(
        Option(letter=each.letter, text=text) for each, text in zip(choices, ordered, strict=True)
    )
    new = solve(item.model_copy(update={"choices": renewed}))
    return new if new and has_one_right_option(new) else None


def has_one_right_option(solution: Solution) -> bool:
    """Several right ones are written `A、C（…）`."""
    letters = solution.written_answer.partition("（")[0]
    return any(answer.choice for answer in solution.answers) and "、" not in letters


def _with_new_numbers(text: str, moved: Moved) -> str | None:
    """An option that is a sum, such as 30－24."""
    original = text
    for quantity in reversed(read_problem(original).quantities):
        if moved.get(quantity.value, quantity.value) != quantity.value:
            form = form_of(quantity, original)
            if not form or not (written := form.write(moved[quantity.value])):
                return None
            text = text[: quantity.start] + written + text[quantity.end :]
    return text


def _with_new_value(text: str, old: Solution, new: Solution) -> str | None:
    """A wrong option that was a step's result is that step's result again; any other keeps its distance."""
    quantities = read_problem(text).quantities
    before, after = (each.answers[0].number if each.answers else None for each in (old, new))
    if not quantities or before is None:
        return text
    form = form_of(quantities[0], text) if len(quantities) == 1 else None
    if form is None or not before or after is None:
        return None
    quantity = quantities[0]
    pairs = zip(old.steps, new.steps, strict=False)
    results = {Fraction(a.result): Fraction(b.result) for a, b in pairs} | {before: after}
    shifted, scaled = quantity.value + after - before, quantity.value * after / before
    is_a_slipped_point = quantity.value / before in (10, 100, Fraction(1, 10), Fraction(1, 100))
    values = [results[quantity.value]] if quantity.value in results else []
    for value in values or ([scaled, shifted] if is_a_slipped_point else [shifted, scaled]):
        if written := form.write(value):
            return text[: quantity.start] + written + text[quantity.end :]
    return None
