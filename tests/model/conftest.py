import pytest
import torch

from solver.model.config import GeneratorConfig
from solver.model.generator import Generator
from solver.model.vocabulary import Vocabulary


@pytest.fixture
def untrained():
    """Makes a small generator whose large random weights lead the search everywhere."""

    def make(seed=0, **settings):
        torch.manual_seed(seed)
        config = GeneratorConfig(width=16, embedding_width=8, dropout=0, number_traits=True, **settings)
        generator = Generator(config, Vocabulary.build("有个元买共多少每人分几还剩", 1)).double().eval()
        with torch.no_grad():
            for parameter in generator.parameters():
                parameter *= 4
        return generator

    return make
