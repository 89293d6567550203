import json
import zipfile

import pytest

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"


def test_a_record_has_the_contracts_fields(run):
    status, out, _ = run("solve", PROBLEM, "--format", "jsonl")
    record = json.loads(out)
    expected = {
        "id": None,
        "label": None,
        "text": PROBLEM,
        "answer": "14",
        "answers": [{"kind": "number", "value": "14", "unit": "元"}],
        "unit": "元",
        "expression": "50-3*12",
    }
    assert (status, {name: record[name] for name in expected}) == (0, expected)
    assert {
        "kind": "operation",
        "operator": "*",
        "front": "3",
        "back": "12",
        "result": "36",
    }.items() <= record["steps"][0].items()
    assert 0.5 < record["confidence"] <= 1
    assert (record["reason"] is None) == (record["status"] == "confident")


def test_every_line_of_a_jsonl_file_gets_a_record_in_order(run, tmp_path):
    lines = [
        json.dumps({"id": 7, "text": PROBLEM}),
        json.dumps({"id": "blank", "text": ""}),
        "{oops",
        json.dumps({"id": "sum", "text": "7÷3="}),
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    status, out, _ = run("solve", "--file", "in.jsonl", "--format", "jsonl")
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, [(r["id"], r["answer"]) for r in records]) == (
        0,
        [(7, "14"), ("blank", None), (None, None), ("sum", "7/3")],
    )
    assert all(record["status"] == "unsolved" and record["reason"] for record in records[1:3])


def test_text_output_shows_the_working_and_what_to_check(run):
    _, out, _ = run("solve", f"1. {PROBLEM}\n2. 如下图，从家到学校有多少米？")
    assert "3×12＝36（元）" in out
    assert "答：应找回14元。" in out
    assert "[Unsolved]" in out


def test_a_saved_key_can_be_exported_later(run, tmp_path):
    assert run("solve", PROBLEM, "--output", "key.json")[0] == 0
    assert run("solve", "--file", "key.json", "--output", "key.docx")[0] == 0
    with zipfile.ZipFile(tmp_path / "key.docx") as word:
        assert "应找回14元" in word.read("word/document.xml").decode()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "--file", "nowhere.txt"], "Can't read nowhere.txt"),
        (["solve", PROBLEM, "--model", "nowhere"], "no model"),
        (["solve", PROBLEM, "--beam", "0"], "beam width"),
        (["solve", PROBLEM, "--output", "key.pdf"], "docx, html"),
        (["solve", PROBLEM, "--output", "nowhere/key.csv"], "Can't write"),
        (["solve", "--file", "a.docx", "--output", "a.docx"], "would be overwritten"),
        (["data", "get", "nothing"], "math23k"),
        (["eval", "math23k"], "suanshu data get math23k"),
        (["train", "nothing"], "thesis"),
    ],
)
def test_a_fault_is_one_line_and_status_two(run, arguments, words):
    status, _, err = run(*arguments)
    assert (status, len(err.splitlines())) == (2, 1)
    assert words in err


def test_eval_scores_a_file_of_ones_own(run, tmp_path):
    rows = [
        {"text": PROBLEM, "answer": "14", "expression": "50-12*3"},
        {"text": PROBLEM, "answer": "15", "expression": "3+12"},
    ]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    _, out, _ = run("eval", "own.jsonl", "--output", "rows.jsonl")
    assert "Strict equation accuracy      50.0%  (1 of 2; 95% interval 9.5% to 90.5%)" in out
    assert [
        json.loads(line)["marks"]["value"] for line in (tmp_path / "rows.jsonl").read_text().splitlines()
    ] == [True, False]
