import pytest

from solver.core.paper import Item
from solver.core.solution import Solution
from solver.papers.grades import with_grade
from solver.papers.sheets import split_sheet
from solver.solving.explain import unsolved
from solver.solving.rules.dispatch import Rules

RULES = Rules(lambda item: unsolved(item, []))


def solve(text, **fields):
    return RULES.solve(Item(text=text, body=text, **fields))


@pytest.mark.parametrize(
    ("fields", "written", "status"),
    [
        ({"grade": 3}, "131……3", "confident"),
        ({"grade": 5}, "131.75", "confident"),
        ({"grade": 5, "methods": ["remainder"]}, "131……3", "confident"),
        ({"grade": 4, "instructions": ["商用小数表示"]}, "131.75", "confident"),
        ({"grade": 4, "section": "一、算算看，寫出答案"}, "131.75", "check"),
        ({}, "131.75", "check"),
        ({"methods": ["columns"]}, "131……3", "check"),
    ],
)
def test_the_grade_decides_between_a_remainder_and_a_decimal(fields, written, status):
    solution = solve("527÷4=", **fields)
    assert (solution.written_answer, solution.status) == (written, status)


@pytest.mark.parametrize(
    ("sums", "grade"),
    [
        ("600÷3= 47÷5= 200÷9= 25×4=", 3),
        ("26÷4= 47÷5= 20÷3= 6×7=", 2),
        ("600÷30= 470÷23= 200÷9= 25×4=", 4),
        ("7.2÷0.9= 4.5÷5= 7÷2= 25×4=", 5),
        ("20%×5= 4÷2/3= 7÷2= 25×4=", 6),
        ("5÷4= 7÷2= 9÷6= 18÷8=", None),
        ("2÷3= 7÷3= 9÷7= 18÷8=", None),
    ],
)
def test_a_paper_without_a_title_takes_its_grade_from_its_sums(sums, grade):
    paper = split_sheet("一、计算\n" + sums.replace(" ", "\n"))
    assert {paper.grade, *(item.grade for item in paper.items)} == {grade}


def test_the_teachers_grade_wins_over_the_titles():
    paper = with_grade(split_sheet("三年级数学练习\n一、计算\n527÷4="), 5)
    assert RULES.solve(paper.items[0]).written_answer == "131.75"


def test_a_division_is_checked_by_multiplying_and_adding_the_remainder():
    working = solve("527÷4=", grade=3, methods=["columns", "verify"]).workings["mainland"]
    assert [grid.caption for grid in working.columns] == ["", "验算：", ""]
    assert [grid.lines[-1].replace(" ", "") for grid in working.columns] == ["3", "524", "527"]


def test_a_rounded_quotient_is_carried_one_place_further():
    solution = solve("5.6÷0.3≈（得数保留一位小数）", methods=["columns"])
    working = solution.workings["mainland"]
    assert (solution.answer, solution.status) == ("18.7", "confident")
    assert "5.6÷0.3＝56÷3" in working.notes
    assert "".join(working.columns[0].rows[0].cells) == "18.66"


def test_a_shortcut_names_its_law():
    working = solve("4.6×3.7+4.6×6.3", methods=["shortcut"]).workings["mainland"]
    assert working.notes == ("乘法分配律",)
    assert working.combined == ("4.6×3.7＋4.6×6.3", "＝4.6×(3.7＋6.3)", "＝4.6×10", "＝46")


@pytest.mark.parametrize(
    ("text", "method", "named"),
    [
        ("2/5+1/5=", "columns", "column sum"),
        ("47×53", "shortcut", "shortcut"),
        ("8个25是多少？", "equation", "equation"),
    ],
)
def test_an_instruction_that_is_not_followed_is_named(text, method, named):
    solution = solve(text, methods=[method])
    assert solution.status == "check"
    assert named in solution.reason


def test_a_shortcut_that_is_only_wanted_where_possible_raises_no_doubt():
    assert solve("47×53", methods=["shortcut"], instructions=["能简算的要简算"]).status == "confident"


def test_an_equation_runs_from_its_first_move_to_its_check_and_can_be_stored():
    solution = solve("4x-2.4=9.6")
    assert solution.workings["mainland"].steps == (
        *("解：4x－2.4＋2.4＝9.6＋2.4", "4x＝12", "4x÷4＝12÷4", "x＝3"),
        "检验：左边＝4×3－2.4＝9.6，右边＝9.6，所以x＝3是方程的解。",
    )
    assert solution.expression == "4*x-2.4=9.6"
    assert Solution.model_validate_json(solution.model_dump_json()) == solution


