import pytest

from tests.classroom.marking.made import key_of


@pytest.fixture(scope="package")
def key(pipeline):
    return key_of(pipeline)
