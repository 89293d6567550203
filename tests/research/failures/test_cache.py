import os
import shutil
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from solver.core.paths import data_folder
from solver.models.shipped import find_checkpoint
from solver.research import cache
from solver.research.evaluation import report
from solver.research.failures.analysis import Predictor
from tests.research.failures.made import source_of

ROWS = source_of().splits["validation"]
TEXT = TypeAdapter(str)

pytestmark = pytest.mark.usefixtures("script")


def entries():
    return list((data_folder() / "cache" / "results").iterdir())


def test_a_second_run_reads_the_same_findings_without_the_model(script):
    first, predictor = Predictor("thesis").analyse(ROWS), Predictor("thesis")
    again = predictor.analyse(ROWS)
    assert [case.finding.model_dump_json() for case in again.cases] == [
        case.finding.model_dump_json() for case in first.cases
    ]
    assert len(script.asked) == len(ROWS)
    assert "pipeline" not in vars(predictor)


def test_the_key_is_the_content_of_the_model_and_of_the_rows(tmp_path):
    Predictor("thesis").analyse(ROWS)
    copy = shutil.copytree(find_checkpoint("thesis"), tmp_path / "elsewhere")
    assert Predictor(str(copy)).rows_to_predict(ROWS) == 0
    with (copy / "weights.safetensors").open("r+b") as weights:
        weights.write(b"other")
    assert Predictor(str(copy)).rows_to_predict(ROWS) == len(ROWS)
    assert Predictor("thesis", beam_width=1).rows_to_predict(ROWS) == len(ROWS)
    for change in ({"answers": ROWS[1].answers}, {"text": "有3个"}, {"program": None}):
        assert Predictor("thesis").rows_to_predict([replace(ROWS[0], **change), *ROWS[1:]]) == len(ROWS)


def test_other_code_computes_again(monkeypatch):
    cache.kept("key", TEXT, lambda: "old")
    monkeypatch.setattr(cache, "code_digest", lambda: "upgraded")
    assert cache.kept("key", TEXT, lambda: "new") == "new"


def test_a_stopped_run_goes_on_from_its_last_batch(script, monkeypatch):
    def stop(done):
        raise KeyboardInterrupt

    monkeypatch.setattr(report, "_ROWS_AT_ONCE", 2)
    predictor, progress = Predictor("thesis"), []
    with pytest.raises(KeyboardInterrupt):
        predictor.analyse(ROWS, stop)
    assert predictor.rows_to_predict(ROWS) == 3
    assert [case.place for case in predictor.analyse(ROWS, progress.append).cases] == [0, 1, 2, 3, 4]
    assert (progress, len(script.asked)) == ([2, 4, 5], 5)


@pytest.mark.parametrize(
    "damage", [lambda kept: kept[:-2], lambda kept: kept.replace(b"14", b"15"), lambda _: b""]
)
def test_a_damaged_entry_is_rebuilt(damage):
    cache.kept("key", TEXT, lambda: "14")
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.kept("key", TEXT, lambda: "rebuilt") == "rebuilt"
    assert cache.kept("key", TEXT, lambda: "not needed") == "rebuilt"


def test_the_entry_longest_unused_makes_room(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    for key in ("used again", "unused"):
        cache.kept(key, TEXT, lambda: "x" * 1000)
    for entry in entries():
        os.utime(entry, (1, 1))
    for key in ("used again", "new"):
        cache.kept(key, TEXT, lambda: "x" * 1000)
    assert [cache.is_kept(key) for key in ("used again", "unused", "new")] == [True, False, True]


def test_a_folder_that_cannot_be_written_still_gives_results():
    data_folder().write_text("a file in the way")
    assert cache.kept("key", TEXT, lambda: "value") == "value"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permission bits")
def test_no_other_account_can_read_the_entries():
    cache.kept("key", TEXT, lambda: "a user's own text")
    assert entries()[0].parent.stat().st_mode & 0o077 == 0


def test_one_users_results_are_never_found_by_another():
    Predictor("thesis", owner="lin").analyse(ROWS)
    assert Predictor("thesis", owner="lin").rows_to_predict(ROWS) == 0
    assert Predictor("thesis", owner="wang").rows_to_predict(ROWS) == len(ROWS)
