"""A run's curves, which can be read without loading torch."""

from solver.records import Record


class Epoch(Record):
    epoch: int
    seconds: float
    learning_rate: float
    losses: dict[str, float]
    validation: float
