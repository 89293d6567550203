"""AdamW, with Muon's orthogonalised steps for the hidden layers where a recipe asks for them.

torch's own Muon computes in bfloat16, which most laptop processors only emulate.
"""

from math import ceil, gcd
from typing import Any

import torch
from torch import Tensor, nn

from solver.research.training.recipe import TrainingSettings

_MOMENTUM = 0.95
# The first iterations of Amsel et al.'s Polar Express (2025): each maps X to aX + b(XXᵀ)X + c(XXᵀ)²X.
_ITERATIONS = (
    (8.157, -22.483, 15.879),
    (4.043, -2.809, 0.500),
    (3.892, -2.772, 0.506),
    (3.286, -2.368, 0.464),
)
_NARROWEST_MATRIX = 64
_BAND_HEIGHT = 96


def make_optimizer(model: nn.Module, settings: TrainingSettings) -> torch.optim.Optimizer:
    tables = {id(module.weight) for module in model.modules() if isinstance(module, nn.Embedding)}
    groups: dict[str, dict[str, Any]] = {
        "plain": {"relative_rate": 1.0},
        "bias": {"relative_rate": 1.0, "weight_decay": 0.0},
        "pretrained": {"relative_rate": settings.pretrained_learning_rate / settings.learning_rate},
        "orthogonal": {"relative_rate": (settings.matrix_learning_rate or 0) / settings.learning_rate},
    }
    for name, parameter in model.named_parameters():
        is_hidden = id(parameter) not in tables and min(parameter.shape) >= _NARROWEST_MATRIX
        if ".tuned." in name:
            kind = "pretrained"
        elif parameter.dim() < 2:
            kind = "bias"
        else:
            kind = "orthogonal" if settings.matrix_learning_rate and is_hidden else "plain"
        groups[kind].setdefault("params", []).append(parameter)
    used = [group | {"kind": kind} for kind, group in groups.items() if "params" in group]
    return _Optimizer(used, betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True)


class _Optimizer(torch.optim.AdamW):
    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"] if group["kind"] == "orthogonal" else ():
                if matrix.grad is not None:
                    self._step_orthogonally(matrix, matrix.grad, group["lr"], group["weight_decay"])
                    matrix.grad = None  # so that AdamW passes it by
        return super().step(closure)

    def _step_orthogonally(self, matrix: Tensor, gradient: Tensor, rate: float, decay: float) -> None:
        state = self.state[matrix]
        if not state:
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
        state["momentum"].lerp_(gradient, 1 - _MOMENTUM)
        direction = _orthogonalised(gradient.lerp(state["momentum"], _MOMENTUM))
        # The factor gives the step the size of one of AdamW's.
        matrix.mul_(1 - rate * decay).sub_(direction, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """In bands of rows, since the cost grows with the square of a band's height."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    wide = matrix.T if is_tall else matrix
    bands = gcd(len(wide), ceil(len(wide) / _BAND_HEIGHT))
    wide = wide.reshape(bands, -1, wide.shape[1])
    wide = wide / (wide.norm(dim=(1, 2), keepdim=True) * 1.01 + 1e-12)
    for linear, cubic, quintic in _ITERATIONS:
        gram = wide @ wide.mT
        wide = torch.baddbmm(
            wide, torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear
        )
    return wide.flatten(0, 1).T if is_tall else wide.flatten(0, 1)
