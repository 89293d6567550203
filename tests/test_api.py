import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from solver import Solver
from solver.core.printer import write_plain

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"


def cases(name):
    return [
        json.loads(line)
        for line in (Path(__file__).parent / "cases" / f"{name}.jsonl")
        .read_text(encoding="utf-8")
        .splitlines()
    ]


@pytest.mark.parametrize("text", [PROBLEM, "一支筆3元，買12支，付50元，應找回多少元？"])
def test_the_shipped_model_solves_either_script(solver, text):
    solution = solver.solve(text)
    assert (solution.answer, solution.unit, solution.expression) == ("14", "元", "50-3*12")
    assert write_plain(solver.trace(text).expression()) == solution.expression


def test_the_thesis_model_stays_selectable():
    trace = Solver.load("thesis").trace(PROBLEM)
    assert ([entry.written for entry in trace.pool], write_plain(trace.expression())) == (
        ["3", "12", "50", "1", "π"],
        "50-3*12",
    )


@pytest.mark.parametrize(("name", "right", "confident"), [("classroom", 108, 78), ("forms", 40, 0)])
def test_the_shipped_model_gets_homework_right_and_is_seldom_wrongly_sure(solver, name, right, confident):
    solved = [(solver.solve(case["text"]), Fraction(case["answer"])) for case in cases(name)]
    marks = [
        (each.status, each.answer is not None and Fraction(each.answer) == answer) for each, answer in solved
    ]
    sure = [is_right for status, is_right in marks if status == "confident"]
    assert sum(is_right for _, is_right in marks) >= right
    assert len(sure) >= confident and sum(sure) >= 0.98 * len(sure)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("47名队员乘缆车，每个车厢坐6人，至少要几个车厢？", "ceil(47/6)"),
        ("一个圆形水池的半径是7米，面积是多少平方米？", "7^2"),
        ("甲路车每9分钟发一班，乙路车每15分钟发一班，同时发车后至少过多少分钟又同时发车？", "lcm(9,15)"),
    ],
)
def test_the_shipped_model_takes_the_wider_operations(solver, text, expression):
    assert expression in solver.solve(text).expression


def test_an_included_answer_never_reaches_the_model(solver):
    assert solver.trace(PROBLEM + "\n50-3×12=24（元）\n答：应找回24元。") == solver.trace(PROBLEM)


def test_solve_does_not_pass_off_one_answer_as_two(solver):
    text = "苗圃有桂花树48棵，樱花树16棵。（1）一共有多少棵？（2）把这些树平均种成8行，每行有多少棵？"
    assert "asks 2 questions" in solver.solve(text).reason
    assert [solution.answer for solution in solver.solve_sheet(text)] == ["64", "8"]


@pytest.mark.parametrize("case", cases("unanswerable"), ids=lambda case: case["id"])
def test_a_text_with_no_answer_is_never_confident(solver, case):
    (solution,) = solver.solve_sheet(case["text"])
    assert solution.status != "confident"
    assert solution.reason


@pytest.mark.parametrize("sheet", cases("worksheets"), ids=lambda sheet: sheet["name"])
def test_no_wrong_answer_on_a_sheet_is_confident(solver, sheet):
    for solution, question in zip(solver.solve_sheet(sheet["text"]), sheet["questions"], strict=True):
        is_right = (
            question["answer"]
            and solution.answer
            and Fraction(solution.answer) == Fraction(question["answer"])
        )
        assert is_right or solution.status != "confident", solution.question.text


def test_threads_can_share_a_solver(solver):
    texts = [case["text"] for case in cases("classroom")[:12]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.solve, texts)) == [solver.solve(text) for text in texts]


def test_reading_and_the_command_line_start_without_torch():
    script = "import sys, solver.cli.main, solver.language.reader; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_working_of_an_item_that_reads_alike_in_both_scripts_follows_its_paper(solver):
    _, equation = solver.solve_sheet("1. 小華有5顆糖，吃了2顆，還剩幾顆？\n2. 3x＋5＝20")
    assert "左邊" in equation.workings["taiwan"].steps[-1]
