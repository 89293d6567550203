import pyarrow as pa
import pytest

from solver.research import cache
from solver.research.browsing import tables
from solver.research.browsing.index import Index, quietly
from solver.research.browsing.tables import compute_table, stored_table
from solver.research.data.datasets import Source


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(tables, "ROWS_A_PART", 3)


def numbers(part):
    return pa.table({"n": list(range(part.start, part.stop))})


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def click_at(row):
    def on_progress(done, _total):
        if done == row:
            raise KeyboardInterrupt

    return on_progress


def test_an_index_on_disk_spares_reading_the_set(index):
    table = index.table()
    unreadable = Source("mine", index.source.digest, read=pytest.fail)
    assert Index(unreadable).table() == table


def test_other_content_has_another_index(index_of):
    for answer in "12":
        index = index_of([(str(n), None, 1, "几个？", None, answer) for n in range(5)])
        assert index.table()["answer"].to_pylist() == [answer] * 5


def test_other_code_has_another_index(monkeypatch):
    compute_table("key", 8, numbers, quietly)
    monkeypatch.setattr(cache, "code_digest", lambda: "a later release")
    assert stored_table("key") is None


@pytest.mark.parametrize(
    "damage",
    [lambda content: b"", lambda content: content[:-40], lambda content: content.replace(b"pens", b"pins")],
    ids=["empty", "cut short", "changed"],
)
def test_a_damaged_index_is_built_again(index_of, data_folder, damage):
    table = index_of().table()
    [path] = files_in(data_folder)
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert index_of().table() == table
    assert path.read_bytes() == sound


def test_interrupted_work_goes_on_from_its_last_sound_part(data_folder):
    with pytest.raises(KeyboardInterrupt):
        compute_table("key", 8, numbers, click_at(6))
    assert stored_table("key") is None
    cache.drop("key from 3")
    starts = []
    table = compute_table("key", 8, lambda part: starts.append(part.start) or numbers(part), quietly)
    assert (starts, table["n"].to_pylist()) == ([3, 6], list(range(8)))
    assert len(files_in(data_folder)) == 1


def test_a_folder_that_cannot_be_written_costs_only_time(data_folder):
    (data_folder / "cache").write_text("a file in the way")
    assert compute_table("key", 8, numbers, quietly)["n"].to_pylist() == list(range(8))
