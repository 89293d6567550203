"""The record of one question's decode. Pages read this, and never the network."""

from solver.core.records import Record


class WordChance(Record):
    """The two parts of one word's probability, which share a softmax."""

    word: str
    generated: float
    copied: float


class WritingStep(Record):
    chosen: WordChance
    """The last step's word is empty: it ends the question."""
    likeliest: tuple[WordChance, ...]
    attention: tuple[float, ...]
    copied_from: int | None
    """The position with the chosen word's highest copy score; None if it can't be copied."""


class WritingTrace(Record):
    model: str
    words: tuple[str, ...]
    """What the encoder read: the story's words, then the target's."""
    story_length: int
    tags: tuple[str, ...]
    """Each word's role: empty, `answer`, or a number's operator and side, such as `-:front`."""
    self_attention: tuple[tuple[float, ...], ...] | None
    """A row for each word. This and `gates` are None without gated self-attention."""
    gates: tuple[float, ...] | None
    """For each word, the mean share of its state that the gate takes from the whole passage."""
    steps: tuple[WritingStep, ...]
    probability: float
