import shutil
from pathlib import Path

from solver.classroom.library import Library
from solver.classroom.library.database import VERSION

SAMPLES = Path(__file__).parent


def test_each_version_of_the_library_has_a_sample():
    assert len(list(SAMPLES.glob("library-v*.sqlite3"))) == VERSION


def test_a_library_of_version_1_opens_with_its_file_its_history_and_other_pages_work(tmp_path):
    library = Library(shutil.copy(SAMPLES / "library-v1.sqlite3", tmp_path / "library.sqlite3"))
    typed, listed = library.index.search()
    assert (typed.opening, listed.title, listed.items, listed.to_check) == ("还没解的题", "三年级练习", 2, 0)
    paper = library.papers.open(listed.id)
    assert [entry.solution.answer for entry in paper.key.entries] == ["7", "小红"]
    assert library.papers.original(paper.id).content.decode() == paper.key.source
    assert library.store.get("sample", "ticks", paper=paper.id) == b"[1]"
    assert library.papers.step(paper.id, paper.revision).key.entries[1].solution.answer is None
