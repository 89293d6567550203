"""For a server: one pipeline for each model, and the first paper's set-up done before she brings it."""

import threading
from collections.abc import Iterator

from solver.core.patterns import compile_waiting
from solver.language.words import cut
from solver.papers.sheets import split_sheet
from solver.solving.pipeline import Pipeline
from solver.solving.rules.catalogue import make_patterns

# Some patterns and tables are made only by use, as are torch's kernels.
_REHEARSAL = """一、填空。
1. 3米6厘米=（ ）米，0.58里面有（ ）个0.01。
2. 比48的一半多6的数是（ ）。A.30 B.24 C.18
二、判断。
1. 大于0.3而小于0.5的小数只有0.4。（ ）
三、计算，能简算的要简算。
68×47+68×53=    4x-2.4=9.6
四、應用題。
1. 一枝筆3元，買12枝，付50元，應找回多少元？
2. 兩桶油共重45公斤，倒出甲桶的1/4給乙桶後，甲是乙的2/3，原來各有幾公斤？"""

_pipelines: dict[str, Pipeline] = {}
_loading = threading.Lock()


def shared_pipeline(model: str) -> Pipeline:
    """A thread that asks while another loads it waits, so no two import the networks at once."""
    if model not in _pipelines:
        with _loading:
            if model not in _pipelines:
                _pipelines[model] = Pipeline(model)
    return _pipelines[model]


def warming_up(model: str) -> Iterator[None]:
    """The most needed first. It yields between its steps, where the caller may let other work go ahead."""
    cut("算")
    pipeline = shared_pipeline(model)
    yield
    make_patterns()
    yield from compile_waiting()
    for item in split_sheet(_REHEARSAL).items:
        list(pipeline.solve([item]))
        yield
