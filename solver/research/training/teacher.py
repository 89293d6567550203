"""Learning from a pretrained encoder that is too large to ship: ours predicts its vector for each token."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from solver.research.training.features import frozen_features
from solver.research.training.recipe import TeacherSettings

HINT_WIDTH = 128
_TEXTS_FOR_COMPONENTS = 1000


def make_hints(
    teacher: TeacherSettings, texts: Sequence[Sequence[str]], device: torch.device
) -> list[Tensor]:
    """[tokens, HINT_WIDTH] for each of the texts that is taught: the teacher's main components."""
    features = frozen_features(teacher.model, teacher.layers, texts[: teacher.rows], device)
    sample = torch.cat(features[:_TEXTS_FOR_COMPONENTS]).float()
    mean = sample.mean(0)
    variances, components = torch.linalg.eigh((sample - mean).T.cov())
    # Half whitened, so that a few large components don't drown the others.
    projection = (components * variances.clamp(min=1e-8) ** -0.25).flip(1)[:, :HINT_WIDTH]
    projection = nn.functional.pad(projection, (0, HINT_WIDTH - projection.shape[1]))
    return [nn.functional.normalize((vectors - mean) @ projection, dim=1).half() for vectors in features]


def hint_loss(head: nn.Linear, states: Tensor, hints: Sequence[Tensor | None]) -> Tensor:
    """One minus the cosine, averaged over the taught tokens. `states` are [batch, tokens, width]."""
    taught = [(row, hint) for row, hint in enumerate(hints) if hint is not None]
    if not taught:
        return states.new_zeros(())
    places = torch.cat([row * states.shape[1] + torch.arange(len(hint)) for row, hint in taught])
    predicted = head(states.flatten(0, 1).index_select(0, places.to(states.device)))
    wanted = torch.cat([hint for _, hint in taught]).to(states)
    loss: Tensor = 1 - torch.cosine_similarity(predicted, wanted).mean()
    return loss
