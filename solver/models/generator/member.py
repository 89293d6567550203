"""One generator's side of a search: its tensors for every unfinished hypothesis."""

import torch
from torch import Tensor
from torch.nn.functional import embedding, embedding_bag

from solver.models.generator.encoder import Encoding
from solver.models.generator.network import Generator

# A network on a pretrained encoder is much the stronger, above all at long equations.
_PRETRAINED_WEIGHT = 3


def ensemble_weight(generator: Generator) -> int:
    return _PRETRAINED_WEIGHT if generator.config.pretrained else 1


class Member:
    """Call `operators`, `fronts`, `backs` and `advance` in turn. `rows` index the step's hypotheses."""

    def __init__(self, generator: Generator, encoding: Encoding) -> None:
        self._generator, self._encoding = generator, encoding
        self.weight = ensemble_weight(generator)
        self._inputs = encoding.unknown
        self._state = generator.decoder.start(encoding.last_state)
        # Hypotheses share most of their entries, so a pool is only a row of places in one table.
        self._vectors, self._pools = generator.pool.table(encoding)
        self._selectors = generator.front_selector, generator.back_selector
        self._keys = [selector.entry(self._vectors) for selector in self._selectors]

    def operators(self, problems: Tensor, marks: Tensor, waiting: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities [rows, operators], and attention [rows, tokens]."""
        decoder, inputs = self._generator.decoder, self._inputs[:, None]
        # For a single step, the fused kernel spends longer arranging its weights than computing.
        hidden, cells, below = [], [], self._inputs
        for layer, weights in enumerate(decoder.lstm.all_weights):
            below, cell = torch.lstm_cell(below, [part[layer] for part in self._state], *weights)
            hidden.append(below)
            cells.append(cell)
        self._state = torch.stack(hidden), torch.stack(cells)
        states, is_token = self._encoding.states.index_select(0, problems), self._encoding.is_token[problems]
        hnq, attention = decoder.hnq(below[:, None], inputs, states, is_token)
        unused = embedding_bag(self._pools, self._vectors, mode="sum", per_sample_weights=waiting)
        self._context = decoder.context(hnq[:, 0], marks, unused)
        return decoder.operator(self._context).log_softmax(-1), attention[:, 0]

    def fronts(self, rows: Tensor, operators: Tensor, marks: Tensor, exists: Tensor) -> Tensor:
        keys = embedding(self._pools[rows], self._keys[0])
        return self._selectors[0].forward(self._context[rows], operators, keys, marks, exists)

    def backs(self, rows: Tensor, operators: Tensor, fronts: Tensor, marks: Tensor, exists: Tensor) -> Tensor:
        context = torch.cat([self._context[rows], self._vectors_at(rows, fronts)], -1)
        keys = embedding(self._pools[rows], self._keys[1])
        return self._selectors[1].forward(context, operators, keys, marks, exists)

    def advance(self, rows: Tensor, operators: Tensor, fronts: Tensor, backs: Tensor) -> None:
        self._inputs = self._generator.combinators(
            operators, self._vectors_at(rows, fronts), self._vectors_at(rows, backs)
        )
        self._state = self._state[0][:, rows], self._state[1][:, rows]
        results = len(self._vectors) + torch.arange(len(rows), device=rows.device)
        self._pools = torch.cat([self._pools[rows], results[:, None]], 1)
        self._vectors = torch.cat([self._vectors, self._inputs])
        self._keys = [
            torch.cat([keys, selector.entry(self._inputs)])
            for keys, selector in zip(self._keys, self._selectors, strict=True)
        ]

    def _vectors_at(self, rows: Tensor, entries: Tensor) -> Tensor:
        return self._vectors.index_select(0, self._pools[rows, entries])
