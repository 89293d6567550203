import pytest
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from solver.ui import served_files


@pytest.fixture
def files():
    return MediaFileManager(MemoryMediaFileStorage("/media"))


def click(files, content):
    url = files.execute_deferred(files.add_deferred(lambda: content, "text/csv", "button", "key.csv"))
    return url.removeprefix("/media/")


def let_other_sessions_run(files):
    for _ in range(5):
        files.remove_orphaned_files()


def test_a_download_waits_for_its_browser_while_others_work_but_not_for_ever(files, monkeypatch):
    name = click(files, b"14")
    let_other_sessions_run(files)
    assert files.read_file(name).content == b"14"
    monkeypatch.setattr(served_files, "SECONDS_TO_FETCH", -1)
    let_other_sessions_run(files)
    assert files.read_file(name) is None


def test_a_long_key_with_one_digit_corrected_is_another_file(files):
    wrong, right = (b" " * 500_000 + answer + b" " * 1_500_000 for answer in (b"15", b"14"))
    click(files, wrong)
    assert files.read_file(click(files, right)).content.strip() == b"14"
