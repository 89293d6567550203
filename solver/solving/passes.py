"""A model at work: its quick networks first, and all of them for what those aren't sure of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.core.messages import Message, SuanshuError
from solver.core.paper import Item
from solver.models.generator.checkpoint import Checkpoint
from solver.models.generator.config import Judgement
from solver.models.generator.decoding import Encoded, decode_batch
from solver.models.generator.network import Generator
from solver.models.generator.search import Beam
from solver.models.trace import Choice, Trace
from solver.models.vocabulary import UNKNOWN_ID
from solver.solving.matching import find_options
from solver.solving.ranking.confidence import Ranking, is_sure, rank
from solver.solving.ranking.groups import group_by_answer, proposals_in
from solver.solving.story.text import Story
from solver.solving.wide_assembly import answers_of

# More than any fitted lead.
_AMONG_OPTIONS = 30.0


class Judged(NamedTuple):
    trace: Trace
    ranking: Ranking | Message
    """The reason, where no candidate can be worked out."""
    judgement: Judgement
    unfamiliar: float
    """The share of the problem's words that the model doesn't know."""

    @property
    def is_sure(self) -> bool:
        return isinstance(self.ranking, Ranking) and is_sure(self.ranking, self.judgement, self.unfamiliar)

    def among_options(self, item: Item) -> "Judged | None":
        """Reranked, where the chosen answer is none of the item's options and another of the beam's is."""
        ranking, reranker = self.ranking, self.judgement.reranker
        if not (item.choices and reranker and isinstance(ranking, Ranking)):
            return None
        answers = (answers_of(option.worked) for option in ranking.options)
        are_offered = [bool(each and find_options(item, each)) for each in answers]
        if are_offered[0] or not any(are_offered) or not ranking.options[0].worked.parts:
            return None
        weights = {**reranker, "among_options": _AMONG_OPTIONS}
        ranking = rank(ranking.options, weights, [{"among_options": float(each)} for each in are_offered])
        trace = self.trace.model_copy(update={"reranking": ranking.for_trace(weights)})
        return self._replace(trace=trace, ranking=ranking)


class Pass(NamedTuple):
    name: str
    generators: list[Generator]
    judgement: Judgement
    beam: Beam
    is_second: bool = False

    def judge(
        self, stories: Sequence[Story], forced: Sequence[Choice] = (), encoded: Encoded | None = None
    ) -> list[Judged]:
        """One batch. `encoded` is what an earlier pass has read of it."""
        encoded = encoded or Encoded.of([story.problem for story in stories], self.generators)
        traces = decode_batch(self.generators, self.name, encoded, self.beam, forced)
        return [self._judge(story, trace) for story, trace in zip(stories, traces, strict=True)]

    def unfamiliar_share(self, trace: Trace) -> float:
        ids = self.generators[0].vocabulary.encode(token.symbol for token in trace.tokens)
        return ids.count(UNKNOWN_ID) / len(ids)

    def _judge(self, story: Story, trace: Trace) -> Judged:
        reranker = self.judgement.reranker
        ranking: Ranking | Message
        try:
            ranking = rank(group_by_answer(story, proposals_in(trace), by_method=bool(reranker)), reranker)
        except SuanshuError as error:
            ranking = error.message
        ranked = ranking.for_trace(reranker) if isinstance(ranking, Ranking) else ()
        trace = trace.model_copy(update={"reranking": ranked, "is_second_pass": self.is_second})
        return Judged(trace, ranking, self.judgement, self.unfamiliar_share(trace))


def passes_of(checkpoint: Checkpoint, name: str, beam_width: int | None, *, reranking: bool) -> list[Pass]:
    passes = []
    for part in filter(None, (checkpoint, checkpoint.second_pass)):
        judgement = part.judgement if reranking else part.judgement.without_reranking()
        beam = Beam(beam_width or judgement.beam_width, judgement.least_share)
        is_second = part is not checkpoint
        generators = checkpoint.every_generator if is_second else checkpoint.generators
        passes.append(Pass(name, generators, judgement, beam, is_second))
    return passes


def judge(
    passes: Sequence[Pass], stories: Sequence[Story], forced: Sequence[Choice] = ()
) -> Iterator[Judged]:
    """One batch: its first pass at once, and its second when a result is asked for.

    A forced choice is put to the networks that would have answered without it.
    """
    first, *later = passes
    if not later:
        return iter(first.judge(stories, forced))
    encoded = Encoded.of([story.problem for story in stories], first.generators)
    judged = first.judge(stories, (), encoded)
    unsure = [row for row, each in enumerate(judged) if not each.is_sure]
    sure = [row for row in range(len(judged)) if row not in unsure]

    def finished() -> Iterator[Judged]:
        for networks, rows in ((later[0], unsure), (first, sure if forced else [])):
            again = networks.judge([stories[row] for row in rows], forced, encoded.at(rows)) if rows else []
            for row, each in zip(rows, again, strict=True):
                judged[row] = each
        yield from judged

    return finished()
