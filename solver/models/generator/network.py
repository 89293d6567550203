"""The whole generator (thesis 3.2)."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from solver.models.generator.batch import Batch
from solver.models.generator.choices import Choices
from solver.models.generator.combinator import Combinators, SharedCombinator
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.decoder import Decoder
from solver.models.generator.encoder import Encoder, Encoding
from solver.models.generator.pool_marks import ENTRY_MARKS, PAIR_MARKS, WIDE_ENTRY_MARKS
from solver.models.generator.selector import NumberSelector
from solver.models.layers import Dropout
from solver.models.vocabulary import Vocabulary


class Pool(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.constants = nn.Parameter(0.1 * torch.randn(len(config.fixed_entries()), config.width))

    def forward(self, encoding: Encoding) -> Tensor:
        """The starting pool [batch, entries, width], in the ledger's columns."""
        return torch.cat([encoding.numbers, self.constants.expand(len(encoding.numbers), -1, -1)], 1)

    def table(self, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """The same with the constants held once: vectors [n, width], and places in them [batch, entries]."""
        batch, numbers, _ = encoding.numbers.shape
        vectors = torch.cat([encoding.numbers.flatten(0, 1), self.constants])
        own, shared = torch.arange(len(vectors), device=vectors.device).tensor_split([batch * numbers])
        return vectors, torch.cat([own.view(batch, numbers), shared.expand(batch, -1)], 1)


class Generator(nn.Module):
    def __init__(self, config: GeneratorConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.vocabulary = vocabulary
        self.encoder = Encoder(config, len(vocabulary))
        self.pool = Pool(config)
        self.decoder = Decoder(config)
        context_width = self.decoder.context_width
        marks = ENTRY_MARKS + WIDE_ENTRY_MARKS * config.wide_language
        self.front_selector = NumberSelector(config, context_width, marks)
        self.back_selector = NumberSelector(config, context_width + config.width, marks + PAIR_MARKS)
        self.combinators = SharedCombinator(config) if config.shared_layers else Combinators(config)
        self.dropout = Dropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        """The operator, front and back cross-entropies [3], summed over steps, averaged over problems."""
        return self.choices(batch, self.encoder(batch.inputs)).losses(batch)

    def choices(self, batch: Batch, encoding: Encoding) -> Choices:
        """Under full teacher forcing the pool doesn't depend on the decoder.

        So the pool is grown first, and the decoder and the selectors then take all steps at once.
        """
        pool = self._grow(self.dropout(self.pool(encoding)), batch)
        context = self._contexts(batch, encoding, pool).index_select(0, batch.steps)
        owners, operators = batch.owners[batch.steps], batch.operators

        marks = batch.entry_marks.to(pool.dtype)
        keys = self.front_selector.entry(pool).index_select(0, owners)
        fronts = self.front_selector(context, operators, keys, marks, batch.exists)

        binary = batch.backs.any(1).nonzero()[:, 0]
        owners = owners[binary]
        front_vectors = _mix(pool, owners, _evenly(batch.fronts[binary]))
        backs = self.back_selector(
            torch.cat([context.index_select(0, binary), front_vectors], -1),
            operators[binary],
            self.back_selector.entry(pool).index_select(0, owners),
            torch.cat([marks[binary], batch.pair_marks[binary]], -1),
            batch.exists[binary],
        )
        return Choices(self.decoder.operator(context).log_softmax(-1), fronts, backs, binary)

    def _grow(self, start: Tensor, batch: Batch) -> Tensor:
        """[batch, entries, width], with a result for each step but the last."""
        results, first = start[:, :0], 0
        taken = batch.taken
        weights = _evenly(torch.stack([batch.fronts[taken], batch.backs[taken]], 1)).to(start.dtype)
        from_start, from_results = weights.tensor_split([start.shape[1]], 2)
        stated = _mix(start, batch.owners.repeat_interleave(2), from_start.flatten(0, 1)).view(
            len(taken), 2, -1
        )
        for time, going_on in enumerate(batch.counts[1:]):
            rows = slice(first, first + going_on)
            front, back = (stated[rows] + from_results[rows, :, :time] @ results[:going_on]).unbind(1)
            made = self.combinators(batch.operators[taken[rows]], front, back)
            results = torch.cat(
                [results, nn.functional.pad(made, (0, 0, 0, len(start) - going_on))[:, None]], 1
            )
            first += batch.counts[time]
        return torch.cat([start, results], 1)

    def _contexts(self, batch: Batch, encoding: Encoding, pool: Tensor) -> Tensor:
        """[steps, context_width]"""
        inputs = torch.cat([encoding.unknown[:, None], pool[:, pool.shape[1] - len(batch.counts) + 1 :]], 1)
        places = batch.owners * len(batch.counts) + batch.times
        packed = PackedSequence(inputs.flatten(0, 1).index_select(0, places), torch.tensor(batch.counts))
        outputs, _ = self.decoder.lstm(packed, self.decoder.start(encoding.last_state))
        hidden = torch.zeros_like(inputs).flatten(0, 1).index_copy(0, places, outputs.data).view_as(inputs)
        hnq, _ = self.decoder.hnq(hidden, inputs, encoding.states, encoding.is_token)
        waiting = _mix(pool, batch.owners, batch.waiting)
        return self.decoder.context(
            hnq.flatten(0, 1).index_select(0, places), batch.step_marks.to(pool.dtype), waiting
        )


def _evenly(acceptable: Tensor) -> Tensor:
    return acceptable / acceptable.sum(-1, keepdim=True).clamp(min=1)


def _mix(pool: Tensor, owners: Tensor, weights: Tensor) -> Tensor:
    """Row i is `weights[i] @ pool[owners[i]]`. Few weights are not zero, so only those are read."""
    rows, entries = weights.nonzero().unbind(1)
    vectors = pool.flatten(0, 1).index_select(0, owners[rows] * pool.shape[1] + entries)
    weighted = vectors * weights[rows, entries, None].to(pool.dtype)
    return pool.new_zeros(len(owners), pool.shape[2]).index_add(0, rows, weighted)
