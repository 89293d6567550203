import pytest
import torch

from solver.core.expression import APPLY
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.inputs import Text
from solver.models.generator.network import Generator
from solver.models.vocabulary import Vocabulary


@pytest.fixture
def untrained():
    """Makes a small generator whose large random weights lead the search everywhere."""

    def make(seed=0, **settings):
        torch.manual_seed(seed)
        config = GeneratorConfig(width=16, embedding_width=8, dropout=0, number_traits=True, **settings)
        generator = Generator(config, Vocabulary.build("有个元买共多少每人分几还剩", 1)).double().eval()
        with torch.no_grad():
            for parameter in generator.parameters():
                parameter *= 2 if config.shared_layers else 4
        return generator

    return make


@pytest.fixture
def wide():
    """The settings that set the classroom model apart from the thesis's."""
    switches = ("marks", "gated_self_attention", "shared_layers", "equivalent_orders")
    return dict.fromkeys(switches, True) | {
        "tokens": "words",
        "encoder_layers": 2,
        "decoder_layers": 1,
        "operators": tuple(APPLY),
        "constants": ("1", "2", "3", "π", "60"),
    }


@pytest.fixture(params=["thesis", "classroom"])
def either(request, wide):
    return wide if request.param == "classroom" else {}


@pytest.fixture
def text_of():
    return Text.read
