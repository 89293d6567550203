"""Beam search over generated and copied words, for many passages at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from solver.models.generator.search import distribution
from solver.models.vocabulary import NUMBER_ID, UNKNOWN_ID
from solver.models.writer.batch import END_ID, NOWHERE, Passages, Said
from solver.models.writer.network import Encoded, Reading, WriterNetwork
from solver.models.writer.passage import ROLES, Passage
from solver.models.writer.trace import WordChance, WritingStep, WritingTrace

_WORDS_TRACED = 5
# A hypothesis this far behind the best one is never chosen, and dropping it saves most of the work.
_LOG_LEAST_SHARE = log(0.01)
_LENGTH_EXPONENT = 0.5


class _Step(NamedTuple):
    options: list[tuple[str, float, float]]
    """The likeliest words, each with its whole probability and the part that comes from copying."""
    chosen: int
    attention: NDArray[np.float32]


class _Hypothesis(NamedTuple):
    log_probability: float = 0.0
    steps: tuple[_Step, ...] = ()
    row: int = 0
    """Of its parent, in the last step's tensors."""
    word_id: int = END_ID
    place: int = NOWHERE


@dataclass(frozen=True)
class Draft:
    """A written question, with all that its decode saw."""

    passage: Passage
    probability: float
    _steps: tuple[_Step, ...] = field(repr=False)
    _self_attention: Tensor | None = field(repr=False)
    _gates: Tensor | None = field(repr=False)

    @property
    def words(self) -> list[str]:
        return [word for step in self._steps if (word := step.options[step.chosen][0])]

    def trace(self, model: str) -> WritingTrace:
        passage, length = self.passage, len(self.passage.words)
        attention, gates = self._self_attention, self._gates
        return WritingTrace(
            model=model,
            words=passage.words,
            story_length=passage.story_length,
            tags=tuple(ROLES[tag.role] for tag in passage.tags),
            self_attention=None
            if attention is None
            else tuple(map(distribution, attention[:length, :length].cpu().numpy())),
            gates=None if gates is None else distribution(gates[:length].mean(-1).cpu().numpy()),
            steps=tuple(map(self._traced, self._steps)),
            probability=self.probability,
        )

    def _traced(self, step: _Step) -> WritingStep:
        chances = [
            WordChance(word=word, generated=max(0.0, whole - copied), copied=copied)
            for word, whole, copied in step.options
        ]
        chosen, words = chances[step.chosen], self.passage.words
        places = [place for place, word in enumerate(words) if word == chosen.word and chosen.copied]
        return WritingStep(
            chosen=chosen,
            likeliest=tuple(chances[:_WORDS_TRACED]),
            attention=distribution(step.attention[: len(words)]),
            copied_from=max(places, key=lambda place: step.attention[place], default=None),
        )


@torch.inference_mode()
def search(network: WriterNetwork, passages: Sequence[Passage], beam_width: int) -> list[list[Draft]]:
    """Up to `beam_width` questions for each passage, the best first. Each passage needs a word."""
    passages = [network.as_read(passage) for passage in passages]
    device = network.generated_spellings.device
    batch = Passages.of(passages, network.vocabulary, network.generated, device)
    encoded = network.encode(batch)
    finished: list[list[_Hypothesis]] = [[] for _ in passages]
    going = [(owner, _Hypothesis(row=owner)) for owner in range(len(passages))]
    state = encoded.start
    for _ in range(network.config.max_words + 1):
        columns = [(owner, each.row, each.word_id, each.place) for owner, each in going]
        owners, rows, ids, places = torch.tensor(columns, device=device).unbind(1)
        reading = Reading(*(part.index_select(0, owners) for part in encoded.reading))
        before = Said(ids[:, None], places[:, None])
        decoded = network.decode(reading, before, (state[0][:, rows], state[1][:, rows]))
        state = decoded.state
        chances = network.log_probabilities(decoded.outputs[:, 0], decoded.copy_scores[:, 0]).exp()
        likeliest = _likeliest(chances, batch.generated_ids[owners], max(beam_width, _WORDS_TRACED))
        attention = decoded.scores[:, 0].softmax(-1).cpu().numpy()

        grown: dict[int, list[_Hypothesis]] = {}
        for row, (owner, parent) in enumerate(going):
            children = _children(network, passages[owner], parent, row, likeliest[row], attention[row])
            grown.setdefault(owner, []).extend(children[:beam_width])
        going = []
        for owner, children in grown.items():
            for each in _survivors(children, finished[owner], beam_width):
                if each.word_id == END_ID:
                    finished[owner].append(each)
                else:
                    going.append((owner, each))
        if not going:
            break
    for owner, unfinished in going:
        finished[owner] = finished[owner] or [unfinished]
    return [_drafts(passage, finished[row], encoded, row) for row, passage in enumerate(passages)]


def _likeliest(chances: Tensor, generated_ids: Tensor, count: int) -> list[list[tuple[int, float, float]]]:
    """For each row the likeliest words: (index in `chances`, whole probability, copied part)."""
    vocabulary_size = chances.shape[1] - generated_ids.shape[1]
    own_places = torch.arange(vocabulary_size, chances.shape[1], device=chances.device)
    homes = torch.where(generated_ids == UNKNOWN_ID, own_places, generated_ids)
    copied = torch.zeros_like(chances).scatter_add_(1, homes, chances[:, vocabulary_size:])
    whole = copied.clone()
    whole[:, :vocabulary_size] += chances[:, :vocabulary_size]
    whole[:, [UNKNOWN_ID, NUMBER_ID]] = 0
    top, indices = whole.topk(min(count, whole.shape[1]))
    rows = zip(indices.tolist(), top.tolist(), copied.gather(1, indices).tolist(), strict=True)
    return [[option for option in zip(*row, strict=True) if option[1]] for row in rows]


def _children(
    network: WriterNetwork,
    passage: Passage,
    parent: _Hypothesis,
    row: int,
    likeliest: list[tuple[int, float, float]],
    attention: NDArray[np.float32],
) -> list[_Hypothesis]:
    generated, words = network.generated.symbols, passage.words
    options: list[tuple[str, float, float]] = []
    children = []
    for rank, (index, whole, copied) in enumerate(likeliest):
        is_generated = index < len(generated)
        word = "" if index == END_ID else generated[index] if is_generated else words[index - len(generated)]
        options.append((word, whole, copied))
        children.append(
            _Hypothesis(
                parent.log_probability + log(min(whole, 1.0)),
                (*parent.steps, _Step(options, rank, attention)),
                row,
                index if is_generated else UNKNOWN_ID,
                words.index(word) if word in words else NOWHERE,
            )
        )
    return children


def _survivors(
    children: list[_Hypothesis], finished: list[_Hypothesis], beam_width: int
) -> list[_Hypothesis]:
    children.sort(key=lambda each: -each.log_probability)
    best = max((each.log_probability for each in children[:1] + finished), default=0.0)
    kept = children[: beam_width - len(finished)]
    return [each for each in kept if each.log_probability >= best + _LOG_LEAST_SHARE]


def _drafts(passage: Passage, finished: list[_Hypothesis], encoded: Encoded, row: int) -> list[Draft]:
    finished.sort(key=lambda each: -each.log_probability / len(each.steps) ** _LENGTH_EXPONENT)
    seen = [None if part is None else part[row] for part in (encoded.self_attention, encoded.gates)]
    return [Draft(passage, exp(each.log_probability), each.steps, *seen) for each in finished]
