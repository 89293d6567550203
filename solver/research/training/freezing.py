"""A network whose encoder was tuned -> that encoder in 8 bits, and the network that names it."""

from pathlib import Path

from solver.core.messages import SuanshuError
from solver.core.paths import CHECKPOINTS
from solver.models.generator.network import Generator
from solver.models.generator.pretrained import OwnEncoder


def freeze(generator: Generator, folder: Path) -> Generator:
    settings, source = generator.config.pretrained, generator.encoder.pretrained
    if not (settings and source and isinstance(source.tuned, OwnEncoder)):
        raise SuanshuError("training.nothing_to_freeze")
    source.tuned.save(folder)
    place = folder.resolve()
    name = place.name if place.parent == CHECKPOINTS.resolve() else str(place)
    named = settings.model_copy(update={"model": name, "frozen": True})
    frozen = Generator(generator.config.model_copy(update={"pretrained": named}), generator.vocabulary)
    frozen.load_state_dict(
        {key: each for key, each in generator.state_dict().items() if ".tuned." not in key}
    )
    return frozen.eval().requires_grad_(False)
