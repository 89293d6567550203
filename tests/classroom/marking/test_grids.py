from io import BytesIO

import pytest
from openpyxl import load_workbook

from solver.classroom.files import open_file, open_text
from solver.classroom.marking.columns import columns_of
from solver.classroom.marking.grids import read_classes
from solver.classroom.marking.workbook import write_empty_grid
from solver.core.messages import SuanshuError
from tests.classroom.marking.made import GRID, NAMES, RIGHT, key_of, report_of

ROW = "王小明,40,436,3000,8……3,7/12"


def cells(report):
    return [(cell.pupil, cell.column.name, cell.given) for pupil in report.pupils for cell in pupil.cells]


@pytest.mark.parametrize(
    "grid",
    [
        f"姓名,一.1,一.2,二.1,二.2,二.3\n{ROW}",
        f"学生,一、1,一（2）,第二大题第1题,填空2,貳-3\n{ROW}",
        f"Name,1-1,1-2,2月1日,2.2,2.3（3分）\n{ROW}",
        f"```\n姓名,一.1,一.2,二.1,二.2,二.3\n,5分,5分,3分,3分,3分\n{ROW}\n```",
        f",1,2,1,2,3\n{ROW}",
        f"姓名,1,2,3,4,5\n{ROW}",
        f"三(2)班\n姓名,一、计算,,二、填空,,\n,1,2,1,2,3\n答案,40,436,3000,8……3,7/12\n{ROW}",
        "座号,姓名,二.3,二.2,二.1,一.2,一.1,总分\n7,王小明,7月12日,8……3,3000,436,40,19",
        "姓名 一.1 一.2 二.1 二.2 二.3\n" + ROW.replace(",", "  "),
        "姓名，一.1，一.2，二.1，二.2，二.3\n" + ROW.replace(",", "，"),
        "题号,王小明\n" + "\n".join(map(",".join, zip(NAMES, RIGHT, strict=True))),
        "序号,提交答卷时间,所用时间,来源,来源详情,来自IP,总分,1、您的姓名：,2、25+75÷5=,3、703-267=,4、3千米=___米,"
        f"5、二.2,6、3. 1/3+1/4=（ ）\n1,2026/3/4 9:00:00,95秒,微信,N/A,某地,19,{ROW}",
        "時間戳記,電子郵件地址,分數,姓名,1. 25+75÷5=,1. 25+75÷5= [分數],703－267＝,3千米=( )米,59÷7=( )……( ),1/3+1/4=\n"
        "2026/3/4 上午 9:00:00,,0 / 5,王小明,40,--,436,3000,8……3,7/12",
    ],
)
def test_a_grid_reads_the_same_however_it_is_headed(key, grid):
    assert cells(report_of(key, grid)) == [("王小明", *each) for each in zip(NAMES, RIGHT, strict=True)]


@pytest.mark.parametrize("headings", ["二.2(1),二.2(2)", "2、(1)59÷7=___……___,2、(2)"])
def test_each_blank_may_have_a_column(key, headings):
    [cell] = report_of(key, f"1、姓名,{headings}\n王小明,8,3").pupils[0].cells
    assert (cell.column.name, cell.mark) == ("二.2", "right")


@pytest.mark.parametrize(
    ("grid", "fault", "words"),
    [
        ("姓名,1,2,3\n王小明,40,436,1", "ambiguous_heading", "一.1, 二.1"),
        ("姓名,1,1,2,2,3\n王小明,1,2,3,4,5", "ambiguous_heading", "一.2, 二.2"),
        ("姓名,一.1,一、1\n王小明,40,40", "repeated_heading", "一.1"),
        ("姓名,一.1,三.1\n王小明,40,40", "unknown_heading", "三.1"),
        ("姓名,一,二.1\n王小明,40,40", "heading_has_parts", "一.1, 一.2"),
        ("姓名,二.2,二.3\n王小明,8,3,7/12", "row_too_long", "Row 2"),
        (f"{ROW}\n{ROW}", "no_headings", "一.1"),
        ("姓名,一.1", "no_pupils", ""),
        ("姓名,一.1\n" + "王小明,40\n" * 1_001, "too_many_pupils", "1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused_and_never_guessed(key, grid, fault, words):
    with pytest.raises(SuanshuError, match=words or None) as raised:
        report_of(key, grid)
    assert raised.value.message.key == f"marking.{fault}"


def test_what_is_left_out_is_said(key):
    report = report_of(key, "姓名,一.1,你喜欢数学吗\n王小明,40,喜欢\n王小明,20,\n李小华,,\n平均,30,")
    assert [pupil.name for pupil in report.pupils] == ["王小明", "王小明 (2)", "李小华"]
    said = {notice.key.removeprefix("marking.") for notice in report.notices()}
    assert said == {"columns_left_out", "rows_left_out", "unmarked", "same_names", "absent"}
    assert (report.total, report.items[0].error_rate) == (5, 0.5)


def test_the_empty_grid_comes_back_filled(key):
    workbook = load_workbook(BytesIO(write_empty_grid(key, "zh-Hans")))
    workbook.active.append(["王小明", *RIGHT])
    workbook.save(stream := BytesIO())
    [answers] = read_classes("grid.xlsx", stream.getvalue(), key)
    assert list(answers.pupils[0].answers.values()) == RIGHT


def test_labels_stay_bare_where_they_do_not_repeat(pipeline):
    key = key_of(
        pipeline, "一、口算（4分）\n3+4=  9-2=\n二、计算（12分）\n1. 12×3=（2分）\n2. 45÷9=\n3. 7×8="
    )
    columns = [(column.name, column.points) for column in columns_of(key)]
    assert columns == [("一.1", 2), ("一.2", 2), ("1", 2), ("2", 5), ("3", 5)]
    assert [name for _, name, _ in cells(report_of(key, "姓名,1,第2题,Q3\n王小明,36,5,56"))] == [
        "1",
        "2",
        "3",
    ]


def test_a_grid_given_as_a_paper_is_sent_to_mark():
    for opening in (
        lambda: open_text(GRID.replace(",", "\t")),
        lambda: open_file("class.csv", BytesIO(GRID.encode())),
        lambda: open_file("class.txt", BytesIO(GRID.encode())),
    ):
        with pytest.raises(SuanshuError, match="Mark page"):
            opening()
    assert open_text("姓名\t第1题\t第2题\n小明\t8\t9\n小红\t7\t6\n小明一共得了多少分？").items
