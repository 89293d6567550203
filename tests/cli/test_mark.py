import json
from pathlib import Path

import pytest

from tests.classroom.marking.made import GRID, PAPER

MARK = ("mark", "--key", "paper.txt", "--answers", "class.csv")


@pytest.fixture(autouse=True)
def _files(run):
    Path("paper.txt").write_text(PAPER, encoding="utf-8")
    Path("class.csv").write_text(GRID, encoding="gb18030")


def test_each_cell_is_a_record_from_a_paper_or_its_saved_key(run):
    code, out, _ = run(*MARK, "--format", "jsonl")
    records = [json.loads(line) for line in out.splitlines()]
    assert (code, [each["mark"] for each in records[10:]]) == (
        0,
        ["wrong", "right", "right", "blank", "check"],
    )
    assert [records[8][name] for name in ("pupil", "label", "given", "mistake")] == [
        "李小华",
        "二.2",
        "8",
        "Left out the remainder.",
    ]
    assert records[-1]["mistake"] is None
    run("solve", "--file", "paper.txt", "--output", "key.json", "--no-step-questions")
    assert run("mark", "--key", "key.json", "--answers", "class.csv", "--format", "jsonl")[1] == out


@pytest.mark.parametrize("name", ["report.xlsx", "report.docx"])
def test_a_report_replaces_a_file_only_when_forced(run, name):
    Path(name).write_text("hers")
    assert run(*MARK, "--output", name)[0] == 2
    assert Path(name).read_text() == "hers"
    code, out, _ = run(*MARK, "--output", name, "--force")
    assert (code, "陈小丽  8/19" in out, Path(name).read_bytes()[:2]) == (0, True, b"PK")


def test_an_unclear_heading_is_one_line_and_no_marks(run):
    Path("class.csv").write_text("姓名,1\n王小明,40", encoding="utf-8")
    code, out, error = run(*MARK)
    assert (code, out, error.count("\n"), "一.1, 二.1" in error) == (2, "", 1, True)
