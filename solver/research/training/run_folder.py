"""What a run keeps on disk: all that it needs to resume, its curves and its checkpoint."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor, nn

from solver.core.messages import SuanshuError
from solver.core.records import Record
from solver.core.storage import json_lines, read_versioned, replacing_folder, write_atomically
from solver.research.training.card_files import CURVES_FILE, Epoch

FORMAT = "suanshu-run"
VERSION = 1


class RunState(Record):
    format: str = FORMAT
    version: int = VERSION
    identity: str
    """A digest of the recipe and the examples. Resuming with others would be a different run."""
    step: int = 0
    seconds: float = 0.0
    loss_sums: tuple[float, ...] = ()
    curves: tuple[Epoch, ...] = ()

    @property
    def best(self) -> Epoch:
        """The latest of the epochs that did best on validation."""
        return max(reversed(self.curves), key=lambda epoch: epoch.validation)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.state_file = path / "state.safetensors"
        self.checkpoint = path / "checkpoint"

    def save(self, state: RunState, models: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        tensors = {f"models/{name}": tensor for name, tensor in models.state_dict().items()}
        for index, moments in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": tensor for name, tensor in moments.items()}
        # Copies, because on a GPU an LSTM's weights share one buffer, which safetensors refuses.
        copies = {name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()}
        self.path.mkdir(parents=True, exist_ok=True)
        write_atomically(self.state_file, safetensors.torch.save(copies, {"state": state.model_dump_json()}))
        _write_curves(state, self.path)

    def saved(self) -> bytes:
        """Empty where the run has saved nothing yet."""
        if not self.state_file.exists():
            return b""
        if not (content := self.state_file.read_bytes()):
            raise SuanshuError("training.damaged_run", folder=self.path)
        return content

    def restore(
        self, saved: bytes, identity: str, models: nn.Module, optimizer: torch.optim.Optimizer
    ) -> RunState:
        try:
            tensors = safetensors.torch.load(saved)
        except SafetensorError:
            raise SuanshuError("training.damaged_run", folder=self.path) from None
        state = read_versioned(RunState, _metadata(saved).get("state", ""), FORMAT, VERSION)
        if state.identity != identity:
            raise SuanshuError("training.other_run", folder=self.path)
        weights: dict[str, Tensor] = {}
        moments: dict[int, dict[str, Tensor]] = {}
        for key, tensor in tensors.items():
            match key.split("/"):
                case ["models", name]:
                    weights[name] = tensor
                case ["optimizer", index, name]:
                    moments.setdefault(int(index), {})[name] = tensor.clone()
        models.load_state_dict(weights)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
        return state

    @contextmanager
    def new_checkpoint(self, state: RunState) -> Iterator[Path]:
        """A folder to write in, which takes the checkpoint's place once it is whole."""
        _write_curves(state, self.path)  # A run may have been killed between its last state and its curves.
        with replacing_folder(self.checkpoint) as new:
            _write_curves(state, new)
            yield new


def _write_curves(state: RunState, folder: Path) -> None:
    write_atomically(folder / CURVES_FILE, json_lines(epoch.model_dump() for epoch in state.curves))


def _metadata(content: bytes) -> dict[str, str]:
    """safetensors reads this only from a file, which a worker on another machine doesn't have."""
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    return dict(header.get("__metadata__") or {})
