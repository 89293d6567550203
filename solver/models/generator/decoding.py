"""Problems in, traces out."""

from collections.abc import Sequence

import torch

from solver.core.problem import Problem
from solver.language.tokens import Token
from solver.models.generator.inputs import Inputs, Text, read_tokens
from solver.models.generator.ledger import Ledger
from solver.models.generator.member import Member
from solver.models.generator.network import Generator
from solver.models.generator.search import Beam, Search, distribution
from solver.models.trace import Choice, PoolNumber, Trace

_BATCH_SIZE = 48


def decode(
    generators: Sequence[Generator],
    name: str,
    problems: Sequence[Problem],
    beam: Beam,
    forced: Sequence[Choice] = (),
) -> list[Trace]:
    """One trace for each problem, in order, from generators that share a language.

    Each problem needs at least one token.
    """
    read = [(problem, read_tokens(problem, generators[0].config)) for problem in problems]
    by_length = sorted(range(len(read)), key=lambda index: len(read[index][1]))
    traces: dict[int, Trace] = {}
    for start in range(0, len(problems), _BATCH_SIZE):
        indices = by_length[start : start + _BATCH_SIZE]
        batch = _decode_batch(generators, name, [read[index] for index in indices], beam, forced)
        traces.update(zip(indices, batch, strict=True))
    return [traces[index] for index in range(len(problems))]


@torch.inference_mode()
def _decode_batch(
    generators: Sequence[Generator],
    name: str,
    read: Sequence[tuple[Problem, list[Token]]],
    beam: Beam,
    forced: Sequence[Choice],
) -> list[Trace]:
    config, like = generators[0].config, generators[0].pool.constants
    problems, tokens = zip(*read, strict=True)
    texts = [Text.of(problem, row, config) for problem, row in read]
    encodings = [each.encoder(Inputs.of(texts, each.vocabulary, like.device)) for each in generators]
    members = [Member(*pair) for pair in zip(generators, encodings, strict=True)]
    numbers = [problem.numbers(config.quantity_kinds) for problem in problems]
    values = [[number.value for number in row] for row in numbers]
    search = Search(config, members, Ledger.start(texts, config), values, beam, forced, like)
    beams = search.run([len(row) for row in tokens])

    unknown = torch.stack([each.unknown_attention for each in encodings]).mean(0).cpu().numpy()
    attended = None
    if config.self_attention:
        attended = torch.stack([each.number_attention for each in encodings]).mean(0).cpu().numpy()
    constants = [PoolNumber(value=c.value, written=c.written, quantity=None) for c in config.fixed_entries()]
    traces = []
    for row, (problem, stated) in enumerate(zip(problems, numbers, strict=True)):
        length = len(tokens[row])
        # Checking a trace is for those that come from files, and takes longer than decoding one.
        traces.append(
            Trace.model_construct(
                model=name,
                beam_width=beam.width,
                forced=tuple(forced),
                operators=config.step_operators,
                problem=problem,
                tokens=tuple(tokens[row]),
                pool=(
                    *(PoolNumber(value=n.value, written=n.written, quantity=n.quantity) for n in stated),
                    *constants,
                ),
                unknown_attention=distribution(unknown[row, :length]),
                number_attention=None
                if attended is None
                else tuple(map(distribution, attended[row, : len(stated), :length])),
                candidates=tuple(beams[row]),
            )
        )
    return traces
