"""`suanshu eval`, where the model is a question writer."""

import json
from pathlib import Path

from solver.cli.common import explained_file_errors
from solver.data.overlap import HeldOut
from solver.data.rows import Split
from solver.evaluation.writing.pairs import Pair, cut_pairs, load_pairs, training_rows
from solver.evaluation.writing.retrieval import borrow_questions
from solver.evaluation.writing.scores import Words, best_questions, bleu_interval, repeated_rate, score
from solver.messages import SuanshuError
from solver.model.trace import MAX_BEAM_WIDTH
from solver.questions.words import join
from solver.questions.writer import BEAM_WIDTH, load_writer
from solver.storage import write_atomically

RETRIEVAL = "retrieval"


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
    written = {model: best_questions(load_writer(model), pairs, beam_width)}
    if against == RETRIEVAL:
        written[against] = _borrowed(dataset, pairs)
    elif against:
        written[against] = best_questions(load_writer(against), pairs, beam_width)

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
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    with explained_file_errors("storage.cannot_write", path):
        write_atomically(path, lines.encode())
