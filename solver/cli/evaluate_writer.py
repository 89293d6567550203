"""`suanshu eval`, where the model is a question writer."""

from pathlib import Path

from solver.cli.common import explained_file_errors
from solver.core.messages import SuanshuError
from solver.core.storage import json_lines, write_atomically
from solver.models.trace import MAX_BEAM_WIDTH
from solver.models.writer.checkpoint import BEAM_WIDTH, load_writer
from solver.models.writer.words import join
from solver.research.data.overlap import HeldOut
from solver.research.data.rows import Split
from solver.research.evaluation.digests import digest, model_digest
from solver.research.evaluation.writing.pairs import Pair, cut_pairs, load_pairs, training_rows
from solver.research.evaluation.writing.retrieval import borrow_questions
from solver.research.evaluation.writing.scores import (
    Words,
    best_questions,
    bleu_interval,
    repeated_rate,
    score,
)
from solver.research.training.workers import Workers, joined_workers

RETRIEVAL = "retrieval"
_PAIRS_AT_ONCE = 256


def evaluate_writer(
    dataset: str, split: Split, model: str, beam_width: int | None, against: str | None, output: Path | None
) -> None:
    beam_width = BEAM_WIDTH if beam_width is None else beam_width
    if beam_width not in range(1, MAX_BEAM_WIDTH + 1):
        raise SuanshuError("model.beam_width", limit=MAX_BEAM_WIDTH)
    pairs, row_count = load_pairs(dataset, split)
    if not pairs:
        raise SuanshuError("training.no_pairs", dataset=dataset)
    references = [pair.question for pair in pairs]
    with joined_workers() as workers:
        writers = [model, against] if against and against != RETRIEVAL else [model]
        written = {name: _written(name, pairs, beam_width, workers) for name in writers}
    if not workers.is_leader:
        return
    if against == RETRIEVAL:
        written[against] = _borrowed(dataset, pairs)

    print(f"{dataset} {split}: {len(pairs):,} of {row_count:,} rows are a story and one question")
    for name, questions in written.items():
        bleu, rouge_l, repeated = score(questions, references)
        low, high = bleu_interval(questions, references)
        print(
            f"{name}: BLEU-4 {bleu:.1f} (95% interval {low:.1f} to {high:.1f}), "
            f"ROUGE-L {rouge_l:.1f}, repeated words {repeated:.1f}%"
        )
    print(f"The rows' own questions: repeated words {repeated_rate(references):.1f}%")
    if output:
        _write(pairs, written[model], output)


def _written(model: str, pairs: list[Pair], beam_width: int, workers: Workers) -> list[Words]:
    """Empty on every worker but the leader."""
    network = load_writer(model)
    workers.agree(digest([model_digest(model), beam_width, *(pair.question for pair in pairs)]))
    # Passages of like length waste little on padding.
    order = sorted(range(len(pairs)), key=lambda place: len(pairs[place].passage.words))

    def write(start: int) -> dict[int, Words]:
        places = order[start : start + _PAIRS_AT_ONCE]
        questions = best_questions(network, [pairs[place] for place in places], beam_width)
        return dict(zip(places, questions, strict=True))

    parts = workers.map(write, range(0, len(pairs), _PAIRS_AT_ONCE), int, dict[int, Words])
    return [question for _, question in sorted(item for part in parts for item in part.items())]


def _borrowed(dataset: str, pairs: list[Pair]) -> list[Words]:
    training = cut_pairs(training_rows(dataset, HeldOut([])))
    if not training:
        raise SuanshuError("training.no_pairs", dataset=dataset)
    return list(borrow_questions(training, [pair.passage for pair in pairs]))


def _write(pairs: list[Pair], questions: list[Words], path: Path) -> None:
    records = (
        {
            "passage": join(passage.words[: passage.story_length]),
            "reference": join(reference),
            "question": join(question),
        }
        for (passage, reference), question in zip(pairs, questions, strict=True)
    )
    with explained_file_errors("storage.cannot_write", path):
        write_atomically(path, json_lines(records))
