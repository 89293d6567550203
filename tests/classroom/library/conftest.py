from pathlib import Path

import pytest

from solver.classroom.key import AnswerKey
from solver.classroom.library import Library, library_path


@pytest.fixture(scope="session")
def key():
    return AnswerKey.from_json((Path(__file__).parents[2] / "stored" / "answer-key-v1.json").read_bytes())


@pytest.fixture
def tab():
    """Each call opens the library afresh, as another tab or a restarted server does."""
    return lambda: Library(library_path())
