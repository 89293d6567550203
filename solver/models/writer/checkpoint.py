"""A trained question writer, and its checkpoint."""

from collections.abc import Sequence
from pathlib import Path

from solver.models.folder import Stored, load_weights, read_folder, write_folder
from solver.models.shipped import DEFAULT_WRITER
from solver.models.vocabulary import Vocabulary
from solver.models.writer.config import WriterConfig
from solver.models.writer.network import WriterNetwork
from solver.models.writer.passage import Passage
from solver.models.writer.search import Draft, search

BEAM_WIDTH = 4
_BATCH_SIZE = 64


class _Manifest(Stored):
    writer: WriterConfig


def save_writer(network: WriterNetwork, folder: Path) -> None:
    """Its vocabulary file has two lists: what it reads, and what it can generate."""
    vocabularies = [network.vocabulary.symbols, network.generated.symbols]
    write_folder(folder, _Manifest(writer=network.config), network, vocabularies)


def load_writer(model: str | Path = DEFAULT_WRITER) -> WriterNetwork:
    manifest, files = read_folder(model, _Manifest, "writer")
    return load_weights(files, lambda lists: WriterNetwork(manifest.writer, *map(Vocabulary, lists)))


def write_questions(
    network: WriterNetwork, passages: Sequence[Passage], beam_width: int = BEAM_WIDTH
) -> list[list[Draft]]:
    """For each passage, in order, its questions with the best first."""
    by_length = sorted(range(len(passages)), key=lambda index: len(passages[index].words))
    drafts: dict[int, list[Draft]] = {}
    for start in range(0, len(passages), _BATCH_SIZE):
        indices = by_length[start : start + _BATCH_SIZE]
        drafts.update(zip(indices, search(network, [passages[i] for i in indices], beam_width), strict=True))
    return [drafts[index] for index in range(len(passages))]
