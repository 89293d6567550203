"""Sessions take turns at long work with the models.

Side by side they would share one interpreter anyway: all would finish last, and each would hold its own
tensors meanwhile.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from solver.classroom.editing import Solving
from solver.core.paper import Item
from solver.solving.assembly import Solved

QUESTIONS_A_TURN = 64
TOO_FEW_TO_WAIT = 10
# A session asks for one turn at a time, so the queue is never longer than the list of sessions.
_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="turns")

Value = TypeVar("Value")


def in_turn(work: Callable[[], Value]) -> Value:
    """`work` runs in another thread, so it can't use Streamlit."""
    return _WORKER.submit(work).result()


class TakingTurns:
    """A long sheet goes to the back of the queue after each part."""

    def __init__(self, pipeline: Solving) -> None:
        self.name, self._pipeline = pipeline.name, pipeline

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]:
        if len(questions) <= TOO_FEW_TO_WAIT:
            yield from self._pipeline.solve(questions)
            return
        for start in range(0, len(questions), QUESTIONS_A_TURN):
            yield from self._solve_in_turn(questions[start : start + QUESTIONS_A_TURN])

    def _solve_in_turn(self, questions: Sequence[Item]) -> list[Solved]:
        return in_turn(lambda: list(self._pipeline.solve(questions)))
