import random
from math import exp

import pytest
import torch

from solver import Trace
from solver.core.canonical import bind
from solver.language.reader import read_problem
from solver.models.generator.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from solver.models.generator.config import Judgement
from solver.models.generator.decoding import Encoded, decode
from solver.models.generator.gold import Inexpressible, gold_steps
from solver.models.generator.inputs import Text
from solver.models.generator.scoring import log_probabilities
from solver.models.generator.search import Beam
from solver.models.trace import Choice
from solver.research.data.formulations import read_formulation
from solver.research.training.warm_start import take_weights
from solver.solving.passes import judge, passes_of
from solver.solving.story.text import Story
from solver.ui.decode_view import DecodeView

PROBLEM = read_problem("有35个，买94个，每人分7个，还剩几个？")
WRITTEN = ["x+y=35; 7*x+y=94; x; y", "35*7; 35*7-94", "35*7<=94; 94-35", "max 35+7 | 94 | 7*7", "none"]


@pytest.fixture
def generator(untrained, wide):
    return untrained(
        **wide | {"equivalent_orders": False, "equation_normalisation": False}, wide_language=True
    )


def steps_for(written, config):
    return gold_steps(
        read_formulation(written), PROBLEM.numbers(config.quantity_kinds), config, random.Random(0)
    )


@pytest.mark.parametrize("written", WRITTEN)
def test_the_search_can_write_the_gold_steps_and_scores_them_as_training_does(generator, written):
    steps = steps_for(written, generator.config)
    choices = (step.choices[step.taken] for step in steps)
    forced = [Choice(operator=c.operator, front=c.front[0], back=next(iter(c.back), None)) for c in choices]
    (trace,) = decode([generator], "", [PROBLEM], Beam(1), forced)
    assert trace.formulation() == read_formulation(written).map(lambda tree: bind(tree, PROBLEM.numbers()))
    [[score]] = log_probabilities([generator], [Text.read(PROBLEM, generator.config)], [[steps]])
    assert trace.candidates[0].probability == pytest.approx(exp(score), rel=1e-4, abs=0)


@pytest.mark.parametrize("written", WRITTEN)
def test_a_narrow_generator_cannot_be_taught_them(untrained, wide, written):
    with pytest.raises(Inexpressible):
        steps_for(written, untrained(**wide).config)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_search_writes_can_be_stored_judged_and_drawn(untrained, wide, seed):
    network = untrained(seed, **wide, wide_language=True, max_operations=6)
    passes = passes_of(Checkpoint([network], Judgement(beam_width=12)), "m", None, reranking=True)
    trace = next(judge(passes, [Story(PROBLEM)])).trace
    assert Trace.from_json(trace.to_json()) == trace
    for index in range(len(trace.candidates)):
        view = DecodeView(trace, index)
        assert view.written() and view.tree().body
        assert all(view.step_equation(at) and view.tree_after(at) for at in range(len(view.steps)))


def test_a_widened_generator_ranks_plain_expressions_as_it_did(untrained, wide):
    narrow, widened = untrained(**wide), untrained(1, **wide, wide_language=True)
    take_weights(widened, narrow)
    forced = [Choice(operator="+", front=0, back=1), Choice(operator="=", front=0)]
    before, after = (
        torch.tensor(
            decode([each], "", [PROBLEM], Beam(1), forced)[0].candidates[0].steps[0].back_probabilities[:3]
        )
        for each in (narrow, widened)
    )
    assert torch.allclose(before / before.sum(), after / after.sum(), atol=1e-3)


@pytest.mark.parametrize(("threshold", "is_second"), [(0, False), (1, True)])
def test_a_second_pass_decodes_only_what_the_first_is_not_sure_of(tmp_path, threshold, is_second):
    (quick,), (slow,) = (load_checkpoint("thesis").generators for _ in range(2))
    save_checkpoint([quick], tmp_path, Judgement(confident_above=threshold), Checkpoint([slow], Judgement()))
    passes = passes_of(load_checkpoint(tmp_path), "m", None, reranking=True)
    story = Story(read_problem("每支笔3元，买12支要多少元？"))
    for forced in ((), (Choice(operator="+"),)):
        (judged,) = judge(passes, [story], forced)
        assert (judged.trace.is_second_pass, judged.trace.forced) == (is_second, forced)
        assert len(judged.trace.candidates[0].member_probabilities) == 2 * is_second


def test_a_second_pass_gives_from_the_firsts_reading_what_it_gives_afresh(pipeline):
    first, second = pipeline.passes
    problems = [read_problem(text) for text in ("一支笔3元，买12支，付50元，应找回多少元？", "3个5是多少？")]
    stories, encoded = [Story(problems[1])], Encoded.of(problems, first.generators).at([1])
    reused, fresh = (second.judge(stories, (), each)[0].trace for each in (encoded, None))
    assert reused.formulation() == fresh.formulation()
    assert reused.unknown_attention == pytest.approx(fresh.unknown_attention, abs=1e-5)
    assert reused.candidates[0].member_probabilities == pytest.approx(
        fresh.candidates[0].member_probabilities, abs=1e-4
    )
