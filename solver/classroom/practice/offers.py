"""New questions and variants for one problem, with the reason where there are none."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solver.classroom.editing import Solving
from solver.classroom.key import Entry
from solver.classroom.new_questions.records import NewQuestion
from solver.classroom.new_questions.stories import cut_question
from solver.classroom.practice.variants import vary
from solver.core.messages import Message, SuanshuError, message
from solver.language.script import script_for
from solver.language.sums import excess_in_sum, read_sum
from solver.solving.assembly import Solved

if TYPE_CHECKING:
    from solver.classroom.new_questions.asker import Asker
    from solver.solving.pipeline import Pipeline


class Offer(NamedTuple):
    """A question, or several that share a stem."""

    entries: tuple[Entry, ...]
    written: NewQuestion | None = None


class Offers(NamedTuple):
    found: list[Offer]
    why_none: Message | None = None
    cause: Message = message("practice.no_answer")
    """For variants: `why_none` without its opening."""


@lru_cache(maxsize=2)
def load_asker(pipeline: "Pipeline") -> "Asker":
    from solver.classroom.new_questions.asker import Asker  # brings torch

    return Asker(pipeline)


def write_questions(asker: "Asker", parts: Sequence[Entry], limit: int) -> list[NewQuestion]:
    """Easy to hard, each with an answer that none of the others and none of the problem's parts has."""
    if limit < 1:
        return []
    taken = {answer.value for part in parts for answer in part.solution.answers if not is_bare_story([part])}
    found = []
    for part in parts:
        for new in asker.more_questions(
            part.solution.question.body, limit, script_for(part.solution.question)
        ):
            if (value := new.solution.answers[0].value) not in taken:
                taken.add(value)
                found.append(new)
    return sorted(found, key=lambda new: len(new.solution.steps))[:limit]


def offer_questions(asker: "Asker", parts: Sequence[Entry], limit: int) -> Offers:
    source = parts[0].solution.question
    if fault := source.fault or excess_in_sum(source.body):
        return Offers([], fault)
    if read_sum(source.body) is not None:
        return Offers([], message("practice.no_story"))
    try:
        written = write_questions(asker, parts, limit)
    except SuanshuError as error:
        return Offers([], error.message)
    entries = (
        Entry.of(Solved(new.solution, new.solving), generated="question").with_item(
            label=source.label, section=None, id=source.id
        )
        for new in written
    )
    found = [Offer((entry,), new) for entry, new in zip(entries, written, strict=True)]
    return Offers(found, None if found else message("practice.no_questions"))


def offer_variants(
    parts: Sequence[Entry], questions: Sequence[Offer], count: int, seed: int, pipeline: Solving | None = None
) -> Offers:
    """A bare story has no working of its own, so the hardest new question that can be is varied."""
    reason = message("practice.no_answer")
    for pattern in [offer.entries for offer in reversed(questions)] if is_bare_story(parts) else [parts]:
        try:
            return Offers([Offer(variant) for variant in vary(pattern, count, seed, pipeline)])
        except SuanshuError as error:
            reason = error.message
    return Offers([], message("practice.no_variants", reason=reason), reason)


def is_bare_story(parts: Sequence[Entry]) -> bool:
    solution = parts[0].solution
    return (
        parts[0].needs_review and solution.problem is not None and not cut_question(solution.question.body)[1]
    )
