"""New-number versions of the items that pupils missed."""

from contextlib import suppress

from solver.classroom.key import Entry
from solver.classroom.marking.report import Report
from solver.classroom.practice import DEFAULT_SEED
from solver.classroom.practice.variants import vary
from solver.core.messages import SuanshuError


def retry_of(entry: Entry) -> Entry | None:
    """None where the item can't be varied, or its answer is unconfirmed."""
    with suppress(SuanshuError):
        return None if entry.needs_review else vary([entry], 1, DEFAULT_SEED)[0][0]
    return None


def retries(report: Report) -> dict[str, Entry]:
    """By the item's uid. The whole class gets the same one, so that it can be gone over together."""
    missed = (item.column for item in report.items if any(cell.is_missed for cell in item.cells))
    return {column.uid: retry for column in missed if (retry := retry_of(column.entry))}
