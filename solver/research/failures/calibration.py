"""Whether a model's confidence can be believed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from solver.research.evaluation.report import RowResult

_BANDS = 10


class Band(NamedTuple):
    name: str
    confidence: float
    """The mean of its rows."""
    right: int
    total: int


class Cut(NamedTuple):
    """The rows that are answered if only this confidence and above is accepted."""

    confidence: float
    right: int
    answered: int


def confidence_band(result: RowResult) -> str | None:
    """`90-100`, in per cent. None for a row without an answer."""
    if result.status == "unsolved":
        return None
    band, width = min(int(result.confidence * _BANDS), _BANDS - 1), 100 // _BANDS
    return f"{band * width}-{(band + 1) * width}"


def reliability(results: Iterable[RowResult]) -> list[Band]:
    by_band = defaultdict(list)
    for result in sorted(results, key=lambda each: each.confidence):
        if band := confidence_band(result):
            by_band[band].append(result)
    return [
        Band(name, fmean(r.confidence for r in rows), sum(r.answer_is_right for r in rows), len(rows))
        for name, rows in by_band.items()
    ]


def calibration_error(bands: Sequence[Band]) -> float:
    """The expected calibration error: the mean gap between confidence and accuracy, weighted by rows."""
    rows = sum(band.total for band in bands)
    return sum(abs(band.right - band.confidence * band.total) for band in bands) / max(rows, 1)


def coverage(results: Iterable[RowResult]) -> list[Cut]:
    """From the surest answers down. Equal confidences come in together, since no threshold parts them."""
    answered = sorted((r for r in results if r.status != "unsolved"), key=lambda each: -each.confidence)
    cuts = [Cut(1.0, 0, 0)]
    for confidence, equals in groupby(answered, key=lambda each: each.confidence):
        marks = [result.answer_is_right for result in equals]
        cuts.append(Cut(confidence, cuts[-1].right + sum(marks), cuts[-1].answered + len(marks)))
    return cuts[1:]
