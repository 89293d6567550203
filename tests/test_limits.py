"""The limits in docs/reference.md, through each way in. benchmarks/limits.py times them at full size."""

import pytest

from benchmarks.fuzzing.oversized import cases


@pytest.mark.parametrize("case", cases(size=450_000), ids=lambda case: case.name)
def test_oversized_input_is_refused_with_its_cause(case):
    assert case.words in case.reply(case.build())
