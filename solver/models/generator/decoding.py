"""Problems in, traces out."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import torch

from solver.core.problem import Problem
from solver.language.tokens import Token
from solver.models.batching import in_batches
from solver.models.generator.encoder import Encoding
from solver.models.generator.inputs import Inputs, Text, read_tokens
from solver.models.generator.ledger import Ledger
from solver.models.generator.member import Member
from solver.models.generator.network import Generator
from solver.models.generator.search import Beam, Search, distribution
from solver.models.trace import Choice, PoolNumber, Trace


class Encoded(NamedTuple):
    """A batch of problems as some generators have read it. Others can join them later."""

    problems: list[Problem]
    tokens: list[list[Token]]
    texts: list[Text]
    encodings: list[Encoding]

    @classmethod
    def of(cls, problems: Sequence[Problem], generators: Sequence[Generator]) -> Self:
        config = generators[0].config
        tokens = [read_tokens(problem, config) for problem in problems]
        texts = [Text.of(*each, config) for each in zip(problems, tokens, strict=True)]
        return cls(list(problems), tokens, texts, []).by(generators)

    @torch.inference_mode()
    def by(self, generators: Sequence[Generator]) -> Self:
        """`generators` start with those that have read it."""
        added = [
            each.encoder(Inputs.of(self.texts, each.vocabulary, each.pool.constants.device))
            for each in generators[len(self.encodings) :]
        ]
        return self._replace(encodings=self.encodings + added)

    def at(self, rows: Sequence[int]) -> Self:
        """As if only these had been in the batch."""
        texts = [self.texts[row] for row in rows]
        tokens, numbers = max(len(t.symbols) for t in texts), max(1, *(len(t.values) for t in texts))
        encodings = [_narrowed(each, list(rows), tokens, numbers) for each in self.encodings]
        return type(self)([self.problems[r] for r in rows], [self.tokens[r] for r in rows], texts, encodings)


def _narrowed(whole: Encoding, rows: list[int], tokens: int, numbers: int) -> Encoding:
    return Encoding(
        whole.states[rows, :tokens],
        whole.is_token[rows, :tokens],
        whole.last_state[rows],
        whole.unknown[rows],
        whole.unknown_attention[rows, :tokens],
        whole.numbers[rows, :numbers],
        None if whole.number_attention is None else whole.number_attention[rows, :numbers, :tokens],
    )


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
    return in_batches(
        lambda batch: decode_batch(generators, name, Encoded.of(batch, generators), beam, forced),
        problems,
        [len(problem.text) for problem in problems],
    )


@torch.inference_mode()
def decode_batch(
    generators: Sequence[Generator], name: str, batch: Encoded, beam: Beam, forced: Sequence[Choice] = ()
) -> list[Trace]:
    config, like = generators[0].config, generators[0].pool.constants
    problems, tokens, texts, encodings = batch.by(generators)
    members = [Member(*pair) for pair in zip(generators, encodings, strict=True)]
    numbers = [problem.numbers(config.quantity_kinds) for problem in problems]
    values = [[number.value for number in row] for row in numbers]
    search = Search(config, members, Ledger.start(texts, config), values, beam, forced, like)
    beams = search.run([len(row) for row in tokens])

    unknown = torch.stack([each.unknown_attention for each in encodings]).mean(0).cpu().numpy()
    attentions = [each.number_attention for each in encodings if each.number_attention is not None]
    attended = torch.stack(attentions).mean(0).cpu().numpy() if config.self_attention else None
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
