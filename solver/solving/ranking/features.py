"""What the reranker and the calibration see. A checkpoint weighs these by name, so a name never changes."""

from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import fmean

from solver.core.expression import amounts, operations
from solver.core.numbers import decimal_places
from solver.solving.doubts import doubt_group, is_decisive, unit_verdict
from solver.solving.ranking.groups import AnswerGroup
from solver.solving.story.wanted import count_values_wanted

Features = dict[str, float]
_FLOOR = 1e-4
_MOST_COUNTED = 3


def answer_features(option: AnswerGroup) -> Features:
    """Of one answer, among the others in its beam."""
    worked, formulation = option.worked, option.worked.formulation
    if not worked.parts:
        return {"probability": log(option.probability + _FLOOR), "no_answer": 1.0}
    outcomes = worked.calculations
    trees = list(formulation.trees()) if formulation.equations else [each.expression for each in outcomes]
    values = [each.expression.value for each in outcomes]
    steps = [step for tree in trees for step in operations(tree)]
    used = [leaf for tree in trees for leaf in amounts(tree) if not leaf.is_unknown]
    if not worked.is_plain:  # Later answers build on earlier ones.
        steps, used = list(dict.fromkeys(steps)), list(dict.fromkeys(used))
    verdicts = set() if formulation.equations else set(map(unit_verdict, outcomes))
    stated = [each.working_value for each in worked.story.problem.quantities if each.kind != "incidental"]
    uses = Counter(leaf.value for leaf in used if leaf.quantity is not None)
    places = [decimal_places(value) for value in values]
    # Setters choose numbers that come out even, so a division that happens to is evidence for its tree.
    divisors = [step.back.value for step in steps if step.operator == "/" and step.value.denominator == 1]
    features = {
        "probability": log(option.probability + _FLOOR),
        "negative": min(values) <= 0 or any(step.value < 0 for step in steps),
        "whole": all(value.denominator == 1 for value in values),
        "tidy": all(each is not None and each <= 2 for each in places),
        "endless": any(each is None and v.denominator > 30 for each, v in zip(places, values, strict=True)),
        "untidy_steps": sum(decimal_places(step.value) is None for step in steps) > 0,
        "even_division": log(min(max([1, *(divisor.numerator for divisor in divisors)]), 100)),
        "rounded": any(each.rounding is not None or each.division is not None for each in outcomes),
        "stated_answer": any(each.value in stated for each in worked.outcomes),
        "equations": bool(formulation.equations),
        "tidy_roots": bool(formulation.equations) and all(each is not None and each <= 1 for each in places),
        "several_answers": len(worked.parts) > 1,
        "unasked_answers": len(worked.outcomes) > count_values_wanted(worked.story),
        "comparison": bool(worked.verdicts),
        "length": len(steps),
        "unused_numbers": min(_MOST_COUNTED, (Counter(stated) - uses).total()),
        "reused_numbers": min(_MOST_COUNTED, (uses - Counter(stated)).total()),
        "constants": sum(leaf.quantity is None and leaf.value != 1 for leaf in used),
        "units_agree": verdicts == {"agrees"},
        "units_clash": "clashes" in verdicts,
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
    problem, members = chosen.worked.story.problem, chosen.member_probabilities
    refusal = sum(other.probability for other in ranked if not other.worked.parts)
    return {name: amount for name, amount in own.items() if name != "probability"} | {
        "bias": 1.0,
        "odds": _log_odds(chosen.probability),
        "reranked_odds": _log_odds(share),
        "mean_member_odds": fmean(map(_log_odds, members)),
        "least_member_odds": _log_odds(min(members)),
        "refusal_odds": _log_odds(refusal) - _log_odds(0),
        "overruled": float(any(other.probability > chosen.probability for other in ranked)),
        "unfamiliar_words": 10 * unfamiliar,
        "text_length": log(len(problem.text) / 40),
        "numbers": min(8, sum(quantity.kind != "incidental" for quantity in problem.quantities)) - 3,
    }


def _log_odds(probability: float) -> float:
    return log((probability + _FLOOR) / (1 - probability + _FLOOR))
