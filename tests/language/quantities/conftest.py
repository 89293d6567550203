import pytest

from solver.core.numbers import write_exact
from solver.language.reader import read_problem


def _pooled(text):
    return [quantity for quantity in read_problem(text).quantities if quantity.kind != "incidental"]


@pytest.fixture
def stated():
    """The pool as `span=value unit`, parted by `; `."""

    def describe(text):
        return "; ".join(
            f"{text[q.start : q.end]}={write_exact(q.value)} {q.unit}".strip() for q in _pooled(text)
        )

    return describe


@pytest.fixture
def worked():
    """The pool in its working units, parted by spaces."""
    return lambda text: " ".join(write_exact(q.working_value) + q.working_unit for q in _pooled(text))
