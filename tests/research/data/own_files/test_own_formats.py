import json
from io import BytesIO

import pytest
from openpyxl import Workbook

from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.printer import write_plain
from solver.research.data.datasets import load_rows
from solver.research.data.own_files import read_own_file

PENS, CAKES = "一支筆3元，買12支，付50元，應找回多少元？", "4人平分3個餅，每人分到幾個？"
EXPECTED = [("7", PENS, "50-3*12", "14"), ("8", CAKES, "3/4", "0.75")]
OURS = [dict(zip(("id", "text", "expression", "answer"), row, strict=True)) for row in EXPECTED]
MATH23K = [
    {"id": "7", "original_text": PENS, "segmented_text": "一支 筆", "equation": "x=[50-3*12]", "ans": "14"},
    {"id": "8", "original_text": CAKES, "segmented_text": "4 人", "equation": "x=3/4", "ans": "((3)/(4))"},
]
CM17K = [
    {"id": 7, "original_text": "一支 筆", "raw_text": PENS, "equation": "x = 50 - 3 * 12", "ans": [14.0]},
    {"id": 8, "original_text": "4 人", "raw_text": CAKES, "equation": "x = 3 / 4", "ans": [0.75]},
]
HEADER = "id,text,expression,answer\n"
BODY = f"7,{PENS},50-3*12,14\n8,{CAKES},3/4,0.75\n"


def lines(rows, **options):
    return "\n".join(json.dumps(row, ensure_ascii=False, **options) for row in rows)


def workbook(**sheets):
    book, stream = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def read(name, content):
    return read_own_file(name, content if isinstance(content, bytes) else content.encode())


def summary(rows):
    return [
        (row.id, row.text, row.equation and write_plain(row.equation), write_exact(row.answer))
        for row in rows
        if not row.fault
    ]


def ids(own):
    return {split: [row.id for row in rows] for split, rows in own.splits.items()}


FILES = {
    "math23k.json": lines(MATH23K, indent=4),
    "ape210k.json": lines(MATH23K),
    "cm17k.json": json.dumps(CM17K),
    "ours.jsonl": lines(OURS),
    "array.txt": json.dumps(OURS, indent=1),
    "wrapped.json": json.dumps({"name": "mine", "data": OURS}),
    "fenced.jsonl": f"```json\n{lines(OURS)}\n```\n",
    "plain.csv": HEADER + BODY,
    "WINDOWS.CSV": (HEADER + BODY).replace("\n", "\r\n").encode("utf-8-sig"),
    "big5.csv": ("題號,題目,算式,答案\n" + BODY).encode("big5"),
    "gbk.csv": ("编号,题目,列式,参考答案\n" + BODY).encode("gbk"),
    "unicode.txt": (HEADER + BODY).replace(",", "\t").encode("utf-16"),
    "semicolons.csv": "sep=;\n" + (HEADER + BODY).replace(",", ";"),
    "titled.csv": f"三年級題庫\n\n{HEADER},,-,-\n{BODY}\n合計,,,14.75\n註：自編\n",
    "full-width.csv": "ＩＤ,ｔｅｘｔ,expression,answer\n" + BODY,
    "fenced.csv": f"```\n{HEADER}{BODY}```\n",
    "pandas.csv": HEADER + BODY.replace("7,", "7.0,").replace("8,", "8.0,"),
    "typed.xlsx": workbook(
        notes=[["Made in May"]],
        rows=[
            ["題號", "題目", "算式", "答案"],
            [7, PENS, "=50-3*12", 14],
            [8, CAKES, "3÷4＝0.75（個）", 0.75],
        ],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_rows(name):
    own = read(name, FILES[name])
    assert (summary(own.splits["validation"]), own.remarks, own.is_divided) == (EXPECTED, (), False)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("column.csv", f"id,text,answer,split\n7,{PENS},14,訓練集\n8,{CAKES},0.75,Ｔｅｓｔ\n"),
        ("lists.json", json.dumps({"train": OURS[:1], "test": OURS[1:]})),
        ("sheets.xlsx", workbook(train=[list(OURS[0]), EXPECTED[0]], test=[list(OURS[0]), EXPECTED[1]])),
    ],
    ids=["column", "lists", "sheets"],
)
def test_a_file_may_name_its_splits(name, content):
    assert ids(read(name, content)) == {"train": ["7"], "test": ["8"]}


def broken_second(rows, **options):
    return lines([rows[0], rows[0] | {"id": "bad", "broken": 0}, rows[1]], **options).replace(
        '"broken"', "broken"
    )


def between(line):
    return HEADER + BODY.replace("\n", f"\n{line}\n", 1)


