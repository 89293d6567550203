import json
import re
import shutil

import pytest

from solver.models.shipped import find_checkpoint
from tests.research.failures.made import ROWS, lines, script  # noqa: F401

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
        (["--output", "./own.jsonl"], "would be overwritten"),
        (["--against", "theirs.jsonl", "--output", "theirs.jsonl"], "would be overwritten"),
    ],
)
def test_a_fault_is_one_line_and_leaves_the_data_alone(run, tmp_path, options, words):
    status, _, err = run(*EVAL, *options)
    assert (status, len(err.splitlines())) == (2, 1)
    assert words in err
    assert (tmp_path / "own.jsonl").read_bytes() == lines(ROWS)
