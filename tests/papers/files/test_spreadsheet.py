import pytest

from solver.papers.files import read_file

PENS, TEAMS = "一支笔3元，买12支要多少元？", "48人排成6队，每队几人？"
CLEAN = [("1", PENS, "36"), ("2", TEAMS, "8")]


def read(text):
    return read_file("a.csv", text.encode())


def rows(text):
    return [(row.id, row.text, row.answer) for row in read(text).rows]


@pytest.mark.parametrize(
    "text",
    [
        f"id,text,answer\n1,{PENS},36\n2,{TEAMS},8",
        f"題號;題目;參考答案\n1;{PENS};36\n2;{TEAMS};8",
        f"sep=|\nNo.|Question|Answer\n1|{PENS}|36\n2|{TEAMS}|8",
        f"答案\t年级\t题目（必填）\t序号\n36\t3\t{PENS}\t1\n8\t3\t{TEAMS}\t2",
        f"应用题,,\n三年级,,\n,,\n序号,题目,答案\n1,{PENS},36\n\n序号,题目,答案\n2,{TEAMS},8\n合计,,44",
        f',,,\n,id,text,answer,\n,="1", "{PENS}" , 36 ,\n,2,{TEAMS},8,\n,制表：王老师',
        f"序号，题目，答案\n1，{PENS}，36\n2，{TEAMS}，8",
        f"1,{PENS},36\n2,{TEAMS},8",
        f"甲,乙,丙\n1,{PENS},36\n2,{TEAMS},8",
        f"1,三年级,{PENS},3×12,36\n2,三年级,{TEAMS},48÷6,8",
    ],
)
def test_a_list_of_problems_reads_the_same_however_it_is_saved(text):
    assert rows(text) == CLEAN


@pytest.mark.parametrize("header", ["id,text,answer\n", ""])
def test_unquoted_commas_stay_in_their_problem(header):
    assert rows(f"{header}1,小明有3个,又买5个,共几个?,8") == [("1", "小明有3个,又买5个,共几个?", "8")]


def test_one_column_of_problems_needs_no_header():
    assert rows(f"{PENS}\n{TEAMS}") == [(None, PENS, None), (None, TEAMS, None)]


def test_choices_units_and_stems_in_columns_of_their_own_are_joined():
    text = "题干,问题,选项A,选项B,答案,单位\n一支笔3元，,买2支要多少元？,5,6,6,元"
    assert rows(text) == [(None, "一支笔3元，买2支要多少元？\nA. 5  B. 6", "6元")]


def test_sub_questions_on_rows_of_their_own_stay_with_their_stem():
    text = "题号,题目,答案\n1,鹅有46只，鸭有29只。,\n,（1）一共有多少只？,75\n,（2）相差几只？,17"
    assert rows(text) == [("1", "鹅有46只，鸭有29只。\n（1）一共有多少只？\n（2）相差几只？", "75\n17")]


def test_a_heading_among_the_rows_becomes_their_section():
    assert [row.section for row in read(f"题号,题目\n一、乘法,\n1,{PENS}").rows] == ["一、乘法"]


def test_a_numbered_row_without_a_problem_is_reported():
    assert "row 3" in str(read(f"id,text\n1,{PENS}\n2,").rows[1].fault)


@pytest.mark.parametrize("date", ["3月4日", "4-Mar"])
def test_a_date_that_was_a_fraction_is_restored_with_a_notice(date):
    document = read(f"id,text,answer\n1月2日,3米平均分成4段，每段几米？,{date}")
    assert (document.rows[0].id, document.rows[0].answer) == ("1-2", "3/4")
    assert "3/4" in str(document.notices[0])


def test_a_date_that_was_asked_for_stays():
    assert rows("text,answer\n3月1日再过3天是几月几日？,3月4日")[0][2] == "3月4日"


def test_a_laid_out_worksheet_is_text():
    text = f"周练,,\n一、口算,,\n36÷4=,25×3=,\n二、应用题,,\n1,{PENS},\n项目,船,车\n单价,8,6"
    document = read(text)
    assert document.text == f"周练\n一、口算\n36÷4=\n25×3=\n二、应用题\n1. {PENS}\n项目\t船\t车\n单价\t8\t6"
    assert not document.rows


def test_a_quote_left_open_is_reported_with_its_row(refusal):
    assert "Row 2" in str(refusal("a.csv", f'id,text\n1,"{PENS}\n2,{TEAMS}'.encode()))


def test_a_whole_sheet_pasted_into_one_cell_is_text():
    assert read(f"练习 1.{TEAMS} 2.{PENS}").text == f"练习 1.{TEAMS} 2.{PENS}"
