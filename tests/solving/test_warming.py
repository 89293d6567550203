import re
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from solver.core.patterns import regex
from solver.solving.warming import shared_pipeline, warming_up


def test_threads_that_ask_at_once_share_one_pipeline():
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(shared_pipeline, ["thesis"] * 4))) == 1


def test_warming_up_leaves_no_pattern_to_compile(monkeypatch):
    pattern = regex("暖[0-9]+")
    list(warming_up("thesis"))
    monkeypatch.setattr(re, "compile", Mock(side_effect=AssertionError))
    assert pattern.fullmatch("暖12")
