"""One generator's side of a search: its tensors for every unfinished hypothesis."""

import torch
from torch import Tensor

from solver.model.encoder import Encoding
from solver.model.generator import Generator


class Member:
    """Call `operators`, `fronts`, `backs` and `advance` in turn. `rows` index the step's hypotheses."""

    def __init__(self, generator: Generator, encoding: Encoding) -> None:
        self._generator, self._encoding = generator, encoding
        self._inputs = encoding.unknown
        self._state = generator.decoder.start(encoding.last_state)
        self._pool = generator.pool(encoding)
        self._selectors = generator.front_selector, generator.back_selector
        self._keys = [selector.entry(self._pool) for selector in self._selectors]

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
        self._context = decoder.context(hnq[:, 0], marks, (waiting[:, None] @ self._pool)[:, 0])
        return decoder.operator(self._context).log_softmax(-1), attention[:, 0]

    def fronts(self, rows: Tensor, operators: Tensor, marks: Tensor, exists: Tensor) -> Tensor:
        keys = self._keys[0].index_select(0, rows)
        return self._selectors[0].forward(self._context[rows], operators, keys, marks, exists)

    def backs(self, rows: Tensor, operators: Tensor, fronts: Tensor, marks: Tensor, exists: Tensor) -> Tensor:
        context = torch.cat([self._context[rows], self._pool[rows, fronts]], -1)
        return self._selectors[1].forward(
            context, operators, self._keys[1].index_select(0, rows), marks, exists
        )

    def advance(self, rows: Tensor, operators: Tensor, fronts: Tensor, backs: Tensor) -> None:
        self._inputs = self._generator.combinators(
            operators, self._pool[rows, fronts], self._pool[rows, backs]
        )
        self._state = self._state[0][:, rows], self._state[1][:, rows]
        self._pool = _extended(self._pool, rows, self._inputs)
        self._keys = [
            _extended(keys, rows, selector.entry(self._inputs))
            for keys, selector in zip(self._keys, self._selectors, strict=True)
        ]


def _extended(pools: Tensor, rows: Tensor, last: Tensor) -> Tensor:
    return torch.cat([pools.index_select(0, rows), last[:, None]], 1)
