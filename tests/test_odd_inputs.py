"""The fuzzer's targets as quick properties. benchmarks/fuzzing/targets.py says what must hold."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzzing.targets import TARGETS, is_accepted


@pytest.mark.parametrize("target", TARGETS)
def test_a_changed_input_is_used_or_refused_with_a_message(target):
    outcomes = set()

    @settings(max_examples=40)
    @given(st.integers(0, 2**32))
    def check(seed):
        outcomes.add(is_accepted(target, Random(seed).randbytes(256)))

    check()
    assert True in outcomes, "every input was refused, so nothing past the first check was tried"
