"""Why a question can't be trusted from its text alone."""

from solver.core.paper import PICTURE, Item
from solver.language.sums import read_sum
from solver.solving.gaps.facts import lost_number, unrelated_question, vague_fact
from solver.solving.gaps.gap import Gap, Wording
from solver.solving.gaps.references import missing_figure
from solver.solving.gaps.shortfalls import missing_side, never_mentioned, single_amount, unmeasured_reference
from solver.solving.gaps.tasks import estimate, foreign_language, other_task, oversized_sum, unclear_question

__all__ = ["Gap", "find_gaps"]


def find_gaps(body: str, item: Item | None = None) -> list[Gap]:
    """What is missing from the question or can't be answered with a number, the fatal gaps first.

    `item` tells what its heading calls it and asks of it.
    """
    wording = Wording.of(body, item)
    if not wording.written:
        return []
    gaps, rough = _gaps_in_a_story(wording), estimate(wording)
    # A bare sum needs no story. Most questions have no gap either way, and need not be tried as one.
    if (gaps or rough) and read_sum(body) is not None:
        return [rough] if rough else []
    return gaps


def _gaps_in_a_story(wording: Wording) -> list[Gap]:
    if gap := foreign_language(wording) or oversized_sum(wording):
        return [gap]
    checks = (missing_figure, lost_number, vague_fact, other_task, unrelated_question)
    gaps = [gap for check in checks if (gap := check(wording))]
    if not any(gap.fatal for gap in gaps) and (gap := unclear_question(wording)):
        gaps.append(gap)
    if not gaps and (
        gap := single_amount(wording)
        or missing_side(wording)
        or never_mentioned(wording)
        or unmeasured_reference(wording)
    ):
        gaps.append(gap)
    if PICTURE in wording.written:
        # What the words lack is in the picture.
        words = Wording.of(wording.spaced.replace(PICTURE, ""))
        if any(check(words) for check in (lost_number, unrelated_question, single_amount, never_mentioned)):
            gaps[0] = gaps[0]._replace(fatal=True)
    return sorted(gaps, key=lambda gap: not gap.fatal)
