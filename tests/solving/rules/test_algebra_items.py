from pathlib import Path

import pytest

from solver.core.paper import Item
from solver.solving.explain import unsolved
from solver.solving.rules.dispatch import Rules

LINES = Path(__file__).with_name("algebra.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_rules_give_these_answers_or_leave_the_item_alone(line):
    written, expected = line.split(" => ")
    *instructions, text = written.split("|")
    item = Item(text=text, body=text, instructions=instructions)
    solution = Rules(lambda story: unsolved(story, [])).solve(item)
    given = [answer.plain for answer in solution.answers] if solution else ["-"]
    assert " ".join(given + ["?"] * bool(solution and solution.status == "check")) == expected
