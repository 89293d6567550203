import pytest

from solver.explaining.explain import explain_conversion, explain_correction, explain_sum
from solver.explaining.story import Story
from solver.explaining.typed import read_typed
from solver.judging.options import Proposal, gather_options
from solver.judging.verdict import conclude, rank
from solver.model.judgement import Judgement
from solver.reading.reader import read_problem
from solver.reading.sums import read_sum
from solver.reading.worksheet import Question


@pytest.fixture
def solve():
    """Explain a problem as if the model were certain of this expression."""

    def run(text, expression, **question):
        story, asked = Story(read_problem(text)), Question(text=text, body=text, **question)
        options = gather_options(story, [Proposal(read_typed(story, expression)[-1].expression, 1.0)])
        return explain_conversion(asked, story) or conclude(asked, rank(options, {}), Judgement())

    return run


@pytest.fixture
def correct():
    def run(text, typed, finish="auto", **question):
        asked = Question(text=text, body=text, **question)
        return explain_correction(asked, read_problem(text), typed, finish=finish)

    return run


@pytest.fixture
def calculate():
    def run(text, **question):
        return explain_sum(Question(text=text, body=text, **question), read_sum(text))

    return run
