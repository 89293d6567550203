import pytest

from solver.research.failures.analysis import Analysis, Case
from solver.research.failures.findings import examine
from solver.research.failures.study import Study
from solver.research.failures.tags import Tags
from solver.solving.pipeline import Pipeline
from tests.research.failures.made import script, source_of  # noqa: F401


@pytest.fixture(scope="session")
def thesis():
    return Pipeline("thesis")


@pytest.fixture
def find(script, thesis):  # noqa: F811
    """The finding for a row on which the model's beam is these equations."""

    def find(row, *beam):
        script.beams[row.text] = {written: 0.5**place for place, written in enumerate(beam, 1)}
        return examine(thesis, [row])[0]

    return find


@pytest.fixture
def study(script, thesis):  # noqa: F811
    source = source_of()
    rows = source.splits["validation"]
    analysis = Analysis(tuple(map(Case, range(len(rows)), rows, examine(thesis, rows))))
    return Study(source, "validation", "thesis", analysis, Tags())
