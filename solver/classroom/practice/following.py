"""Keeping a variant true after its original has been corrected."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

from solver.classroom.key import Entry, Followed
from solver.classroom.practice.originals import Original
from solver.classroom.practice.variants import as_sure_as
from solver.core.messages import Message, SuanshuError, message
from solver.core.solution import Solution, Step
from solver.language.reader import read_problem
from solver.solving.story.text import Story


def note_of(original: Entry, why_unvaried: Message | None = None) -> Followed:
    solution = original.solution
    item = solution.question.model_dump_json(include={"text", "choices"})
    answer = solution.model_dump_json(include={"answers", "program"}) + str(original.needs_review)
    digests = [hashlib.sha256(each.encode()).hexdigest()[:12] for each in (item, answer)]
    return Followed(item=digests[0], answer=digests[1], why_unvaried=why_unvaried)


def has_changed(original: Entry, note: Followed) -> bool:
    return note_of(original, note.why_unvaried) != note


def reworked(original: Entry, variant: Entry) -> Entry | None:
    """The variant, in its own words and numbers, by the working that the original now has.

    None where that doesn't fit its numbers, or gives another answer than the teacher's own.
    """
    with suppress(SuanshuError, ZeroDivisionError):
        solution = _worked_alike(Original.of(original), variant)
        if solution and variant.correction:
            return variant if solution.answers == variant.correction.answers else None
        if solution and _kinds(solution.steps) == _kinds(original.solution.steps):
            kept = {name: getattr(variant, name) for name in ("edited", "origins", "own_label")}
            return as_sure_as(original, Entry(computed=solution)).model_copy(update=kept)
    return None


def in_doubt(variant: Entry) -> Entry:
    """For one that can be neither reworked nor, since it holds her work, drawn again."""
    if not variant.solution.answers:
        return variant
    doubts = (message("practice.original_changed"),)
    doubted = variant.solution.model_copy(update={"status": "check", "doubts": doubts})
    return variant.model_copy(
        update={"correction" if variant.correction else "computed": doubted, "accepted": False}
    )


def _worked_alike(original: Original, variant: Entry) -> Solution | None:
    item = variant.computed.question
    story = Story(read_problem(item.body), original.story.script)
    old, new = original.story.problem.quantities, story.problem.quantities
    if [each.working_unit for each in old] != [each.working_unit for each in new]:
        return None
    pairs = enumerate(zip(old, new, strict=True))
    factors = {
        place: after.value / before.value for place, (before, after) in pairs if before.value != after.value
    }
    if any(old[place].value in original.ambiguous_values() for place in factors):
        return None
    solution = original.solve(item, story, factors)
    return solution if solution and solution.status == "confident" else None


def _kinds(steps: Sequence[Step]) -> list[tuple[bool, bool]]:
    return [(step.result.isdigit(), step.result.startswith("-")) for step in steps]
