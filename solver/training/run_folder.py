"""What a run keeps on disk: all that it needs to resume, and its curves."""

import json
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from solver.messages import SuanshuError
from solver.records import Record
from solver.storage import read_versioned, write_atomically
from solver.training.curves import Epoch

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

    def save(self, state: RunState, models: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        tensors = {f"models/{name}": tensor for name, tensor in models.state_dict().items()}
        for index, moments in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": tensor for name, tensor in moments.items()}
        # Copies, because on a GPU an LSTM's weights share one buffer, which safetensors refuses.
        copies = {name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()}
        self.path.mkdir(parents=True, exist_ok=True)
        write_atomically(self.state_file, safetensors.torch.save(copies, {"state": state.model_dump_json()}))
        curves = "".join(json.dumps(epoch.model_dump()) + "\n" for epoch in state.curves)
        write_atomically(self.path / "curves.jsonl", curves.encode())

    def restore(self, identity: str, models: nn.Module, optimizer: torch.optim.Optimizer) -> RunState:
        try:
            with safe_open(self.state_file, "pt") as saved:
                state = read_versioned(RunState, (saved.metadata() or {}).get("state", ""), FORMAT, VERSION)
            tensors = safetensors.torch.load(self.state_file.read_bytes())
        except SafetensorError:
            raise SuanshuError("training.damaged_run", folder=self.path) from None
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
