import json

from solver.research.data.labels import load_labels

PENS = "一支笔3元，买12支，付50元，应找回多少元？"
EGGS = "每盒有6个鸡蛋，7盒一共有多少个？"


def test_a_second_run_adds_to_the_labels_of_the_first(run, tmp_path):
    for row in ({"id": "pens", "text": PENS, "answer": "14"}, {"id": "eggs", "text": EGGS, "answer": "42"}):
        (tmp_path / "mine.jsonl").write_text(json.dumps(row | {"split": "train"}))
        status, out, _ = run("label", "mine.jsonl", "--output", "labels.json")
        assert (status, out) == (0, "mine.jsonl: labelled 1 of 1 rows that needed it\n")
    assert load_labels(tmp_path / "labels.json") == {"mine.jsonl": {"pens": "50-3*12", "eggs": "6*7"}}
