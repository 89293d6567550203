import json
from pathlib import Path

import pytest

from solver.papers.files import read_file
from solver.papers.files.decoding import decode

CLASSROOM = Path(__file__).parents[2] / "cases" / "classroom.jsonl"
PROBLEMS = [json.loads(line)["text"] for line in CLASSROOM.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp950"])
def test_single_problems_and_their_first_clauses_survive_each_encoding(encoding):
    texts = [part for text in PROBLEMS for part in (text, text[:16])]
    writable = [text for text in texts if text.encode(encoding, "replace").decode(encoding) == text]
    assert len(writable) > 100
    assert [decode("a.txt", text.encode(encoding)) for text in writable] == writable


def test_hong_kong_characters_are_read():
    text = "邨裏有嘅單車共36架，借出12架，還有多少架？"
    assert decode("a.txt", text.encode("big5hkscs")) == text


def test_utf16_without_a_mark_or_any_chinese_is_read():
    assert decode("a.txt", "36+4=\r\n25*3=".encode("utf-16-le")) == "36+4=\n25*3="


def test_invisible_marks_go_and_circled_numbers_stay():
    text = "\ufeff①1\u200b2个\xa0⽶⻓\r②3½\x1a"
    assert read_file("a.txt", text.encode()).text == "①12个 米长\n②3½"
