import pytest

from solver.papers.files import read_file, read_paper

GOOD = '{"id": 1, "text": "一支笔3元，买12支要多少元？", "answer": "35"}'


def test_every_line_gives_a_question_with_its_id():
    lines = [
        GOOD,
        '{"id": "1", "text": ""}',
        '{"id": 3, "text": "cut',
        "",
        '{"id": 0}',
        "[]",
        '{"id": 6, "text": 7}',
    ]
    questions = read_paper("a.jsonl", "\n".join(lines).encode()).items
    assert [question.id for question in questions] == [1, "1", 3, 0, None, 6]
    assert questions[0].fault is None
    assert [str(question.fault)[:16] for question in questions[1:4]] == [
        "Line 2 has no pr",
        "Line 3 is not va",
        "Line 5 has no pr",
    ]


def test_an_answer_field_is_not_an_included_answer():
    assert read_paper("a.jsonl", GOOD.encode()).items[0].included_answer is None


def test_a_line_that_is_only_a_heading_still_gives_a_question():
    (question,) = read_paper("a.jsonl", '{"id": 4, "text": "一、填空"}'.encode()).items
    assert question.id == 4


@pytest.mark.parametrize("layout", ["[\n{0},\n{0}\n]", "{0},\r\n{0},\r\n", "{0}{0}"])
def test_arrays_and_stray_commas_read_like_lines(layout):
    content = layout.format(GOOD.replace(", ", ",\n  "))
    assert [row.id for row in read_file("a.jsonl", content.encode()).rows] == [1, 1]


def test_odd_characters_stay_inside_their_line():
    rows = read_file("a.jsonl", '{"id": 1, "text": "甲\u2028乙\\ud800"}'.encode()).rows
    assert [row.text for row in rows] == ["甲\u2028乙\ufffd"]


def test_a_file_with_no_readable_line_is_an_error(refusal):
    assert refusal("a.jsonl", b'not json\n{"question": "1+1="}').key == "files.no_json_lines"
