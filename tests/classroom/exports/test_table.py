import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from solver.classroom.exports import export
from solver.papers.files import read_file

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1"]
DATE_LIKE = ["3/4", "1-2", "1(2)", "(1)", "007", "8:30", "3月4日", "1E5", "2.50", "123456789012345678"]


def csv_rows(handout):
    content = export(handout, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("answer", "cell"),
    [(text, f"'{text}") for text in FORMULAS]
    + [(text, f"\t{text}") for text in DATE_LIKE]
    + [(text, text) for text in ("14", "-2.5", "14元")],
)
def test_csv_guards_what_excel_would_convert(handout, item, answer, cell):
    assert csv_rows(handout(item(answer=answer)))[1][3] == cell


def test_every_workbook_cell_is_text(handout, item):
    texts = [*FORMULAS, *DATE_LIKE, "#N/A"]
    sheet = load_workbook(
        BytesIO(export(handout(*(item(answer=text) for text in texts), title="=1+1"), "xlsx"))
    ).active
    assert [cell.value for cell in sheet["D"][3:]] == texts
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


def test_a_rows_id_is_its_label(handout, item):
    rows = csv_rows(handout(item(id="甲"), item(id="乙", label="(2)"), item()))
    assert [row[0] for row in rows[1:]] == ["甲", "乙(2)", "3"]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_an_exported_table_can_be_read_again(handout, item, file_format):
    content = export(handout(item("3米分4段，每段几米？", label="1-2", answer="3/4")), file_format)
    (row,) = read_file(f"key.{file_format}", content).rows
    assert (row.id, row.text, row.answer) == ("1-2", "3米分4段，每段几米？", "3/4")


def test_the_cells_of_a_table_in_a_question_stay_apart(handout, item):
    assert csv_rows(handout(item("单价\t12\t8\n共几元？")))[1][2] == "单价 | 12 | 8\n共几元？"
