import pytest

from solver.core.messages import SuanshuError
from solver.papers.files import read_grids


def test_a_csv_file_is_one_grid_under_the_row_numbers_that_excel_shows():
    content = '姓名;1;2\r\n\r\n小明;="3/4";\'-5\r\n小华;8;\r\n'.encode("gb18030")
    assert read_grids("class.csv", content) == {
        "": {1: ["姓名", "1", "2"], 3: ["小明", "3/4", "-5"], 4: ["小华", "8", ""]}
    }


def test_a_workbook_gives_each_visible_sheet_and_sums_as_typed_on_request(xlsx):
    def hide(workbook):
        workbook["旧"].sheet_state = "hidden"

    content = xlsx({"甲班": [["小明", None, 12, "=3*4"]], "旧": [["小华"]]}, hide)
    assert read_grids("a.xlsx", content, formulas=True) == {"甲班": {1: ["小明", "", "12", "=3*4"]}}


def test_a_document_is_not_a_table(docx):
    with pytest.raises(SuanshuError, match="not a table"):
        read_grids("a.docx", docx(""))