BAD_ROWS = {
    "broken.jsonl": (broken_second(OURS), 2, "isn't a JSON object"),
    "broken.json": (broken_second(MATH23K, indent=4), 8, "isn't a JSON object"),
    "cut short.jsonl": (lines(OURS) + '\n{"id": "9", "text": "有3', 3, "isn't a JSON object"),
    "no object.jsonl": (lines([OURS[0], "text", OURS[1]]), 2, "isn't a JSON object"),
    "array.json": (json.dumps([OURS[0], {"answer": 1}, OURS[1]], indent=1), 8, "text is missing"),
    "no answer.csv": (between("9,有3個，還剩幾個？,,"), 3, "neither an answer nor"),
    "words.csv": (between("9,有3個，還剩幾個？,,3個多"), 3, "“3個多” can't be read"),
    "by zero.csv": (between("9,有3個，還剩幾個？,3/0,"), 3, "“3/0” can't be computed"),
    "vast.csv": (between(f"9,有3個，還剩幾個？,({'9' * 90}^10)^10,"), 3, "can't be computed"),
    "open quote.csv": (between('9,"有3個，還剩幾個？,3,3'), 3, "never closed"),
    "surplus.csv": (between("9,有3個，還剩幾個？,1200,1,200"), 3, "more cells"),
    "damaged.csv": (
        between("9,有3個@，還剩幾個？,3,3").encode("utf-8-sig").replace(b"@", b"\xff"),
        3,
        "damaged",
    ),
    "error.xlsx": (
        workbook(a=[list(OURS[0]), [], *EXPECTED, [9, PENS, None, "#DIV/0!"]]),
        5,
        "spreadsheet error",
    ),
}


@pytest.mark.parametrize("name", BAD_ROWS)
def test_a_bad_row_is_reported_by_line_and_the_rest_load(name):
    content, line, cause = BAD_ROWS[name]
    own = read(name, content)
    [remark] = own.remarks
    assert (remark.line, remark.is_fault) == (line, True)
    assert str(remark.message).startswith(f"Line {line}")
    assert cause in str(remark.message)
    assert summary(own.splits["validation"]) == EXPECTED
    assert [row.answer for row in own.splits["validation"] if row.fault] == [None]


def test_a_table_without_headings_is_read_where_its_columns_are_plain():
    own = read("mine.csv", f"7,{PENS},14\n8,{CAKES},3/4\n")
    assert summary(own.splits["validation"]) == [("7", PENS, None, "14"), ("8", CAKES, None, "0.75")]


def test_lines_are_counted_through_a_cell_that_has_several():
    own = read("mine.csv", f'text,answer\n"有3個，\n還剩幾個？",3\n{CAKES},?\n')
    assert [remark.line for remark in own.remarks] == [4]


def test_a_row_that_loads_with_a_change_says_so():
    rows = [
        OURS[0] | {"split": "test", "expression": "3x=45"},
        OURS[0] | {"split": "test", "grade": "high"},
        OURS[1],
    ]
    own = read("mine.jsonl", lines(rows))
    assert ids(own) == {"train": ["8"], "test": ["7", "7#2"]}
    assert [(remark.line, remark.message.key, remark.is_fault) for remark in own.remarks] == [
        (line, "data.on_line", False) for line in (1, 2, 2, 3)
    ]
    causes = ("its answer alone", "no grade", "7#2", "training row")
    assert all(cause in str(remark.message) for cause, remark in zip(causes, own.remarks, strict=True))


def test_a_row_without_an_id_does_not_take_anothers():
    assert ids(read("mine.csv", f"id,text,answer\n,{PENS},14\n1,{CAKES},0.75\n")) == {
        "validation": ["row-1", "1"]
    }


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("mine.docx", b"PK", "Save it as"),
        ("mine.csv", "", "no rows"),
        ("mine.csv", HEADER, "no rows"),
        ("mine.csv", "a,b\n1,2\n", "Head one"),
        ("mine.csv", f"text\n{PENS}\n", "Head one"),
        ("mine.jsonl", "[" * 5000, "isn't a JSON object"),
        ("mine.xlsx", FILES["typed.xlsx"][:900], "mine.xlsx"),
    ],
    ids=["Word", "empty", "header alone", "other columns", "no answers", "nested", "cut short"],
)
def test_a_file_with_no_usable_row_is_refused_with_the_cause(name, content, remedy):
    with pytest.raises(SuanshuError, match=remedy):
        read(name, content)


def test_commands_keep_a_bad_row_so_that_it_counts_as_wrong(tmp_path, caplog):
    (tmp_path / "mine.csv").write_text(BAD_ROWS["words.csv"][0], encoding="utf-8")
    assert [row.id for row in load_rows(str(tmp_path / "mine.csv"), "test")] == ["7", "9", "8"]
    assert "Line 3 (id 9)" in caplog.text


@pytest.mark.parametrize(
    "fields",
    [
        {"answers": [6, 2]},
        {"ans": ["6", "2"]},
        {"answer": "6", "answers": [{"value": "6", "unit": "盒"}, {"value": "2", "unit": "个"}]},
        {"answer": "6……2", "answers": []},
        {"expression": "floor(26/4);mod(26,4)"},
    ],
)
def test_a_row_keeps_all_its_answers(fields):
    own = read("mine.jsonl", lines([{"text": "26个，每盒4个，装几盒，剩几个？"} | fields]))
    assert [answer.value for answer in own.splits["validation"][0].answers] == [6, 2]


def test_a_users_other_columns_stay_with_their_rows():
    own = read("mine.csv", f"text,answer,來源,topic\n{PENS},14,康軒,\n")
    assert own.splits["validation"][0].columns == (("來源", "康軒"),)