def test_a_sentence_is_solved_by_an_equation_where_the_paper_says_so():
    steps = solve("一个数的3倍加上5等于26，求这个数。", methods=["equation"]).workings["mainland"].steps
    assert steps[:2] == ("解：设这个数是x。", "3x＋5＝26")


@pytest.mark.parametrize(
    ("text", "typed", "method", "lines"),
    [
        (
            "故事书450本，比科技书的3倍少30本。科技书有多少本？",
            "(450+30)/3",
            "equation",
            ("解：设科技书有x本。", "3x－30＝450"),
        ),
        (
            "两车相对开4小时共行480千米，甲每小时行65千米，乙每小时行多少千米？",
            "480/4-65",
            "equation",
            ("解：设乙每小时行x千米。", "(x＋65)×4＝480"),
        ),
        (
            "3小时行180千米，5小时行多少千米？",
            "180/3*5",
            "proportion",
            ("解：设5小时行x千米。", "x:5＝180:3"),
        ),
        (
            "每包20本要捆18包，每包30本要捆多少包？",
            "20*18/30",
            "proportion",
            ("解：设每包30本要捆x包。", "30x＝20×18"),
        ),
    ],
)
def test_a_story_solved_by_arithmetic_is_set_as_the_equation_asked_for(correct, text, typed, method, lines):
    attempt = correct(text, typed, methods=[method])
    solution = RULES.as_asked(attempt)
    assert solution.workings["mainland"].steps[:2] == lines
    assert (solution.answers, solution.status) == (attempt.answers, "confident")


def test_a_story_that_is_no_proportion_says_so(correct):
    solution = RULES.as_asked(correct("有35张，用去8张，还剩几张？", "35-8", methods=["proportion"]))
    assert (solution.status, "proportion" in solution.reason) == ("check", True)


@pytest.mark.parametrize(
    ("text", "typed", "last_rows"),
    [
        ("每盒36个，12盒卖掉50个，还剩几个？", "36*12-50", ["432", "382"]),
        ("138人乘船，每条坐4人，至少要几条？", "138/4", ["2"]),
    ],
)
def test_a_story_gets_the_column_sums_asked_for(correct, text, typed, last_rows):
    grids = RULES.as_asked(correct(text, typed, methods=["columns"])).workings["taiwan"].columns
    assert ["".join(grid.rows[-1].cells) for grid in grids] == last_rows


@pytest.mark.parametrize(
    ("heading", "division", "answers"),
    [
        ("用無條件捨去法求商到小數點後第一位", "8÷3=", ["2.6"]),
        ("用無條件進入法取到小數點以下第二位", "1÷3=", ["0.34"]),
        ("计算，用去尾法保留一位小数", "5÷3=", ["1.6"]),
        ("計算", "8÷3=（用無條件捨去法求商到小數點後第一位）", ["2.6"]),
        ("計算，並寫出餘數", "7.5÷0.4", ["18", "0.3"]),
        ("算算看，商求到小數點後第一位，並寫出餘數", "5.9÷0.6=", ["9.8", "0.02"]),
    ],
)
def test_a_heading_says_where_the_quotient_stops(heading, division, answers):
    (item,) = split_sheet(f"一、{heading}。\n1. {division}").items
    solution = RULES.solve(item)
    assert ([answer.plain for answer in solution.answers], solution.status) == (answers, "confident")


@pytest.mark.parametrize(
    ("heading", "text", "status"),
    [
        ("先用四捨五入法取概數到千位，再算算看", "12600×3=", "check"),
        ("计算，除不尽的保留两位小数", "3÷8=", "check"),
        ("计算，除不尽的保留两位小数", "2÷3=", "confident"),
        ("計算，答案取至最接近的十位", "46×12=", "check"),
        ("计算，结果用带分数表示", "7÷3=", "confident"),
        ("计算，得数保留一位小数", "0.5×3=", "confident"),
    ],
)
def test_a_heading_that_the_answer_does_not_meet_is_a_doubt(heading, text, status):
    (item,) = split_sheet(f"一、{heading}。\n1. {text}").items
    assert RULES.solve(item).status == status


@pytest.mark.parametrize(
    ("text", "written", "status"), [("52÷1000=", "0.052", "confident"), ("345÷100=", "3.45", "check")]
)
def test_moving_the_point_in_grade_4_leaves_no_remainder(text, written, status):
    solution = solve(text, grade=4)
    assert (solution.written_answer, solution.status) == (written, status)
