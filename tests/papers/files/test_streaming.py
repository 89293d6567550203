import io
import json

import pytest

from solver.core.messages import SuanshuError
from solver.papers.files import problem_list, read_paper, streaming
from solver.papers.files.streaming import stream_paper

PROBLEMS = [f"果園裡有{20 + n}棵桃樹，梨樹比桃樹少8棵，梨樹有多少棵？" for n in range(40)]
ROWS = [json.dumps({"id": n, "text": text}, ensure_ascii=False) for n, text in enumerate(PROBLEMS)]


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(streaming, "LONGEST_WHOLE", 1000)
    monkeypatch.setattr(streaming, "_CHARACTERS_A_PART", 330)


def streamed(name, content):
    parts = list(stream_paper(name, io.BytesIO(content)))
    assert len(parts) > 2
    return unplaced(question for part in parts for question in part.items)


def unplaced(items):
    """Ids and spans count from the start of each part."""
    return [item.model_copy(update={"uid": "", "span": None, "blanks": ()}) for item in items]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\n\n"), ("cp950", "\r")],
)
@pytest.mark.parametrize(("name", "lines"), [("a.txt", PROBLEMS), ("a.jsonl", ROWS)])
def test_the_parts_hold_each_line_once_in_any_encoding(name, lines, encoding, line_end):
    questions = streamed(name, line_end.join(lines).encode(encoding))
    assert [question.text for question in questions] == PROBLEMS


def test_bad_rows_keep_their_ids_and_line_numbers_even_where_a_part_has_no_other():
    lines = ["{oops", *ROWS[:20], "", *['{"id": "cut", "text": "果園裡有'] * 40, '{"id": 7}', *ROWS[20:]]
    content = "\n".join(lines).encode()
    assert streamed("a.jsonl", content) == unplaced(read_paper("a.jsonl", content).items)


def test_no_cut_parts_a_question_from_its_stem_its_answer_or_its_heading():
    items = (
        f"{n}. 一根绳子长{n + 10}米，\n剪去3米。\n（1）还剩多少米？\n（2）剪去的是剩下的几倍？\n答：略。"
        for n in range(1, 30)
    )
    content = "\n".join(["一、解决问题（得数保留两位小数）", *items]).encode()
    whole = unplaced(read_paper("a.txt", content).items)
    assert (len(whole), whole[-1].label) == (58, "29(2)")
    assert "两位小数" in whole[-1].body
    assert streamed("a.txt", content) == whole


@pytest.mark.parametrize(
    "opening", [["五年级小数练习（得数保留一位小数）"], ["五年级小数练习", "得数保留一位小数。"]]
)
def test_what_the_top_of_the_sheet_says_holds_to_its_end(opening):
    sums = [f"{n}. 把{n + 10}米长的绳子平均剪成7段，每段长多少米？" for n in range(1, 21)]
    content = "\n".join([*opening, "一、解决问题（列方程解答）", *sums, "二、应用题", *sums]).encode()
    items = streamed("a.txt", content)
    assert [(item.grade, item.body.endswith("一位小数）")) for item in items] == [(5, True)] * 40
    assert [item.methods for item in items] == [("equation",)] * 20 + [()] * 20


@pytest.mark.parametrize(("name", "line"), [("a.txt", PROBLEMS[0]), ("a.jsonl", ROWS[0])])
def test_a_file_over_the_size_limit_gives_its_first_part_from_its_first_pages(name, line):
    stream = io.BytesIO(f"{line}\n".encode() * 200_000)
    assert len(stream.getvalue()) > streaming.MAX_FILE_BYTES
    assert next(stream_paper(name, stream)).items
    assert stream.tell() < 20_000


def test_in_a_long_list_of_problems_no_line_leans_on_another(monkeypatch):
    monkeypatch.setattr(problem_list, "_FEWEST_LINES", 10)
    lines = [*PROBLEMS[:20], f"例4.{PROBLEMS[0]}", "一桶油倒出8千克，還剩24千克。", *PROBLEMS[20:]]
    content = "\n".join(lines).encode()
    questions = streamed("a.txt", content)
    assert [question.text for question in questions] == [*lines[:20], PROBLEMS[0], *lines[21:]]
    assert [question.label for question in questions if question.label] == ["例4"]
    assert questions == unplaced(read_paper("a.txt", content).items)


@pytest.mark.parametrize(
    ("lines", "is_list"),
    [
        (PROBLEMS * 13, True),
        (PROBLEMS * 12, False),
        (["一、解決問題（得數保留兩位小數）", *PROBLEMS * 13], False),
        ([f"{n}. {text}" for n, text in enumerate(PROBLEMS * 13, 1)], False),
        ([PROBLEMS[0], "兩種樹共有多少棵？"] * 260, False),
    ],
    ids=["list", "short", "heading", "numbered", "further questions"],
)
def test_only_many_bare_problems_are_a_list(lines, is_list):
    assert problem_list.is_problem_list("\n".join(lines)) == is_list


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_is_read_whole(indent):
    content = json.dumps(list(map(json.loads, ROWS)), indent=indent).encode()
    (part,) = stream_paper("a.jsonl", io.BytesIO(content))
    assert [question.id for question in part.items] == list(range(40))


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("a.txt", b"\n" * 2000, "files.empty"),
        ("a.jsonl", b"no json\n" * 200, "files.no_json_lines"),
        ("a.txt", b"\x89PNG" + bytes(2000), "files.wrong_name"),
        ("a.jsonl", "\n".join([*ROWS, "9" * 6000]).encode(), "limits.endless_row"),
    ],
    ids=["blank", "not json", "picture", "endless line"],
)
def test_a_long_file_that_cannot_be_read_says_why(name, content, key, monkeypatch):
    monkeypatch.setattr(streaming, "MAX_FILE_BYTES", 5000)
    with pytest.raises(SuanshuError) as refused:
        list(stream_paper(name, io.BytesIO(content)))
    assert refused.value.message.key == key
