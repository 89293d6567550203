"""What a question writer is made of. Every checkpoint carries its own."""

from typing import Literal

from pydantic import ConfigDict, Field

from solver.core.records import Record


class WriterConfig(Record):
    """The defaults are the paper's full model. docs/training.md says what each setting does."""

    model_config = ConfigDict(extra="forbid")

    tagging: bool = True
    copying: Literal["none", "sum", "maxout"] = "maxout"
    gated_self_attention: bool = True
    embedding_width: int = Field(default=96, ge=2, le=2048)
    width: int = Field(default=128, ge=2, le=2048, multiple_of=2)
    encoder_layers: int = Field(default=1, ge=1, le=8)
    dropout: float = Field(default=0.15, ge=0, lt=1)
    word_dropout: float = Field(default=0.03, ge=0, lt=1)
    generated_words: int = Field(default=1500, ge=1)
    """How many words it can write without copying them."""
    max_words: int = Field(default=28, ge=1, le=200)
