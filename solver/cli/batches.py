"""Solving and printing a batch at a time, so that a file of any length needs no more memory than a sheet."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from solver.classroom.editing import make_key
from solver.cli.common import counting
from solver.cli.keys import labelled
from solver.cli.options import Style
from solver.cli.records import Printing, as_printed
from solver.core.messages import Language, SuanshuError
from solver.core.paper import Item, Paper
from solver.core.solution import Layout
from solver.research.evaluation.digests import digest, model_digest
from solver.research.training.workers import joined_workers
from solver.solving.explain import default_layout

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline

_QUESTIONS_AT_ONCE = 288
_CLOSED_PIPE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


class _Batch(NamedTuple):
    questions: tuple[Item, ...]
    layout: Layout


def solve_in_batches(
    parts: Iterator[Paper],
    pipeline: Callable[[], "Pipeline"],
    style: Style,
    layout: Layout | None,
    language: Language,
    has_labels: bool,
) -> None:
    """Under torchrun the leader reads and prints, and every worker solves."""

    def solve(batch: _Batch) -> list[str]:
        key = make_key(pipeline(), Paper(items=batch.questions))
        if has_labels:
            key = labelled(key, pipeline, language, shows_progress=False)
        return as_printed(key.entries, style, Printing(batch.layout, language, has_labels))

    with joined_workers() as workers:
        # Before the model loads, so that a file that can't be read is refused at once.
        first = next(parts) if workers.is_leader else Paper()
        name = pipeline().name
        if workers.count > 1:
            workers.agree(digest([model_digest(name), pipeline().beam, pipeline().reranks]))
        layout = layout or default_layout("".join(question.text for question in first.items))
        questions = _questions(chain([first], parts), language)
        batches = iter(lambda: tuple(islice(questions, _QUESTIONS_AT_ONCE)), ())
        results = workers.map(solve, (_Batch(batch, layout) for batch in batches), _Batch, list[str])
        with closing(results):
            print_results(_counted(results) if workers.is_leader else results, style)


def print_results(batches: Iterable[list[str]], style: Style) -> None:
    """Each batch as it comes, until they end or the reader of a pipe has seen enough."""
    gap, before = "\n" if style == "text" else "", ""
    for batch in filter(None, batches):
        try:
            print(before + f"\n{gap}".join(batch), flush=True)
        except OSError as error:
            # Or Python would try to flush the rest when it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if error.errno == _CLOSED_PIPE:
                return
            raise SuanshuError("input.cannot_print", cause=error.strerror) from None
        before = gap


def _questions(parts: Iterable[Paper], language: Language) -> Iterator[Item]:
    """Each notice is printed on the way, once."""
    said = set()
    for part in parts:
        for notice in (each.render(language) for each in part.notices):
            if notice not in said:
                print(notice, file=sys.stderr)
            said.add(notice)
        yield from part.items


def _counted(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """In a terminal the results show their own progress, and a bar would be drawn among them."""
    done = 0
    with counting("Solving", None, not sys.stdout.isatty()) as count:
        for batch in batches:
            count(done := done + len(batch))
            yield batch
