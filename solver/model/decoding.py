"""Problems in, traces out."""

from collections.abc import Sequence

import torch

from solver.model.encoder import pad_token_ids, stack_traits
from solver.model.generator import Generator
from solver.model.search import beam_search, distribution
from solver.model.trace import Choice, PoolNumber, Trace
from solver.model.traits import number_traits
from solver.reading.problem import Problem
from solver.reading.tokens import tokenize

_BATCH_SIZE = 32


def decode(
    generator: Generator,
    name: str,
    problems: Sequence[Problem],
    beam_width: int,
    forced: Sequence[Choice] = (),
) -> list[Trace]:
    """One trace for each problem, in order. Each problem needs at least one token."""
    by_length = sorted(range(len(problems)), key=lambda index: len(problems[index].text))
    traces: dict[int, Trace] = {}
    for start in range(0, len(problems), _BATCH_SIZE):
        indices = by_length[start : start + _BATCH_SIZE]
        batch = _decode_batch(generator, name, [problems[index] for index in indices], beam_width, forced)
        traces.update(zip(indices, batch, strict=True))
    return [traces[index] for index in range(len(problems))]


@torch.inference_mode()
def _decode_batch(
    generator: Generator, name: str, problems: Sequence[Problem], beam_width: int, forced: Sequence[Choice]
) -> list[Trace]:
    config = generator.config
    tokens = [tokenize(problem, config.quantity_kinds) for problem in problems]
    token_ids = pad_token_ids([generator.vocabulary.encode(token.symbol for token in row) for row in tokens])
    numbers = [problem.numbers(config.quantity_kinds) for problem in problems]
    traits = stack_traits([number_traits(row) for row in numbers])
    device = generator.pool.constants.device
    encoding = generator.encoder(token_ids.to(device), traits.to(device))
    pools = [[*row, *config.constant_numbers()] for row in numbers]
    beams = beam_search(generator, encoding, [[n.value for n in pool] for pool in pools], beam_width, forced)

    traces = []
    for row, (problem, pool) in enumerate(zip(problems, pools, strict=True)):
        length, number_attention = len(tokens[row]), None
        if encoding.number_attention is not None:
            weights = encoding.number_attention[row, encoding.is_number[row], :length]
            number_attention = tuple(map(distribution, weights))
        traces.append(
            Trace(
                model=name,
                beam_width=beam_width,
                forced=tuple(forced),
                problem=problem,
                tokens=tuple(tokens[row]),
                pool=tuple(PoolNumber(value=n.value, written=n.written, quantity=n.quantity) for n in pool),
                unknown_attention=distribution(encoding.unknown_attention[row, :length]),
                number_attention=number_attention,
                candidates=tuple(beams[row]),
            )
        )
    return traces
