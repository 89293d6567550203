"""The whole generator (thesis 3.2) and its summed loss (3.3)."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from solver.model.batch import Batch
from solver.model.combinator import Combinators
from solver.model.config import GeneratorConfig
from solver.model.decoder import Decoder
from solver.model.encoder import Encoder
from solver.model.pool import Pool
from solver.model.selector import NumberSelector
from solver.model.trace import EQUALS
from solver.model.vocabulary import Vocabulary


class Generator(nn.Module):
    def __init__(self, config: GeneratorConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.vocabulary = vocabulary
        self.encoder = Encoder(config, len(vocabulary))
        self.pool = Pool(config)
        self.decoder = Decoder(config)
        self.front_selector = NumberSelector(3 * config.width, config.width)
        self.back_selector = NumberSelector(4 * config.width, config.width)
        self.combinators = Combinators(config.width)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        """The operator, front and back cross-entropies [3], summed over steps, averaged over problems.

        Under full teacher forcing the pool doesn't depend on the decoder. So the pool is grown first, and
        the decoder and the selectors then take all steps at once.
        """
        encoding = self.encoder(batch.token_ids, batch.traits)
        pool, exists_at_start = self.pool(encoding)
        pool = self.dropout(pool)
        steps = batch.operators.shape[1]
        for time in range(steps - 1):
            front, back = (_operand(pool, side[:, time]) for side in (batch.fronts, batch.backs))
            pool = torch.cat([pool, self.combinators(batch.operators[:, time], front, back)[:, None]], 1)

        inputs = torch.cat([encoding.unknown[:, None], pool[:, exists_at_start.shape[1] :]], 1)
        packed = pack_padded_sequence(
            inputs, batch.is_step.sum(1).cpu(), batch_first=True, enforce_sorted=False
        )
        outputs, _ = self.decoder.lstm(packed, self.decoder.start(encoding.last_state))
        hidden, _ = pad_packed_sequence(outputs, batch_first=True)
        hnq, _ = self.decoder.hnq(hidden, inputs, encoding.states, encoding.is_token)

        # From here on there is one row for each real step.
        owners, times = batch.is_step.nonzero().unbind(1)
        hnq = self.dropout(hnq[owners, times])
        operators, fronts, backs = (
            gold[owners, times] for gold in (batch.operators, batch.fronts, batch.backs)
        )
        is_computed = torch.arange(steps - 1, device=times.device) < times[:, None]
        exists = torch.cat([exists_at_start[owners], is_computed], 1)

        operator_loss = nn.functional.cross_entropy(self.decoder.operator(hnq), operators, reduction="sum")
        front_loss = _any_position_loss(self.front_selector(hnq, operators, pool, owners, exists), fronts)
        binary = operators != EQUALS
        front = _operand(pool.index_select(0, owners[binary]), fronts[binary])
        context = torch.cat([hnq[binary], front], -1)
        back_choice = self.back_selector(context, operators[binary], pool, owners[binary], exists[binary])
        back_loss = _any_position_loss(back_choice, backs[binary])
        return torch.stack([operator_loss, front_loss, back_loss]) / len(pool)


def _operand(pool: Tensor, acceptable: Tensor) -> Tensor:
    """The mean vector of the acceptable positions: [batch, width]."""
    weights = acceptable[:, : pool.shape[1]].to(pool.dtype)
    return ((weights / weights.sum(1, keepdim=True).clamp(min=1))[:, None] @ pool)[:, 0]


def _any_position_loss(log_probabilities: Tensor, acceptable: Tensor) -> Tensor:
    return -log_probabilities.masked_fill(~acceptable, -float("inf")).logsumexp(-1).sum()
