"""What happened at a step, in a plain sentence."""

from typing import get_args

from solver.language.sentences import clause_spans
from solver.models.formulation import Relation
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import percent
from solver.ui.steps.charts import name_operator, weights_by_span

_SAID = {"equals": "equation", "answer": "answer"} | dict.fromkeys(get_args(Relation), "comparison")
_STOPS = "，。．？！；,.?!;"


def narrate(view: DecodeView, time: int) -> str:
    step = view.steps[time]
    chosen = [
        (view.trace.operators.index(step.operator), step.operator_probabilities),
        (step.front, step.front_probabilities),
    ]
    details = {
        "words": _most_attended(view, time),
        "sign": name_operator(step.operator),
        "operator_odds": percent(step.operator_probabilities[chosen[0][0]]),
        "front": view.chips[step.front].label,
        "front_odds": percent(step.front_probabilities[step.front]),
    }
    if step.back is None or step.back_probabilities is None:
        sentence = t("steps.said_equals" if view.formulation.outputs else "steps.said_no_answer", **details)
    else:
        chosen.append((step.back, step.back_probabilities))
        sentence = t(
            f"steps.said_{_SAID.get(step.operator, 'operation')}",
            back=view.chips[step.back].label,
            back_odds=percent(step.back_probabilities[step.back]),
            result=view.chips[view.pool_size(time)].label,
            **details,
        )
    if step.back is None and view.is_reworked:
        how = "solved" if view.formulation.equations else "finished"
        sentence += " " + t(f"steps.said_{how}", answer=view.finished)
    if all(odds[index] == max(odds) for index, odds in chosen):
        return sentence
    return f"{sentence} {t('steps.said_forced' if time < len(view.trace.forced) else 'steps.said_runner_up')}"


def _most_attended(view: DecodeView, time: int) -> str:
    """The clause that holds the most attention."""
    weights = weights_by_span(view, view.steps[time].attention)

    def attention_in(clause: tuple[int, int]) -> float:
        return sum(weight for (start, _), weight in weights.items() if clause[0] <= start < clause[1])

    text = view.trace.problem.text
    start, end = max(clause_spans(text), key=attention_in, default=(0, 0))
    return text[start:end].strip(_STOPS)
