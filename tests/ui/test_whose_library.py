import pytest

from solver.classroom.library import library_path
from solver.ui.library import path_for

LOCAL = "http://localhost:8501"
SCHOOL = "https://suanshu.school.example/"
PROXIED = {"host": "127.0.0.1:8501"}
"""nginx names itself as the host, and removes the Origin and the password."""


def test_a_browser_on_this_computer_gets_the_accounts_library():
    assert path_for({"host": "localhost:8501", "origin": LOCAL}, LOCAL) == library_path()


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        (PROXIED, SCHOOL),
        (PROXIED, LOCAL),
        (PROXIED | {"x-suanshu-user": "wang"}, SCHOOL),
        (PROXIED | {"origin": LOCAL}, SCHOOL),
        (PROXIED | {"origin": LOCAL, "x-forwarded-for": "192.0.2.7"}, LOCAL),
    ],
)
def test_nothing_is_kept_behind_a_proxy_that_the_server_was_not_told_of(headers, address):
    assert path_for(headers, address) is None


def test_each_signed_in_user_has_her_own_and_nobody_has_the_accounts(monkeypatch):
    monkeypatch.setenv("SUANSHU_USER_HEADER", "X-Suanshu-User")
    paths = {path_for(PROXIED | {"x-suanshu-user": name}, SCHOOL) for name in ("wang", "Wang", "../library")}
    assert len(paths - {None, library_path()}) == 3
    assert {path.parent for path in paths} == {library_path().parent}
    assert path_for({"host": "localhost:8501", "origin": LOCAL}, LOCAL) is None
