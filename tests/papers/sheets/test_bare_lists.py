import pytest

from solver.papers.sheets import split_sheet

PROBLEMS = [
    "小明有12个苹果，吃了5个，还剩多少个？",
    "一支笔3元，买12支要多少元？",
    "学校有男生120人，女生比男生多30人，女生有多少人？",
    "一个正方形的边长是5厘米，周长是多少厘米？",
    "学校买来彩色粉笔40盒，白粉笔60盒，一共多少盒？",
    "一本书有90页，每天看10页，几天看完？",
]


def split(*lines):
    return [(question.label, question.text) for question in split_sheet("\n".join(lines)).items]


def bare(problems):
    return [(None, problem) for problem in problems]


@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize(
    ("written", "label"),
    [("例4", "例4"), ("3. ", "3"), ("（1）", "1"), ("一、", "一"), ("第2题 ", "2"), ("思考题：", "思考题")],
)
def test_a_stray_label_numbers_its_own_line_alone(written, label, place):
    before, own, after = PROBLEMS[:place], PROBLEMS[place], PROBLEMS[place + 1 :]
    assert split(*before, written + own, *after) == [*bare(before), (label, own), *bare(after)]


def test_a_further_question_stays_with_the_labelled_problem():
    found = split(*PROBLEMS[:2], f"例4 {PROBLEMS[2]}", "男生和女生一共有多少人？", *PROBLEMS[3:])
    assert found[3] == ("例4(2)", "学校有男生120人，女生比男生多30人，男生和女生一共有多少人？")
    assert found[4:] == bare(PROBLEMS[3:])


def test_the_last_part_of_a_problem_does_not_take_the_lines_after_it():
    found = split("例4 农场有鸡30只，鸭20只。", "（1）一共多少只？", "（2）鸡比鸭多几只？", *PROBLEMS)
    assert found[1:] == [("例4(2)", "农场有鸡30只，鸭20只。鸡比鸭多几只？"), *bare(PROBLEMS)]


def test_the_problem_before_a_label_is_not_taken_for_its_stem():
    before = "男生和女生共50人，男生比女生多4人，两队各有多少人？"
    assert split(before, f"例4 {PROBLEMS[2]}") == [(None, before), ("例4", PROBLEMS[2])]


def test_on_a_numbered_sheet_the_lines_under_a_label_are_still_its_parts():
    found = split("1. 一堆煤30吨，用了10吨，剩多少吨？", "每吨500元，值多少元？", f"2. {PROBLEMS[1]}")
    assert [label for label, _ in found] == ["1(1)", "1(2)", "2"]
