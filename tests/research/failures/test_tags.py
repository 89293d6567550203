import json
from dataclasses import replace
from pathlib import Path

import pytest

from solver.core.messages import SuanshuError
from solver.research.failures.tags import Tags
from tests.research.failures.made import CHANGE, SHARE, row_of

ROW, OTHER = row_of(CHANGE, "50-3*12"), row_of(SHARE, "36/4")


def test_tags_are_saved_and_load_again():
    tags = Tags().with_tag(ROW, ["misreading", " 单位 ", "", "misreading"], '"找回"\n读反了')
    tag = Tags.from_json(tags.to_json()).of(ROW)
    assert (tag.causes, tag.note) == (("misreading", "单位"), '"找回"\n读反了')


def test_a_version_1_file_opens():
    tags = Tags.from_json((Path(__file__).parents[2] / "stored" / "tags-v1.json").read_bytes())
    assert (tags.of(ROW).causes, tags.of(ROW).note) == (
        ("misreading", "找回"),
        "Adds the cost to the payment.",
    )


def test_a_tag_is_not_given_to_another_sets_row_with_the_same_id():
    assert ROW.id == OTHER.id
    assert Tags().with_tag(ROW, ["wrong_label"], "").of(OTHER).causes == ()


def test_an_emptied_tag_is_gone():
    assert len(Tags().with_tag(ROW, ["misreading"], "x").with_tag(ROW, [], " ")) == 0


def test_loading_loses_no_cause_or_note_and_repeats_none():
    loaded = Tags().with_tag(ROW, ["wrong_label"], "theirs").with_tag(OTHER, [], "only theirs")
    merged = Tags().with_tag(ROW, ["misreading"], "mine").merged(loaded).merged(loaded)
    assert (merged.of(ROW).causes, merged.of(ROW).note) == (("misreading", "wrong_label"), "mine\ntheirs")
    assert merged.of(OTHER).note == "only theirs"


@pytest.mark.parametrize(
    "content",
    [
        "id,cause",
        json.dumps({"format": "suanshu-trace", "version": 1}),
        json.dumps({"format": "suanshu-tags", "version": 2, "tags": []}),
        json.dumps({"format": "suanshu-tags", "version": 1, "tags": [{"id": "1"}]}),
    ],
)
def test_another_file_is_refused_in_words(content):
    with pytest.raises(SuanshuError, match="tags file"):
        Tags.from_json(content)


def test_tags_filter_the_cases(study):
    first, second = (case.row for case in study.analysis.cases[:2])
    tagged = replace(study, tags=Tags().with_tag(first, ["my own"], "").with_tag(second, [], "a note"))
    listed = {tag: {case.row.id for case in tagged.cases({"tag": tag})} for tag in ("my own", "any", "none")}
    assert listed == {"my own": {"change"}, "any": {"change", "share"}, "none": {"birds", "left", "=sweets"}}
