import re
from pathlib import Path

import pytest

from solver.core.paper import Item, Option
from solver.language.answers import compare
from solver.solving.explain import unsolved
from solver.solving.rules.dispatch import Rules

LINES = Path(__file__).with_name("numbers.txt").read_text(encoding="utf-8").splitlines()


def solved(written):
    heading, text, options = re.fullmatch(r"(?:([^@]*)\|)?([^@]+?)(?: @ (.+))?", written).groups()
    choices = [
        Option(letter=a, text=b) for a, b in zip("ABCD", (options or "").split(" | "), strict=False) if b
    ]
    text = text.replace("\\n", "\n").replace("\\t", "\t")
    kind = "truth" if heading == "判断" else None
    item = Item(text=text, body=text, choices=choices, type=kind, instructions=[heading] if heading else [])
    solution = Rules(lambda story: unsolved(story, [])).solve(item)
    if not solution or not solution.answers:
        return "-"
    given = [
        "ABCD"[each.choice - 1] if each.choice else each.written or each.plain for each in solution.answers
    ]
    return " ".join(given + ["?"] * (solution.status == "check"))


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_rules_give_these_answers_or_leave_the_item_alone(line):
    written, expected = line.split(" => ")
    assert solved(written) == expected


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("4÷11的商用循环小数表示是（ ）。", "0.3636…", "0.3333…"),
        ("10的因数有（ ）。", "1，2，5，10", "1，2，10"),
    ],
)
def test_a_recurring_decimal_or_a_list_is_marked_however_it_is_written(text, right, wrong):
    item = Item(text=text, body=text)
    answers = Rules(lambda story: unsolved(story, [])).solve(item).answers
    assert (compare(answers, right, item), compare(answers, wrong, item)) == (True, False)


@pytest.mark.parametrize(
    ("text", "kind", "step"),
    [
        ("3个十和5个百分之一组成的数是（ ）。", None, "3×10＋5×0.01＝30.05"),
        ("一个数乘小数，积一定比这个数小。", "truth", "反例：2×1.5＝3"),
    ],
)
def test_the_working_is_what_a_teacher_would_write(text, kind, step):
    solution = Rules(lambda story: unsolved(story, [])).solve(Item(text=text, body=text, type=kind))
    assert solution.workings["mainland"].steps == (step,)
