import json
import re
import shutil
from collections import defaultdict

import pytest

from solver.models.shipped import find_checkpoint
from tests.research.failures.made import CHANGE, ROWS, lines, script  # noqa: F401

EVAL = ("eval", "own.jsonl", "--model", "thesis")

pytestmark = pytest.mark.usefixtures("script")


@pytest.fixture(autouse=True)
def own_file(tmp_path):
    (tmp_path / "own.jsonl").write_bytes(lines(ROWS))


def test_eval_counts_the_classes_and_writes_each_rows(run, tmp_path):
    status, out, _ = run(*EVAL, "--output", "rows.jsonl")
    assert status == 0
    assert re.search(r"Wrong answers: 3\n +Wrong operator +2\n +Operands swapped +1\n", out)
    classes = [json.loads(line)["class"] for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    assert classes == ["wrong_operator", "swapped_operands", "exact", "equivalent", "wrong_operator"]


def test_against_a_file_counts_the_changes_and_names_its_bad_lines(run, tmp_path):
    theirs = [{"id": row["id"], "answer": row["answer"]} for row in ROWS if row["id"] != "birds"]
    (tmp_path / "theirs.jsonl").write_bytes(lines(theirs) + b"\noops")
    _, out, _ = run(*EVAL, "--against", "theirs.jsonl")
    comparison = out.partition("Against theirs.jsonl")[2]
    assert (
        "40.0% against 80.0%  (1 fixed, 3 broken, 0 both wrong, 1 both right; p = 0.625, within noise)"
        in comparison
    )
    assert "(lines 5)" in comparison and "(ids birds)" in comparison
    assert "Strict" not in comparison


@pytest.mark.parametrize("rival", ["rows.jsonl", "copy"])
def test_a_model_does_not_differ_from_its_own_output_or_its_copy(run, tmp_path, rival):
    shutil.copytree(find_checkpoint("thesis"), tmp_path / "copy")
    run(*EVAL, "--output", "rows.jsonl")
    assert run(*EVAL, "--against", rival)[1].count("(0 fixed, 0 broken,") == 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--against", "missing.jsonl"], "missing.jsonl"),
        (["--against", "nobody"], "thesis"),
        (["--summary", "figures.txt"], ".tex"),
        (["--summary", "a.json", "--output", "a.json"], "two outputs"),
        (["--output", "./own.jsonl"], "would be overwritten"),
        (["--against", "theirs.jsonl", "--output", "theirs.jsonl"], "would be overwritten"),
    ],
)
def test_a_fault_is_one_line_and_leaves_the_data_alone(run, tmp_path, options, words):
    status, _, err = run(*EVAL, *options)
    assert (status, len(err.splitlines())) == (2, 1)
    assert words in err
    assert (tmp_path / "own.jsonl").read_bytes() == lines(ROWS)


def test_its_rows_carry_their_gold_answers_and_columns_and_load_again(run, tmp_path):
    (tmp_path / "own.jsonl").write_bytes(lines(row | {"book": f"B{row['grade'] > 2:d}"} for row in ROWS))
    out = run(*EVAL, "--output", "rows.jsonl")[1]
    assert re.search(r"Right in grade 1 +50.0%  \(1 of 2;", out)
    assert re.search(r"Right in book B1 +50.0%  \(1 of 2;", out)
    first = json.loads((tmp_path / "rows.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert [first[name] for name in ("text", "gold_answer", "answer", "column:book")] == [
        CHANGE,
        "14",
        "86",
        "B1",
    ]
    assert run("eval", "rows.jsonl", "--model", "thesis")[1] == out.replace("own.jsonl", "rows.jsonl")


def test_probes_and_summaries_give_the_same_figures_in_every_form(run, tmp_path, script):  # noqa: F811
    script.beams = defaultdict(lambda: {"1+1": 0.5}, script.beams)
    (tmp_path / "own.jsonl").write_bytes(lines(row | {"a_b": "50%|&"} for row in ROWS))
    out = run(*EVAL, "--probes", *(f"--summary=s.{kind}" for kind in ("json", "md", "tex")))[1]
    summary, markdown, latex = (
        (tmp_path / f"s.{kind}").read_text(encoding="utf-8") for kind in ("json", "md", "tex")
    )
    assert re.search(r"Question first +5 +40.0% +0.0% +0.0%", out)
    assert json.loads(summary)["figures"]["solve"] == {
        "count": 2,
        "total": 5,
        "interval": [0.117618, 0.76928],
    }
    assert json.loads(summary)["probes"]["question_first"]["right_before"] == 2
    assert r"| Right in a\_b 50%\|\& | 40.0% | 2 of 5 | 11.8% to 76.9% |" in markdown
    assert r"Right in a\_b 50\%$|$\& & 40.0\% & 2 of 5 & 11.8\% to 76.9\% \\" in latex
