import csv
import io
import json
from dataclasses import replace

import pytest

from solver.research.data.datasets import own_source
from solver.research.failures.export import write_csv, write_jsonl
from solver.research.failures.predictions import read_predictions
from solver.research.failures.study import Rival
from solver.research.failures.tags import Tags
from tests.research.failures.made import CHANGE, SWEETS, lines


def test_a_json_line_holds_the_case_its_tag_and_the_comparison(study):
    rows = [case.row for case in study.analysis.cases]
    rival = Rival("gts", read_predictions("gts", lines([{"id": "change", "answer": 14}]), rows).results)
    study = replace(study, tags=Tags().with_tag(rows[0], ["misreading"], "反了"), rival=rival)
    assert json.loads(write_jsonl(study, study.cases({"beam": "any"}))) == {
        "id": "change",
        "data": "upload",
        "split": None,
        "model": "thesis",
        "text": CHANGE,
        "grade": 3,
        "gold_expression": "50-3*12",
        "gold_answer": "14",
        "expression": "50+3*12",
        "answer": "86",
        "answers": ["86"],
        "status": "check",
        "confidence": 0.55,
        "answer_is_right": False,
        "value": False,
        "strict": False,
        "operator": False,
        "number_selection": True,
        "class": "wrong_operator",
        "gold_rank": 2,
        "diverging_step": 2,
        "diverging_choice": "operator",
        "gold_probability": 0.1,
        "causes": ["misreading"],
        "note": "反了",
        "against": "gts",
        "against_expression": None,
        "against_answer": "14",
        "change": "broken",
    }


def test_a_csv_holds_the_listed_cases_and_no_formula(study):
    study = replace(study, tags=Tags().with_tag(study.analysis.cases[4].row, ["one", "two"], "=1+1"))
    content = write_csv(study, study.cases({"grade": "1"})).decode("utf-8-sig")
    sweets, birds = csv.DictReader(io.StringIO(content))
    assert [sweets[name] for name in ("id", "text", "causes", "note")] == [
        "'=sweets",
        SWEETS,
        "one; two",
        "'=1+1",
    ]
    assert [birds[name] for name in ("strict", "confidence", "diverging_step")] == ["1", "0.99", ""]


def test_an_export_of_no_cases_is_a_heading(study):
    assert len(write_csv(study, []).splitlines()) == 1


@pytest.mark.parametrize(("name", "write"), [("cases.jsonl", write_jsonl), ("cases.csv", write_csv)])
def test_an_export_loads_again_with_its_gold_answers_and_not_the_models(study, name, write):
    cases = study.cases({"answer": "wrong"})
    assert len(cases) == 3
    assert own_source("upload", name, write(study, cases)).splits["validation"] == [
        case.row for case in cases
    ]
