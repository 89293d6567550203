import pyarrow as pa
import pytest

from solver.research.browsing.tables import ROWS_A_PART, compute_table, stored_table
from solver.research.evaluation import digests


@pytest.mark.parametrize("library", ["jieba", "opencc"])
def test_an_index_is_not_reused_after_a_library_that_made_it_is_upgraded(library, monkeypatch, tmp_path):
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path))
    compute_table("words", ROWS_A_PART + 1, lambda part: pa.table({"start": [part.start]}), lambda *_: None)
    assert stored_table("words") is not None
    installed = digests.version
    monkeypatch.setattr(digests, "version", lambda name: "99" if name == library else installed(name))
    digests.code_digest.cache_clear()
    try:
        assert stored_table("words") is None
    finally:
        digests.code_digest.cache_clear()
