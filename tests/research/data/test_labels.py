import json
from fractions import Fraction

import pytest

from solver import SuanshuError
from solver.core.expression import leaves
from solver.research.data.formulations import read_formulation, row_of
from solver.research.data.labels import labelled, labels_file, load_labels
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import express
from solver.research.training.recipe import load_recipe

LABELS = {"format": {"7": "ceil(26/4)"}, "ccf": {"2": "3+4", "1": "3*4"}}


@pytest.mark.parametrize("content", [labels_file(LABELS), json.dumps(LABELS).encode()])
def test_labels_load_with_their_version_or_as_a_bare_mapping(tmp_path, content):
    (tmp_path / "labels.json").write_bytes(content)
    assert load_labels(tmp_path / "labels.json") == LABELS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (labels_file(LABELS).replace(b'"version": 1', b'"version": 2'), "newer Suanshu"),
        (labels_file(LABELS)[:-9], "not complete JSON"),
        (b'{"ccf": ["3+4"]}', "not a Suanshu file of equation labels"),
    ],
)
def test_other_files_are_refused_with_the_cause(tmp_path, content, words):
    (tmp_path / "labels.json").write_bytes(content)
    with pytest.raises(SuanshuError, match=words):
        load_labels(tmp_path / "labels.json")


def test_a_label_may_be_a_formulation_that_gives_the_rows_answer():
    row = Row.of("1", "鸡和兔共9只，有26条腿。鸡和兔各有几只？", Fraction(4))
    assert labelled(row, "x+y=9; 2*x+4*y=26; x; y").written_answer == "5；4"
    assert labelled(row, "(26-9*2)/2").equation.value == 4
    for wrong in ("x+y=9; 2*x+4*y=24; x; y", "x+y=9; x", "x+=9"):
        assert labelled(row, wrong).program is None


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("每小时走4千米比每小时走5千米多用15分钟，路程是多少千米？", "x/4-15/60=x/5; x"),
        ("一件衣服加价40%后是70元，原价是多少元？", "1.4*x=70; x"),
        ("9台机器共34.5万元，大的每台5.5万元，小的每台2.5万元，大的有几台？", "5.5*x+2.5*(9-x)=34.5; x"),
    ],
)
def test_equations_are_restated_over_the_numbers_that_the_reader_gives(text, label):
    config = load_recipe("classroom-reader").generator
    solved = express(row_of("1", text, read_formulation(label)), config, restating=True)
    amounts = [leaf for tree in solved.equation.trees() for leaf in leaves(tree) if not leaf.is_unknown]
    assert {leaf.value for leaf in amounts if leaf.quantity is None} <= {1}


def test_a_label_keeps_its_exact_value_where_the_set_rounded_unasked():
    row = Row.of("1", "10米长的绳子平均分成3段，每段长多少米？", Fraction("3.33"))
    assert labelled(row, "10/3").answer == Fraction(10, 3)
    assert labelled(row, "10/7").answer == Fraction("3.33")
