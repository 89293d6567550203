"""New questions and variants for one problem, with the reason where there are none."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solver.asking.records import NewQuestion
from solver.asking.stories import cut_question
from solver.explaining.answer_key import Entry
from solver.messages import Message, SuanshuError, message
from solver.practice.variants import vary
from solver.reading.worksheet import Question

if TYPE_CHECKING:
    from solver.asking.asker import Asker
    from solver.pipeline import Pipeline


class Offer(NamedTuple):
    """A question, or several that share a stem."""

    entries: tuple[Entry, ...]
    written: NewQuestion | None = None


class Offers(NamedTuple):
    found: list[Offer]
    why_none: Message | None = None


@lru_cache(maxsize=2)
def load_asker(pipeline: "Pipeline") -> "Asker":
    from solver.asking.asker import Asker  # brings torch

    return Asker(pipeline)


def write_questions(asker: "Asker", parts: Sequence[Question], limit: int) -> list[NewQuestion]:
    """Easy to hard, and none that the problem's own parts already ask."""
    if limit < 1:
        return []
    if len(parts) == 1:
        return asker.more_questions(parts[0].body, limit=limit)
    asked = {cut_question(part.body)[1] for part in parts}
    found: dict[str, NewQuestion] = {}
    for part in parts:
        for new in asker.more_questions(part.body, limit=limit):
            if new.question not in asked:
                found.setdefault(new.target, new)
    return sorted(found.values(), key=lambda new: len(new.solution.steps))[:limit]


def offer_questions(asker: "Asker", parts: Sequence[Entry], limit: int) -> Offers:
    source = parts[0].solution.question
    if source.fault:
        return Offers([], source.fault)
    try:
        written = write_questions(asker, [part.solution.question for part in parts], limit)
    except SuanshuError as error:
        return Offers([], error.message)
    entries = (
        Entry(computed=new.solution, generated="question").placed(
            label=source.label, section=None, id=source.id
        )
        for new in written
    )
    found = [Offer((entry,), new) for entry, new in zip(entries, written, strict=True)]
    return Offers(found, None if found else message("practice.no_questions"))


def offer_variants(parts: Sequence[Entry], questions: Sequence[Offer], count: int, seed: int) -> Offers:
    """A bare story has no working of its own, so its hardest new question is varied."""
    if is_bare_story(parts) and questions:
        parts = questions[-1].entries
    try:
        if is_bare_story(parts):
            raise SuanshuError("practice.no_answer")
        return Offers([Offer(variant) for variant in vary(parts, count, seed)])
    except SuanshuError as error:
        return Offers([], message("practice.no_variants", reason=error.message))


def is_bare_story(parts: Sequence[Entry]) -> bool:
    solution = parts[0].solution
    return (
        parts[0].needs_review and solution.problem is not None and not cut_question(solution.question.body)[1]
    )
