"""The front and back number selectors (thesis 3.2.4)."""

from torch import Tensor, nn

from solver.models.generator.config import GeneratorConfig


class NumberSelector(nn.Module):
    """Scores each pool entry, given the context, the operator and, for the back selector, the front number.

    The thesis prints a linear score, from which the step would cancel in the softmax. Hence the tanh layer.
    """

    def __init__(self, config: GeneratorConfig, context_width: int, mark_count: int) -> None:
        super().__init__()
        width = config.width // 2 if config.shared_layers else config.width
        self.context = nn.Linear(context_width, width)
        self.operator = nn.Embedding(len(config.step_operators), width)
        nn.init.normal_(self.operator.weight, std=0.1)
        self.entry = nn.Linear(config.width, width, bias=False)
        self.marks = nn.Linear(mark_count, width, bias=False) if config.marks else None
        self.score = nn.Linear(width, 1, bias=False)

    def forward(
        self, context: Tensor, operators: Tensor, keys: Tensor, marks: Tensor, exists: Tensor
    ) -> Tensor:
        """Log-probabilities [choices, entries]. `keys` are `self.entry` of each choice's pool."""
        hidden = keys + (self.context(context) + self.operator(operators))[:, None]
        if self.marks is not None:
            hidden += self.marks(marks)
        # tanh x is 2σ(2x) − 1, whose 1 cancels in the softmax. On a CPU σ takes a third of the time.
        scores: Tensor = hidden.mul_(2).sigmoid_() @ (2 * self.score.weight[0])
        return scores.masked_fill(~exists, -float("inf")).log_softmax(-1)
