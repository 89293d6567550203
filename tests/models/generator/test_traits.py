import torch

from solver.language.reader import read_problem
from solver.models.generator.decoding import decode
from solver.models.generator.inputs import TRAIT_COUNT, Inputs, number_traits
from solver.models.generator.search import Beam


def test_traits_tell_forms_apart_and_rank_equal_numbers_alike():
    numbers = read_problem("有40个、2.5个、1/4个、25%、40个和7个").numbers()
    forms, ranks = zip(*number_traits(numbers), strict=True)
    assert len(set(forms)) == 4
    assert [rank - min(ranks) for rank in ranks] == [0, 2, 3, 3, 0, 1]
    assert max(forms) < min(ranks) <= max(ranks) < TRAIT_COUNT


def test_only_a_model_with_traits_sees_which_number_is_larger(untrained):
    problems = [read_problem("有3个，买8个，共几个？"), read_problem("有8个，买3个，共几个？")]
    generator = untrained()
    first, second = decode([generator], "", problems, Beam(1))
    assert first.unknown_attention != second.unknown_attention
    generator.encoder.traits = None
    first, second = decode([generator], "", problems, Beam(1))
    assert first.unknown_attention == second.unknown_attention


def test_character_dropout_hides_no_number_and_stops_outside_training(untrained, either, text_of):
    generator = untrained(character_dropout=0.3, **either)
    texts = [
        text_of(read_problem(text), generator.config) for text in ("有3个，买8个，共有多少个？", "有3个")
    ]
    encoder, inputs = generator.encoder, Inputs.of(texts, generator.vocabulary, torch.device("cpu"))
    clean = encoder(inputs)
    assert torch.equal(encoder(inputs).states, clean.states)
    noisy = encoder.train()(inputs)
    assert not torch.equal(noisy.states, clean.states)
    assert noisy.numbers.shape == clean.numbers.shape
