"""The figures that the thesis prints (Lu 2019, Tables 1 to 3), as shares of 1."""

from typing import Literal

from solver.research.training.reproduction.results import Variant

Measure = Literal["accuracy", "operator", "number_selection"]

ROWS = 4632
FIGURES: dict[Variant, dict[Measure, float]] = {
    "baseline": {"accuracy": 0.531},
    "no_normalisation": {"accuracy": 0.565, "operator": 0.666, "number_selection": 0.642},
    "no_self_attention": {"accuracy": 0.592, "operator": 0.678, "number_selection": 0.666},
    "generator": {"accuracy": 0.606, "operator": 0.689, "number_selection": 0.676},
}
BY_OPERATOR_COUNT = (
    (15, 0.800),
    (929, 0.736),
    (2263, 0.634),
    (935, 0.407),
    (295, 0.295),
    (125, 0.296),
    (40, 0.175),
    (13, 0.307),
    (9, 0.111),
    (3, 0.333),
    (5, 0.0),
)
"""The generator's rows and accuracy, from no operator up. The last is for ten or more."""


def pooled(least_operators: int) -> tuple[int, float]:
    """The rows with so many operators or more, and their accuracy."""
    lines = BY_OPERATOR_COUNT[least_operators:]
    total = sum(rows for rows, _ in lines)
    return total, sum(round(rows * accuracy) for rows, accuracy in lines) / total
