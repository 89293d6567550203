"""BLEU-4, ROUGE-L and the repeated-word rate. docs/research.md defines them."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from solver.core.messages import SuanshuError
from solver.models.writer.checkpoint import BEAM_WIDTH, write_questions
from solver.models.writer.network import WriterNetwork
from solver.models.writer.words import join
from solver.research.evaluation.writing.pairs import Pair

if TYPE_CHECKING:
    from sacrebleu import BLEU

Words = Sequence[str]
_RESAMPLES = 1000


class Scores(NamedTuple):
    """Each from 0 to 100."""

    bleu: float
    rouge_l: float
    repeated: float


def best_questions(
    network: WriterNetwork, pairs: Sequence[Pair], beam_width: int = BEAM_WIDTH
) -> list[Words]:
    written = write_questions(network, [pair.passage for pair in pairs], beam_width)
    return [drafts[0].words if drafts else [] for drafts in written]


def score(written: Sequence[Words], references: Sequence[Words]) -> Scores:
    bleu = _bleu()
    ours, theirs = ([join(words) for words in side] for side in (written, references))
    tokens = ([bleu.tokenizer(text).split() for text in side] for side in (ours, theirs))
    return Scores(
        bleu.corpus_score(ours, [theirs]).score,
        100 * fmean(rouge_l(*pair) for pair in zip(*tokens, strict=True)),
        repeated_rate(written),
    )


def bleu_interval(written: Sequence[Words], references: Sequence[Words]) -> tuple[float, float]:
    """The middle 95% of a seeded bootstrap over the questions."""
    bleu = _bleu()
    each = (
        bleu.corpus_score([join(ours)], [[join(theirs)]])
        for ours, theirs in zip(written, references, strict=True)
    )
    counts = np.array([[one.sys_len, one.ref_len, *one.counts, *one.totals] for one in each])
    draws = np.random.default_rng(0)
    sums = (draws.choice(counts, len(counts)).sum(0).tolist() for _ in range(_RESAMPLES))
    scores = [bleu.compute_bleu(row[2:6], row[6:], row[0], row[1], "exp").score for row in sums]
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)


def _bleu() -> "BLEU":
    try:
        from sacrebleu import BLEU
    except ImportError:
        raise SuanshuError("training.no_sacrebleu") from None
    return BLEU(tokenize="zh")


def rouge_l(written: Words, reference: Words) -> float:
    """The F1 of the longest common subsequence."""
    lengths = [0] * (len(reference) + 1)
    for token in written:
        above = lengths.copy()
        for place, other in enumerate(reference):
            lengths[place + 1] = above[place] + 1 if token == other else max(above[place + 1], lengths[place])
    return 2 * lengths[-1] / max(1, len(written) + len(reference))


def repeated_rate(questions: Sequence[Words]) -> float:
    """The percentage of words that stand earlier in the same question too."""
    repeats = sum(len(words) - len(set(words)) for words in questions)
    return 100 * repeats / max(1, sum(map(len, questions)))
