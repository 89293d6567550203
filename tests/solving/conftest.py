import pytest

from solver.core.paper import Item
from solver.language.reader import read_problem
from solver.language.sums import read_sum
from solver.models.generator.config import Judgement
from solver.solving.corrections import explain_correction
from solver.solving.explain import explain_conversion, explain_sum
from solver.solving.ranking.confidence import conclude, rank
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story
from solver.solving.typed import read_typed


@pytest.fixture
def solve():
    """Explain a problem as if the model were certain of this expression."""

    def run(text, expression, **question):
        story, asked = Story(read_problem(text)), Item(text=text, body=text, **question)
        options = group_by_answer(story, [Proposal(read_typed(story, expression)[-1], 1.0)])
        return explain_conversion(asked, story) or conclude(asked, rank(options, {}), Judgement())

    return run


@pytest.fixture
def correct():
    def run(text, typed, finish="auto", **question):
        asked = Item(text=text, body=text, **question)
        return explain_correction(asked, read_problem(text), typed, finish=finish)

    return run


@pytest.fixture
def calculate():
    def run(text, **question):
        return explain_sum(Item(text=text, body=text, **question), read_sum(text))

    return run
