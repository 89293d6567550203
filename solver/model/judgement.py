"""The part of a checkpoint's configuration that is fitted after training."""

from pydantic import Field

from solver.model.trace import MAX_BEAM_WIDTH
from solver.records import Record

UNCALIBRATED_THRESHOLD = 0.95


class Judgement(Record):
    """How a model's beam becomes an answer and a status. The defaults suit a model that is not fitted."""

    beam_width: int = Field(default=5, ge=1, le=MAX_BEAM_WIDTH)
    least_share: float = Field(default=0.0, ge=0, le=1)
    """The search drops a hypothesis with less than this share of the best one's probability."""
    reranker: dict[str, float] = {}
    calibration: dict[str, float] = {}
    """Each feature's weight, by name. Without any, the confidence is the model's own probability."""
    confident_above: float = Field(default=UNCALIBRATED_THRESHOLD, ge=0, le=1)

    def without_reranking(self) -> "Judgement":
        """A calibration that was fitted to reranked answers says nothing of others, so it goes too."""
        return Judgement(beam_width=self.beam_width, least_share=self.least_share) if self.reranker else self
