import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from solver import SuanshuError
from solver.ui import turns
from solver.ui.turns import QUESTIONS_A_TURN, TOO_FEW_TO_WAIT, TakingTurns, in_turn


class Echo:
    """Holds up the long sheet's first part until it is told to go on."""

    name = "echo"

    def __init__(self):
        self.parts, self.has_started, self.may_go_on = [], Event(), Event()

    def solve(self, questions):
        self.parts.append(questions[0])
        if len(self.parts) == 1:
            self.has_started.set()
            assert self.may_go_on.wait(60)
        return iter(questions)


def test_a_long_sheet_lets_the_next_go_between_its_parts_and_a_short_one_at_once():
    model = Echo()
    sheets = ["long"] * (2 * QUESTIONS_A_TURN + 1), ["next"] * QUESTIONS_A_TURN, ["short"] * TOO_FEW_TO_WAIT

    def solve(sheet):
        return list(TakingTurns(model).solve(sheet))

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(solve, sheets[0])
        model.has_started.wait()
        second = pool.submit(solve, sheets[1])
        while turns._WORKER._work_queue.empty() and not second.done():
            time.sleep(0.001)
        third = solve(sheets[2])
        model.may_go_on.set()
        assert (first.result(), second.result(), third) == sheets
    assert model.parts == ["long", "short", "next", "long", "long"]


def test_an_error_reaches_its_own_session_and_the_next_turn_comes():
    def fail():
        raise SuanshuError("input.empty")

    with pytest.raises(SuanshuError):
        in_turn(fail)
    assert in_turn(lambda: 14) == 14
