"""The question writer's side of the training loop: its pairs, its loss and its validation."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence

import torch
from torch import Tensor

from solver.core.messages import SuanshuError
from solver.models.vocabulary import SPECIAL_SYMBOLS, Vocabulary
from solver.models.writer.batch import Passages, Said
from solver.models.writer.checkpoint import load_writer
from solver.models.writer.config import WriterConfig
from solver.models.writer.network import WriterNetwork
from solver.research.data.datasets import load_rows
from solver.research.evaluation.writing.pairs import Pair, is_passage_file, load_pairs
from solver.research.evaluation.writing.scores import best_questions, score
from solver.research.training.character_vectors import start_from_bert
from solver.research.training.recipe import Recipe
from solver.research.training.sources import epoch_of
from solver.research.training.writing.corpus import build_pairs


class WriterTask:
    loss_names: tuple[str, ...] = ("word",)

    def __init__(self, recipe: Recipe, config: WriterConfig, device: torch.device) -> None:
        data, self._device = recipe.data, device
        self._validation = [pair for name in data.validation for pair in load_pairs(name, "validation")[0]]
        problems = (name for name in data.validation if not is_passage_file(name))
        self.sources = build_pairs(
            recipe, [row for name in problems for row in load_rows(name, "validation")]
        )
        pairs = [pair for source in self.sources for pair in source.examples]
        if not pairs or not self._validation:
            names = data.validation if pairs else data.train
            raise SuanshuError("training.no_examples", dataset=", ".join(names))
        self.identity = hashlib.sha256(
            f"{recipe.model_dump_json()}{[p.question for p in pairs]}".encode()
        ).hexdigest()

        torch.manual_seed(recipe.seed)
        self.model = (
            _going_on_from(recipe.start_from, config) if recipe.start_from else _new(recipe, config, pairs)
        )
        self.model.to(device)
        self._pairs = [self._prepared(pair) for pair in pairs]
        self.lengths = [len(pair.passage.words) for pair in self._pairs]

    def epoch(self, number: int) -> list[int]:
        return epoch_of(self.sources, number)

    def collate(self, indices: Sequence[int]) -> Sequence[int]:
        return indices

    def losses(self, indices: Sequence[int]) -> Tensor:
        network = self.model
        passages, questions = zip(*(self._pairs[index] for index in indices), strict=True)
        return network.loss(
            Passages.of(passages, network.vocabulary, network.generated, self._device),
            Said.of(questions, passages, network.generated, self._device),
        )[None]

    def sizes(self, indices: Sequence[int]) -> list[int]:
        """Each question's words, and its end."""
        return [sum(len(self._pairs[index].question) + 1 for index in indices)]

    def validate(self, model: WriterNetwork) -> float:
        """Greedy BLEU-4, as a share of 1."""
        written = best_questions(model, self._validation, beam_width=1)
        return score(written, [pair.question for pair in self._validation]).bleu / 100

    def _prepared(self, pair: Pair) -> Pair:
        config, passage = self.model.config, self.model.as_read(pair.passage)
        copied = passage.words if config.copying != "none" else ()
        words = [piece for word in pair.question for piece in _pieces(word, copied, self.model.generated)]
        return Pair(passage, tuple(words[: config.max_words]))


def _new(recipe: Recipe, config: WriterConfig, pairs: Sequence[Pair]) -> WriterNetwork:
    data, copies = recipe.data, config.copying != "none"
    needed = Counter(
        word
        for passage, question in pairs
        for word in question
        # A number that the story doesn't hold would be made up.
        if not (copies and word in passage.words) and not any(map(str.isdigit, word))
    )
    generated = [word for word, _ in needed.most_common(config.generated_words)]
    symbols = (symbol for passage, question in pairs for symbol in (*passage.symbols, *question))
    vocabulary = Vocabulary.build(symbols, data.min_character_count, data.min_word_count)
    network = WriterNetwork(config, vocabulary, Vocabulary([*SPECIAL_SYMBOLS, *generated]))
    if data.character_vectors:
        start_from_bert(network.embedding, vocabulary, data.character_vectors)
    return network


def _going_on_from(model: str, config: WriterConfig) -> WriterNetwork:
    """It keeps the checkpoint's vocabularies."""
    trained = load_writer(model)
    network = WriterNetwork(config, trained.vocabulary, trained.generated)
    try:
        network.load_state_dict(trained.state_dict())
    except RuntimeError:
        raise SuanshuError("training.unlike_start", model=model) from None
    return network


def _pieces(word: str, copied: Container[str], generated: Vocabulary) -> Iterator[str]:
    """jieba may cut 苹果 树 in the story but not in the question, which then copies two words."""
    pieces, rest = [], word
    while rest:
        starts = (rest[:length] for length in range(len(rest), 0, -1))
        piece = next((start for start in starts if start in copied or start in generated), None)
        if piece is None or (piece != word and piece.isascii()):
            return iter([word])
        pieces.append(piece)
        rest = rest.removeprefix(piece)
    return iter(pieces)
