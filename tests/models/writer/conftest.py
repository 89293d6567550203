import pytest
import torch

from solver.classroom.new_questions.stories import Told
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.vocabulary import SPECIAL_SYMBOLS, Vocabulary
from solver.models.writer.config import WriterConfig
from solver.models.writer.network import WriterNetwork
from solver.models.writer.passage import Passage


@pytest.fixture
def passage():
    def make(target="12-5", story="小明有12个苹果，小红有5个苹果。"):
        told = Told(read_problem(story))
        return Passage.for_target(told.problem, told.cut.story_end, told.bind(parse(target)))

    return make


@pytest.fixture
def untrained(passage):
    def make(**switches):
        torch.manual_seed(3)
        config = WriterConfig(width=16, embedding_width=8, max_words=5, **switches)
        generated = Vocabulary([*SPECIAL_SYMBOLS, "多少", "比", "个"])
        return WriterNetwork(config, Vocabulary.build(passage().symbols, 1, 1), generated).eval()

    return make
