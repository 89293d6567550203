"""Choosing among a beam's answers, and deciding whether to be confident of the choice."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from solver.core.messages import Message, message
from solver.core.paper import Item
from solver.core.solution import Solution
from solver.models.generator.config import Judgement
from solver.models.trace import Ranked
from solver.solving.assembly import assemble
from solver.solving.doubts import is_decisive
from solver.solving.ranking.features import Features, answer_features, confidence_features
from solver.solving.ranking.groups import AnswerGroup
from solver.solving.wide_assembly import assemble_worked, write_answers

_NOTABLE_RIVAL = 0.1
_NOTABLY_UNFAMILIAR = 0.15
_DISSENT_BELOW = 0.5


class Ranking(NamedTuple):
    """A beam's answers, the chosen one first, each with its features and its share of the belief."""

    options: list[AnswerGroup]
    features: list[Features]
    shares: list[float]

    def confidence_features(self, unfamiliar: float) -> Features:
        return confidence_features(self.options, self.features[0], self.shares[0], unfamiliar)

    def for_trace(self, reranker: Mapping[str, float]) -> tuple[Ranked, ...]:
        return tuple(
            Ranked(
                candidates=tuple(option.proposals),
                probability=round(share, 6),
                reasons={name: round(reranker[name] * own[name], 4) for name in own if name in reranker},
            )
            for option, own, share in zip(*self, strict=True)
            if reranker
        )


def rank(
    options: Sequence[AnswerGroup], reranker: Mapping[str, float], added: Sequence[Features] = ()
) -> Ranking:
    """Without weights, the beam's order stands. `added` are features of each from outside the problem."""
    features = [answer_features(option) | (added[at] if added else {}) for at, option in enumerate(options)]
    if not reranker:
        return Ranking(list(options), features, [option.probability for option in options])
    scores = [_weighed(each, reranker) for each in features]
    order = sorted(range(len(options)), key=lambda index: -scores[index])
    odds = [exp(scores[index] - max(scores)) for index in order]
    return Ranking(
        [options[i] for i in order], [features[i] for i in order], [each / sum(odds) for each in odds]
    )


def conclude(
    question: Item,
    ranking: Ranking,
    judgement: Judgement,
    unfamiliar: float = 0.0,
    gaps: Sequence[Message] = (),
) -> Solution:
    """The worked solution, with its status. `gaps` are doubts about the problem itself."""
    chosen = ranking.options[0]
    worked, problem = chosen.worked, chosen.worked.story.problem
    if not worked.parts:
        reasons = (*gaps, message("judging.no_answer"))
        return Solution(question=question, problem=problem, status="unsolved", doubts=reasons)
    confidence, doubts = _confidence(ranking, judgement, unfamiliar), [*gaps, *chosen.doubts]
    # The lesser doubts have had their say in a calibrated confidence.
    if judgement.calibration and confidence > judgement.confident_above and not any(map(is_decisive, doubts)):
        doubts = []
    if confidence <= judgement.confident_above:
        doubts += _causes_of_low_confidence(ranking, unfamiliar) if judgement.calibration else []
        doubts.append(message("explaining.low_confidence", percent=int(confidence * 100)))
    if worked.is_plain:
        return assemble(question, problem, worked.outcomes, "model", confidence=confidence, doubts=doubts)
    return assemble_worked(question, worked, confidence, doubts)


def is_sure(ranking: Ranking, judgement: Judgement, unfamiliar: float) -> bool:
    """Whether the chosen answer is confident, unless the problem or its sheet has a fault."""
    chosen = ranking.options[0]
    is_sound = bool(chosen.worked.parts) and not any(map(is_decisive, chosen.doubts))
    return is_sound and _confidence(ranking, judgement, unfamiliar) > judgement.confident_above


def _confidence(ranking: Ranking, judgement: Judgement, unfamiliar: float) -> float:
    chosen = ranking.options[0]
    # A wrong system often has tidy roots too, so they can't make up for the networks' own doubt.
    if not judgement.calibration or (chosen.worked.formulation.equations and chosen.probability < 0.5):
        return chosen.probability
    score = _weighed(ranking.confidence_features(unfamiliar), judgement.calibration)
    return 1 / (1 + exp(min(-score, 50)))


def _causes_of_low_confidence(ranking: Ranking, unfamiliar: float) -> list[Message]:
    reasons = []
    is_contested = ranking.shares[1:] and ranking.shares[1] >= _NOTABLE_RIVAL
    # Two comparisons of different sides may come to one verdict.
    if is_contested and (rival := write_answers(ranking.options[1].worked)) != write_answers(
        ranking.options[0].worked
    ):
        reasons.append(
            message("judging.rival", answer=rival) if rival else message("judging.maybe_no_answer")
        )
    elif min(members := ranking.options[0].member_probabilities) < _DISSENT_BELOW < max(members):
        reasons.append(message("judging.members_differ"))
    if unfamiliar >= _NOTABLY_UNFAMILIAR:
        reasons.append(message("judging.unfamiliar"))
    return reasons


def _weighed(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * amount for name, amount in features.items())
