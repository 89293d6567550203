import torch
from torch import nn

from solver.research.training.optimizer import make_optimizer
from solver.research.training.recipe import TrainingSettings


def test_a_hidden_matrix_moves_about_equally_far_in_every_direction():
    torch.manual_seed(0)
    layer = nn.Linear(64, 96, bias=False)
    optimizer = make_optimizer(layer, TrainingSettings(matrix_learning_rate=0.01, weight_decay=0))
    before = layer.weight.detach().clone()
    layer.weight.grad = gradient = torch.randn(96, 64) * torch.linspace(1, 10, 64)
    optimizer.step()
    step = before - layer.weight.detach()
    spread, spread_before = (sizes[0] / sizes[-1] for sizes in map(torch.linalg.svdvals, (step, gradient)))
    assert spread < 4 < 20 < spread_before
    assert (step * gradient).sum() > 0
