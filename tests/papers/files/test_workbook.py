import datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl.drawing.image import Image
from PIL import Image as Bitmap

from solver.core.paper import PICTURE
from solver.papers.files import read_file, read_paper

PENS, TEAMS = "一支笔3元，买12支要多少元？", "48人排成6队，每队几人？"
HEADER = ["题号", "题目", "答案"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (36.0, "General", "36"),
        (0.1 + 0.2, "General", "0.3"),
        (0.255, "0.0%", "25.5%"),
        (7 / 3, "# ?/?", "2又1/3"),
        (10 / 3, "0.00", "3.33"),
        (1200, '#,##0"元"', "1200元"),
        (datetime.date(2025, 3, 4), 'm"月"d"日"', "3/4"),
        (datetime.date(1940, 3, 1), "mmm-yy", "3/40"),
        (1 / 3, "0%", "33%"),
        (2.125, "0.0#", "2.13"),
        (datetime.time(8, 15), "h:mm", "8:15"),
        (datetime.time(3, 4), "h:mm", "3:4"),
        (datetime.time(2, 3, 5), "h:mm:ss", "2:3:5"),
        (datetime.timedelta(hours=25, minutes=16), "[h]:mm:ss", "25:16"),
    ],
)
def test_an_answer_is_read_as_it_was_typed(xlsx, value, number_format, shown):
    def set_format(workbook):
        workbook["a"]["C2"].number_format = number_format

    (row,) = read_file("a.xlsx", xlsx({"a": [HEADER, [1, PENS, value]]}, set_format)).rows
    assert (row.id, row.text, row.answer) == ("1", PENS, shown)


def test_every_visible_sheet_is_read_and_a_hidden_one_is_named(xlsx):
    def hide(workbook):
        workbook["旧题"].sheet_state = "hidden"

    sheets = {"乘法": [HEADER, [1, PENS]], "空": [], "除法": [[TEAMS]], "旧题": [[PENS]]}
    document = read_file("a.xlsx", xlsx(sheets, hide))
    assert [(row.section, row.text) for row in document.rows] == [("乘法", PENS), ("除法", TEAMS)]
    assert "旧题" in str(document.notices[0])


def test_a_formula_without_a_saved_result_is_named(xlsx):
    sheet = read_paper("a.xlsx", xlsx({"a": [HEADER, [1, PENS, "=3*12"], [2, '=D1&"元？"']]}))
    assert sheet.items[0].included_answer is None
    assert sheet.items[1].fault.key == "files.unreadable_question"
    assert "C2, B3" in str(sheet.notices[0])


def test_pictures_over_a_row_and_in_a_cell_mark_their_problems(xlsx):
    def add_picture(workbook):
        stream = BytesIO()
        Bitmap.new("L", (4, 4)).save(stream, "png")
        workbook["a"].add_image(Image(stream), "E3")

    rows = [HEADER, [1, PENS], [2, TEAMS], [3, PENS, None, '=_xlfn.DISPIMG("ID_1",1)']]
    document = read_file("a.xlsx", xlsx({"a": rows}, add_picture))
    assert [row.text for row in document.rows] == [PENS, TEAMS + PICTURE, PENS + PICTURE]


def test_a_superscript_in_a_cell_is_kept(xlsx, replace_parts):
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    runs = '<r><t>一块地8m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r><r><t>，一半是多少？</t></r>'
    parts = {
        "xl/sharedStrings.xml": f"<sst {namespace}><si>{runs}</si></sst>",
        "xl/worksheets/sheet1.xml": f'<worksheet {namespace}><sheetData><row><c t="s"><v>0</v></c></row></sheetData></worksheet>',
    }
    content = xlsx({"a": [[PENS]]})
    strings = '<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>'
    types = ZipFile(BytesIO(content)).read("[Content_Types].xml").decode()
    content = replace_parts(
        content, parts | {"[Content_Types].xml": types.replace("</Types>", f"{strings}</Types>")}
    )
    assert read_file("a.xlsx", content).rows[0].text == "一块地8m²，一半是多少？"


def test_a_date_in_a_laid_out_sheet_is_pointed_out(xlsx):
    def set_format(workbook):
        workbook["a"]["B3"].number_format = "d-mmm"

    rows = [["一、看表回答"], ["1.", PENS], ["用去", datetime.date(2025, 1, 2)]]
    document = read_file("a.xlsx", xlsx({"a": rows}, set_format))
    assert document.text == f"一、看表回答\n1. {PENS}\n用去\t1月2日"
    assert [notice.key for notice in document.notices] == ["files.date_in_sheet"]


def test_a_broken_sheet_is_named_as_damage(xlsx, replace_parts, refusal):
    content = replace_parts(xlsx({"a": [[PENS]]}), {"xl/worksheets/sheet1.xml": "<worksheet><sheetData>"})
    assert refusal("a.xlsx", content).key == "files.damaged"


def test_a_sheet_of_instructions_beside_a_list_is_set_aside(xlsx):
    sheet = read_paper("a.xlsx", xlsx({"说明": [["每行填1题，最多500题"]], "题": [HEADER, [1, PENS]]}))
    assert ([question.text for question in sheet.items], sheet.set_aside) == (
        [PENS],
        ("每行填1题，最多500题",),
    )


def test_a_time_stays_a_time_in_a_problem_about_the_clock(xlsx):
    rows = [HEADER, [1, "7时40分出发，走25分钟，何时到？", datetime.time(8, 5)]]
    assert read_file("a.xlsx", xlsx({"a": rows})).rows[0].answer == "8:05"


@pytest.mark.parametrize(
    "changes",
    [
        {b'<xf numFmtId="14"': b'<xf numFmtId="58"'},
        {b'<xf numFmtId="14"': b'<xf numFmtId="28"', b"<fill><patternFill/></fill>": b"<fill/>"},
        {
            b'<xf numFmtId="14"': b'<xf numFmtId="16"',
            b"schemas.openxmlformats.org/spreadsheetml/2006/": b"purl.oclc.org/ooxml/spreadsheetml/",
            b"schemas.openxmlformats.org/officeDocument/2006/": b"purl.oclc.org/ooxml/officeDocument/",
        },
    ],
    ids=["chinese date", "empty fill", "strict"],
)
def test_workbooks_of_other_programs_and_locales_are_read(xlsx, replace_parts, changes):
    def set_format(workbook):
        workbook["a"]["C2"].number_format = "mm-dd-yy"

    content = xlsx({"a": [HEADER, [1, PENS, 46085]]}, set_format)
    parts = {name: ZipFile(BytesIO(content)).read(name) for name in ZipFile(BytesIO(content)).namelist()}
    for old, new in changes.items():
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    (row,) = read_file("a.xlsx", replace_parts(content, parts)).rows
    assert (row.text, row.answer) == (PENS, "3/4")
