import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.messages import SuanshuError
from solver.papers.files import EXTENSIONS, MAX_FILE_BYTES, Row, read_file, read_paper

PENS = "一支笔3元，买12支要多少元？"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def test_a_text_file_is_split_into_questions():
    sheet = read_paper("sheet.TXT", f"1. {PENS}\r\n2. 48人排成6队，每队几人？\r\n".encode("gbk"))
    assert [question.text for question in sheet.items] == [PENS, "48人排成6队，每队几人？"]


def test_rows_keep_their_ids_and_answers():
    sheet = read_paper("bank.csv", f"三年级题库\n编号,题目,答案\nA1,{PENS},36元".encode())
    (question,) = sheet.items
    assert (sheet.title, question.id, question.text, question.included_answer) == (
        "三年级题库",
        "A1",
        PENS,
        "36元",
    )


def test_each_sub_question_of_a_row_gets_its_own_answer():
    text = "鹅有46只，鸭有29只。（1）一共有多少只？（2）鹅比鸭多几只？"
    sheet = read_paper("bank.csv", f"id,text,answer\n7,{text},(1)75只 (2)17只".encode())
    assert [(question.id, question.included_answer) for question in sheet.items] == [
        ("7", "75只"),
        ("7", "17只"),
    ]


@pytest.mark.parametrize(
    ("answer", "shares"),
    [("75；17", ["75", "17"]), ("1,200元，30元", ["1,200元", "30元"]), ("75", [None, None])],
)
def test_an_answer_is_shared_out_only_where_it_has_a_part_for_each_question(answer, shares):
    assert Row(text="", answer=answer).share_answer(2) == shares


def test_a_damaged_character_stops_only_its_own_question():
    content = f"1. {PENS}\n2. 一支笔".encode() + b"\xff" + "元，买8支要多少元？".encode()
    sheet = read_paper("sheet.txt", content)
    assert [question.fault and question.fault.key for question in sheet.items] == [
        None,
        "files.unreadable_question",
    ]


@pytest.mark.parametrize(
    ("name", "content", "key", "remedy"),
    [
        ("a.txt", b"", "empty", "saved"),
        ("a.txt", b" \r\n", "empty", "saved"),
        ("a.doc", OLE, "old_office", ".docx"),
        ("a.docx", OLE + "WordDocument".encode("utf-16-le"), "old_office", ".docx"),
        ("a.wps", OLE, "old_office", ".docx"),
        ("a.xlsx", OLE + "Workbook".encode("utf-16-le"), "old_office", ".xlsx"),
        ("a.xlsx", OLE + "EncryptedPackage".encode("utf-16-le"), "password", "without"),
        ("a.xls", b"<html><table>", "save_as", ".xlsx"),
        ("a.doc", rb"{\rtf1 abc}", "save_as", ".docx"),
        ("a.jpg", b"\xff\xd8\xff\xe0", "damaged", "a.jpg"),
        ("a.pdf", b"\x89PNG\r\n", "wrong_name", ".jpg"),
        ("a.txt", b"%PDF-1.7\n", "wrong_name", ".pdf"),
        ("a.docx", PENS.encode(), "not_as_named", "renamed"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged", "Download"),
        ("a.pdf", b"%PDF-1.7\ncut short", "damaged", "Download"),
        ("~$a.docx", b"owner", "companion", "itself"),
        ("a.pptx", b"slides", "unsupported", "paste"),
        ("a.txt", b"\x7fELF\x02\x01" + bytes(40), "encoding", "UTF-8"),
        ("a.csv", b"1,???3?,?12??????", "characters_lost", "CSV UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_its_remedy(refusal, name, content, key, remedy):
    reason = refusal(name, content)
    assert reason.key == f"files.{key}"
    assert name in str(reason) and remedy in str(reason)


def test_a_workbook_named_as_a_document_is_told_its_real_extension(refusal, xlsx):
    assert "really a .xlsx" in str(refusal("a.docx", xlsx({"a": [[PENS]]})))


def test_a_file_over_ten_megabytes_is_refused(refusal):
    assert "10 MB" in str(refusal("a.txt", b"1" * (MAX_FILE_BYTES + 1)))


def test_a_file_over_a_hundred_megabytes_unzipped_is_refused(refusal, docx, replace_parts):
    content = replace_parts(docx(""), {"word/media/large.bin": bytes(101 * 2**20)})
    assert "100 MB" in str(refusal("a.docx", content))


def test_reading_text_imports_no_heavy_library():
    code = (
        "import sys; from solver.papers.files import read_file; read_file('a.txt', b'1+1=');"
        "print({'openpyxl', 'pypdfium2', 'docx', 'torch'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@settings(deadline=None, max_examples=150)
@given(
    st.sampled_from(EXTENSIONS),
    st.binary(max_size=60) | st.text('题目答案有3个？,\t"\n{}[]|*_-(1)', max_size=60).map(str.encode),
)
def test_any_bytes_give_a_document_or_a_message(extension, content):
    try:
        document = read_file(f"a.{extension}", content)
    except SuanshuError as error:
        assert error.message.key.startswith("files.")
    else:
        assert document.text or document.rows


def test_a_file_with_more_rows_than_the_limit_is_refused():
    content = '{"text": "36÷4="}\n'.encode() * 3
    assert len(read_paper("a.jsonl", content, max_questions=3).items) == 3
    with pytest.raises(SuanshuError, match="has 3 questions"):
        read_paper("a.jsonl", content, max_questions=2)
