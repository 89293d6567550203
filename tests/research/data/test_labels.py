import json

import pytest

from solver import SuanshuError
from solver.research.data.labels import labels_file, load_labels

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
