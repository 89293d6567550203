"""What the reranker and the calibration see. A checkpoint weighs these by name, so a name never changes."""

from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import fmean

from solver.core.numbers import decimal_places
from solver.solving.doubts import doubt_group, is_decisive, unit_verdict
from solver.solving.ranking.groups import AnswerGroup

Features = dict[str, float]
_FLOOR = 1e-4
_MOST_COUNTED = 3


def answer_features(option: AnswerGroup) -> Features:
    """Of one answer, among the others in its beam."""
    outcome, verdict = option.outcome, unit_verdict(option.outcome)
    value, steps, used = outcome.expression.value, outcome.steps, outcome.leaves
    stated = [each.working_value for each in outcome.story.problem.quantities if each.kind != "incidental"]
    uses = Counter(leaf.value for leaf in used if leaf.quantity is not None)
    places = decimal_places(value)
    # Setters choose numbers that come out even, so a division that happens to is evidence for its tree.
    divisors = [step.back.value for step in steps if step.operator == "/" and step.value.denominator == 1]
    features = {
        "probability": log(option.probability + _FLOOR),
        "negative": value <= 0 or any(step.value < 0 for step in steps),
        "whole": value.denominator == 1,
        "tidy": places is not None and places <= 2,
        "endless": places is None and value.denominator > 30,
        "untidy_steps": sum(decimal_places(step.value) is None for step in steps) > 0,
        "even_division": log(min(max([1, *(divisor.numerator for divisor in divisors)]), 100)),
        "rounded": outcome.rounding is not None or outcome.division is not None,
        "stated_answer": outcome.value in stated,
        "length": len(steps),
        "unused_numbers": min(_MOST_COUNTED, (Counter(stated) - uses).total()),
        "reused_numbers": min(_MOST_COUNTED, (uses - Counter(stated)).total()),
        "constants": sum(leaf.quantity is None and leaf.value != 1 for leaf in used),
        "units_agree": verdict == "agrees",
        "units_clash": verdict == "clashes",
        "decisive_doubt": any(map(is_decisive, option.doubts)),
    }
    features |= {f"doubt_{doubt_group(doubt)}": 1 for doubt in option.doubts}
    return {name: float(amount) for name, amount in features.items() if amount}


def confidence_features(
    ranked: Sequence[AnswerGroup], own: Features, share: float, unfamiliar: float
) -> Features:
    """Of the first of `ranked`, which has `own` features and to which the reranker gave `share`.

    `unfamiliar` is the part of the problem's words that the model doesn't know.
    """
    chosen = ranked[0]
    problem, members = chosen.outcome.story.problem, chosen.member_probabilities
    return {name: amount for name, amount in own.items() if name != "probability"} | {
        "bias": 1.0,
        "odds": _log_odds(chosen.probability),
        "reranked_odds": _log_odds(share),
        "mean_member_odds": fmean(map(_log_odds, members)),
        "least_member_odds": _log_odds(min(members)),
        "overruled": float(any(other.probability > chosen.probability for other in ranked)),
        "unfamiliar_words": 10 * unfamiliar,
        "text_length": log(len(problem.text) / 40),
        "numbers": min(8, sum(quantity.kind != "incidental" for quantity in problem.quantities)) - 3,
    }


def _log_odds(probability: float) -> float:
    return log((probability + _FLOOR) / (1 - probability + _FLOOR))
