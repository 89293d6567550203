import os
import sqlite3
import stat

import pytest

from solver.classroom.library import library_path, papers
from solver.classroom.library.papers import File, Source
from solver.core.messages import Message, SuanshuError


def did(words):
    return Message(key="test", texts={"en": words})


def titled(title):
    return lambda key: key.model_copy(update={"title": title})


def test_a_paper_comes_back_whole_with_its_text_and_file(tab, key):
    file = File("单元一.docx", b"PK\x00\xff")
    paper = tab().papers.add(key, did("solve"), Source("1. 3+4=", file)).id
    saved = tab().papers.open(paper)
    assert (saved.key, saved.text, saved.file_name) == (key, "1. 3+4=", file.name)
    assert tab().papers.original(paper) == file


def test_undo_and_redo_outlive_the_server_and_say_what_they_do(tab, key):
    paper = tab().papers.add(key, did("solve")).id
    saved = tab().papers.change(paper, did("rename"), titled("甲"))
    assert str(saved.undoes) == "rename"
    saved = tab().papers.step(paper, saved.revision)
    assert (saved.key, saved.undoes, str(saved.redoes)) == (key, None, "rename")
    assert tab().papers.step(paper, saved.revision, later=True).key.title == "甲"


def test_a_tab_that_writes_during_anothers_change_loses_nothing(tab, key):
    first, second = tab().papers, tab().papers
    paper = first.add(key, did("solve")).id

    def slowly_remove_one(key):
        second.change(paper, did("rename"), titled("乙"))
        return key.replacing(0, 1)

    saved = first.change(paper, did("remove"), slowly_remove_one)
    assert (saved.key.title, saved.key.entries) == ("乙", key.entries[1:])


def test_a_tab_does_not_undo_a_change_that_it_has_not_shown(tab, key):
    seen = tab().papers.add(key, did("solve"))
    tab().papers.change(seen.id, did("rename"), titled("乙"))
    with pytest.raises(SuanshuError, match="another tab"):
        tab().papers.step(seen.id, seen.revision)
    assert tab().papers.open(seen.id).key.title == "乙"


def test_a_change_that_is_not_hers_leaves_nothing_to_undo(tab, key):
    paper = tab().papers.add(key, did("solve")).id
    saved = tab().papers.change(paper, None, titled("丙"))
    assert (saved.key.title, saved.undoes) == ("丙", None)


def test_old_revisions_go_and_every_kept_one_still_opens(tab, key, monkeypatch):
    monkeypatch.setattr(papers, "REVISIONS_KEPT", 3)
    monkeypatch.setattr(papers, "_WRITES_BETWEEN_TIDYING", 2)
    mine = tab().papers
    saved = mine.add(key, did("solve"))
    for title in "abcdefg":
        saved = mine.change(saved.id, did(title), titled(title))
    titles = ""
    while saved.undoes:
        saved = tab().papers.step(saved.id, saved.revision)
        titles += saved.key.title
    assert titles == "fed"


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps a user's data folder private by itself")
def test_only_her_account_can_read_it(tab):
    tab()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (library_path(), library_path().parent)] == [
        0o600,
        0o700,
    ]


def test_a_newer_or_damaged_library_is_named_and_left_as_it_is(tab):
    tab()
    with sqlite3.connect(library_path()) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(SuanshuError, match="newer Suanshu"):
        tab()
    library_path().write_bytes(b"not a database" * 100)
    with pytest.raises(SuanshuError, match="damaged"):
        tab()
    assert library_path().read_bytes() == b"not a database" * 100


def test_two_tabs_keep_each_others_work_in_the_store(tab):
    first, second = tab().store, tab().store
    first.put("tags", "sample", b"a")
    second.update("tags", "sample", lambda old: old + b"b")
    first.update("tags", "sample", lambda old: old + b"c")
    assert (tab().store.get("tags", "sample"), tab().store.names("tags")) == (b"abc", ["sample"])
    assert tab().store.get("tags", "sample", paper="other") is None
    first.delete("tags", "sample")
    assert second.names("tags") == []
