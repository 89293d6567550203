import sqlite3
import zipfile
from io import BytesIO

import pytest

from solver.classroom.library import Library
from solver.classroom.library.backup import back_up, restore
from solver.classroom.library.papers import File, Source
from solver.core.messages import SuanshuError, message

ACTION = message("solve.did_solve")


def add(library, key, title):
    source = Source(file=File("a.txt", b"3+4="))
    return library.papers.add(key.model_copy(update={"title": title}), ACTION, source).id


def retitle(library, paper, title):
    library.papers.change(paper, ACTION, lambda key: key.model_copy(update={"title": title}))


def titles(library, words=""):
    return [paper.title or paper.opening for paper in library.index.search(words)]


def test_a_search_takes_either_script_and_all_its_words_as_they_are(tab, key):
    library = tab()
    add(library, key, "分數練習 100%")
    add(library, key, "小数练习")
    library.papers.start("還沒解的練習")
    assert titles(library, "练习") == ["還沒解的練習", "小数练习", "分數練習 100%"]
    assert titles(library, "練習 分数") == titles(library, "100%") == ["分數練習 100%"]
    assert titles(library, "' OR 1=1 --") == titles(library, "小_练") == []
    assert len(titles(library, key.entries[-1].solution.question.text[:6])) == 2


def test_a_copy_has_the_file_and_the_other_pages_work_and_goes_its_own_way(tab, key):
    library = tab()
    paper = add(library, key, "甲")
    library.store.put("ticks", "", b"1", paper=paper)
    copy = library.index.duplicate(paper)
    retitle(library, copy, "乙")
    assert titles(library) == ["乙", "甲"]
    library.index.delete(paper)
    library.index.erase_deleted(days_ago=0)
    assert tab().papers.open(copy).key.entries == key.entries and library.papers.original(copy)
    assert [library.store.get("ticks", paper=each) for each in (paper, copy)] == [None, b"1"]


def test_a_deleted_paper_waits_in_the_bin(tab, key):
    library = tab()
    library.index.delete(paper := add(library, key, "甲"))
    library.index.erase_deleted()
    with pytest.raises(SuanshuError, match="bring it back"):
        library.papers.open(paper)
    tab().index.bring_back(paper)
    assert titles(library) == ["甲"]


def test_text_typed_over_another_tabs_unseen_text_keeps_both(tab):
    paper = tab().papers.start("第一个标签页")
    tab().papers.keep_draft(paper, "第二个标签页", seen="")
    assert sorted(titles(tab())) == ["第一个标签页", "第二个标签页"]


def test_restoring_adds_what_is_missing_and_replaces_nothing(tab, key):
    home, school = tab(), Library(None)
    paper = add(home, key, "甲")
    home.store.put("tags", "sample", b"hard")
    assert restore(school.database, BytesIO(back_up(home.database))).added == [paper]
    assert (school.papers.original(paper).content, school.store.get("tags", "sample")) == (b"3+4=", b"hard")

    old = back_up(home.database)
    retitle(home, paper, "家里改的")
    retitle(school, paper, "学校改的")
    for backup in (old, back_up(home.database), back_up(home.database)):
        restore(school.database, BytesIO(backup))
    assert sorted(titles(school)) == ["学校改的", "家里改的"]


def zipped(content):
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        archive.writestr("library.sqlite3", content)
    return stream.getvalue()


def test_anything_but_a_whole_backup_is_refused_and_changes_nothing(tab, key):
    other = Library(None)
    add(other, key, "甲")
    whole = back_up(other.database)
    with other.database.writing() as connection:
        connection.execute("DROP TABLE store")
    foreign = sqlite3.connect(":memory:")
    foreign.execute("CREATE TABLE papers (id)")
    for content in (b"", whole[:-200], zipped(b"x"), zipped(foreign.serialize()), back_up(other.database)):
        with pytest.raises(SuanshuError, match="nothing was restored"):
            restore(tab().database, BytesIO(content))
    assert titles(tab()) == []
