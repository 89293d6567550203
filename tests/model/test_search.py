import math

import pytest
import torch

from solver.arithmetic.expression import leaves
from solver.messages import SuanshuError
from solver.model.batch import Batch, Example
from solver.model.decoding import decode
from solver.model.gold import GoldStep
from solver.model.trace import MAX_LEAVES, OPERATORS, Choice
from solver.model.traits import number_traits
from solver.reading.reader import read_problem

PROBLEMS = [
    read_problem(text)
    for text in [
        "有12个，还剩几个？",
        "每个3元，买12个，有50元，还剩多少元？",
        "有0个，每人分0个，5人还剩几个，买7个共多少？",
        "有3/4个和25%，共多少？",
    ]
]
SEEDS = range(6)


def greedy(generator, problem, tokens):
    """The likeliest choice at each turn, written without the search's machinery."""
    encoding = generator.encoder(
        torch.tensor([generator.vocabulary.encode(token.symbol for token in tokens)]),
        torch.tensor(number_traits(problem.numbers())),
    )
    pool, _ = generator.pool(encoding)
    values = [number.value for number in problem.numbers() + generator.config.constant_numbers()]
    state, inputs, owner = (
        generator.decoder.start(encoding.last_state),
        encoding.unknown[:, None],
        torch.tensor([0]),
    )
    for time in range(generator.config.max_operations + 1):
        hidden, state = generator.decoder.lstm(inputs, state)
        hnq = generator.decoder.hnq(hidden, inputs, encoding.states, encoding.is_token)[0][:, 0]
        operator = (
            generator.decoder.operator(hnq).argmax(-1)
            if time < generator.config.max_operations
            else torch.tensor([4])
        )
        sign, exists = OPERATORS[operator], torch.ones(1, len(values), dtype=torch.bool)
        front = int(generator.front_selector(hnq, operator, pool, owner, exists).argmax())
        if sign == "=":
            yield sign, front, None
            return
        exists &= torch.tensor([sign != "/" or value != 0 for value in values])
        back = int(
            generator.back_selector(
                torch.cat([hnq, pool[:, front]], -1), operator, pool, owner, exists
            ).argmax()
        )
        yield sign, front, back
        a, b = values[front], values[back]
        values.append(a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a / b)
        inputs = generator.combinators(operator, pool[:, front], pool[:, back])[:, None]
        pool = torch.cat([pool, inputs], 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_beam_one_equals_greedy(untrained, seed):
    generator = untrained(seed, max_operations=4)
    for problem, trace in zip(PROBLEMS, decode(generator, "", PROBLEMS, 1), strict=True):
        (candidate,) = trace.candidates
        assert [(s.operator, s.front, s.back) for s in candidate.steps] == list(
            greedy(generator, problem, trace.tokens)
        )


@pytest.mark.parametrize("seed", range(20))  # enough to meet exact ties
def test_a_problem_decodes_the_same_alone_and_in_a_batch(untrained, seed):
    generator = untrained(seed)
    assert decode(generator, "", PROBLEMS, 4) == [
        decode(generator, "", [problem], 4)[0] for problem in PROBLEMS
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_candidates_are_distinct_valid_trees_in_order_of_probability(untrained, seed):
    for trace in decode(untrained(seed), "", PROBLEMS, 8):
        probabilities = [candidate.probability for candidate in trace.candidates]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) <= 1 + 1e-5
        assert len({tuple(step.choice for step in c.steps) for c in trace.candidates}) == 8
        for index, candidate in enumerate(trace.candidates):
            assert trace.expression(index).value.denominator >= 1
            for step in candidate.steps:
                for odds in (step.operator_probabilities, step.front_probabilities, step.attention):
                    assert sum(odds) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("self_attention", [True, False])
def test_the_search_and_the_training_loss_give_a_decode_the_same_probability(untrained, self_attention):
    generator = untrained(1, max_operations=3, self_attention=self_attention)
    traces = decode(generator, "", PROBLEMS, 2, [Choice(operator="*"), Choice(operator="-")])
    examples = [
        Example(
            generator.vocabulary.encode(token.symbol for token in trace.tokens),
            number_traits(trace.problem.numbers()),
            [
                GoldStep(s.operator, (s.front,), () if s.back is None else (s.back,))
                for s in trace.candidates[1].steps
            ],
        )
        for trace in traces
    ]
    loss = generator(Batch.of(examples, 2, torch.device("cpu"))).sum().item()
    assert loss == pytest.approx(
        -sum(math.log(t.candidates[1].probability) for t in traces) / len(traces), abs=1e-4
    )
    assert (traces[0].number_attention is not None) == self_attention


def test_a_division_never_takes_zero_as_its_back_number(untrained):
    (trace,) = decode(
        untrained(), "", PROBLEMS[2:3], 32, [Choice(operator="/", front=2), Choice(operator="=", front=6)]
    )
    assert sorted(candidate.steps[0].back for candidate in trace.candidates) == [2, 3, 4, 5]


@pytest.mark.parametrize("choice", [Choice(operator="/", front=2, back=0), Choice(operator="+", front=40)])
def test_an_impossible_forced_choice_is_explained(untrained, choice):
    with pytest.raises(SuanshuError, match="divides by zero or names"):
        decode(untrained(), "", PROBLEMS[2:3], 3, [choice])


def test_squaring_again_and_again_is_cut_short(untrained):
    squares = [Choice(operator="*", front=n, back=n) for n in (0, 3, 4, 5, 6)] + [
        Choice(operator="*", front=7)
    ]
    (trace,) = decode(untrained(), "", PROBLEMS[:1], 32, squares)
    assert max(len(leaves(trace.entries(i)[8])) for i in range(len(trace.candidates))) <= MAX_LEAVES
