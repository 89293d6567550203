import math

import pytest
import torch

from solver import Trace
from solver.core.expression import is_defined, operations, size
from solver.core.messages import SuanshuError
from solver.language.reader import read_problem
from solver.models.generator.batch import Batch, Example
from solver.models.generator.decoding import decode
from solver.models.generator.gold import GoldChoice, GoldStep
from solver.models.generator.scoring import log_probabilities
from solver.models.generator.search import Beam
from solver.models.trace import MAX_LEAVES, MAX_OPERATIONS, Choice

PROBLEMS = [
    read_problem(text)
    for text in [
        "有12个，还剩几个？",
        "每个3元，买12个，有50元，还剩多少元？",
        "有0个，每人分0个，5人还剩几个，买7个共多少？",
        "有3/4个和25%，来回共多少？",
    ]
]
SEEDS = range(4)


def as_gold(trace, candidate):
    results = [float(entry.value) for entry in trace.entries(candidate)[len(trace.pool) :]]
    return [
        GoldStep(
            (GoldChoice(step.operator, (step.front,), () if step.back is None else (step.back,)),), 0, result
        )
        for step, result in zip(trace.candidates[candidate].steps, [*results, 0.0], strict=True)
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_beam_one_takes_the_likeliest_choice_at_each_turn(untrained, seed):
    for trace in decode([untrained(seed, max_operations=4)], "", PROBLEMS, Beam(1)):
        (candidate,) = trace.candidates
        for time, step in enumerate(candidate.steps):
            odds = dict(zip(trace.operators, step.operator_probabilities, strict=True))
            assert odds[step.operator] == max(odds.values()) or (time, step.operator) == (4, "=")
            assert step.front_probabilities[step.front] == max(step.front_probabilities)
            if step.back is not None:
                backs = zip(step.back_probabilities, trace.entries(), strict=False)
                allowed = [odds for odds, entry in backs if step.operator != "/" or entry.value]
                assert step.back_probabilities[step.back] == max(allowed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_problem_decodes_the_same_alone_and_in_a_batch(untrained, either, seed):
    generators = [untrained(seed, max_operations=3, **either)]
    for problem, together in zip(PROBLEMS, decode(generators, "", PROBLEMS, Beam(4)), strict=True):
        (alone,) = decode(generators, "", [problem], Beam(4))
        assert together.unknown_attention == pytest.approx(alone.unknown_attention, abs=2e-6)
        assert [c.probability for c in together.candidates] == pytest.approx(
            [c.probability for c in alone.candidates], rel=1e-5
        )
        assert together.expression() == alone.expression()


@pytest.mark.parametrize("seed", SEEDS)
def test_candidates_are_distinct_valid_trees_in_order_of_probability(untrained, either, seed):
    for trace in decode([untrained(seed, **either)], "", PROBLEMS, Beam(8)):
        assert Trace.from_json(trace.to_json()) == trace
        probabilities = [candidate.probability for candidate in trace.candidates]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) <= 1 + 1e-5
        assert len({tuple(step.choice for step in c.steps) for c in trace.candidates}) == 8
        for index, candidate in enumerate(trace.candidates):
            for node in operations(trace.expression(index)):
                assert is_defined(node.operator, node.front.value, node.back.value)
            for step in candidate.steps:
                for odds in (step.operator_probabilities, step.front_probabilities, step.attention):
                    assert sum(odds) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("self_attention", [True, False])
def test_the_search_and_the_training_loss_give_a_decode_the_same_probability(
    untrained, either, text_of, self_attention
):
    generator = untrained(1, max_operations=3, self_attention=self_attention, **either)
    traces = decode([generator], "", PROBLEMS, Beam(2), [Choice(operator="*"), Choice(operator="-")])
    examples = [Example(text_of(trace.problem, generator.config), as_gold(trace, 1)) for trace in traces]
    loss = (
        generator(Batch.of(examples, generator.config, generator.vocabulary, torch.device("cpu")))
        .sum()
        .item()
    )
    assert loss == pytest.approx(
        -sum(math.log(t.candidates[1].probability) for t in traces) / len(traces), abs=1e-4
    )
    assert (traces[0].number_attention is not None) == self_attention


def test_given_equations_score_as_the_ensemble_searched_them(untrained, wide, text_of):
    generators = [untrained(seed, max_operations=3, **wide) for seed in (0, 1)]
    traces = decode(generators, "", PROBLEMS, Beam(3))
    texts = [text_of(problem, generators[0].config) for problem in PROBLEMS]
    scores = log_probabilities(generators, texts, [[as_gold(trace, i) for i in range(3)] for trace in traces])
    for trace, row in zip(traces, scores, strict=True):
        assert row == pytest.approx([math.log(each.probability) for each in trace.candidates], abs=1e-4)


def test_an_ensembles_trace_holds_its_members_means(untrained, wide):
    members, forced = [untrained(seed, **wide) for seed in (0, 1)], [Choice(operator="=", front=1)]
    first, second, both = (
        decode(each, "", PROBLEMS[1:2], Beam(1), forced)[0].candidates[0]
        for each in ([members[0]], [members[1]], members)
    )
    for part in ("operator_probabilities", "front_probabilities", "attention"):
        pairs = zip(getattr(first.steps[0], part), getattr(second.steps[0], part), strict=True)
        assert getattr(both.steps[0], part) == pytest.approx([(a + b) / 2 for a, b in pairs], abs=2e-6)
    assert both.member_probabilities == pytest.approx((first.probability, second.probability))


def test_hopeless_hypotheses_can_be_dropped(untrained):
    whole, pruned = (
        decode([untrained(max_operations=1)], "", PROBLEMS[1:2], Beam(32, share))[0] for share in (0, 0.5)
    )
    assert len(pruned.candidates) < len(whole.candidates)
    assert pruned.candidates[-1].probability >= pruned.candidates[0].probability / 2


@pytest.mark.parametrize(
    ("operator", "backs"),
    [
        ("/", [2, 3, 4, 5, 6, 7, 8]),
        ("mod", [2, 3, 4, 5, 6, 7, 8]),
        ("gcd", [2, 3, 4, 5, 6, 8]),
        ("^", [5, 6]),
    ],
)
def test_an_operation_takes_only_back_numbers_that_it_is_defined_for(untrained, wide, operator, backs):
    forced = [Choice(operator=operator, front=2), Choice(operator="=", front=9)]
    (trace,) = decode([untrained(**wide)], "", PROBLEMS[2:3], Beam(32), forced)
    assert [entry.written for entry in trace.pool] == ["0", "0", "5", "7", "1", "2", "3", "π", "60"]
    assert sorted(candidate.steps[0].back for candidate in trace.candidates) == backs


@pytest.mark.parametrize(
    "choice", [Choice(operator="/", front=2, back=0), Choice(operator="+", front=40), Choice(operator="gcd")]
)
def test_an_impossible_forced_choice_is_explained(untrained, choice):
    with pytest.raises(SuanshuError, match="Choose another"):
        decode([untrained()], "", PROBLEMS[2:3], Beam(3), [choice])


@pytest.mark.parametrize("operator", ["*", "^"])
def test_squaring_again_and_again_is_cut_short(untrained, wide, operator):
    squares = [Choice(operator=operator, front=n, back=n if operator == "*" else 2) for n in (0, 6, 7, 8, 9)]
    (trace,) = decode([untrained(**wide)], "", PROBLEMS[:1], Beam(32), [*squares, Choice(operator=operator)])
    sizes = [size(entry) for index in range(32) for entry in trace.entries(index)]
    assert 32 <= max(sizes) <= MAX_LEAVES + MAX_OPERATIONS
    with pytest.raises(SuanshuError):
        decode(
            [untrained(**wide)],
            "",
            PROBLEMS[:1],
            Beam(1),
            [*squares, Choice(operator=operator, front=10, back=10 if operator == "*" else 2)],
        )
