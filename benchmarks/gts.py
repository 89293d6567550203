"""The peer: mwptoolkit's GTS, with its own settings, data loader and search, kept in a scratch folder."""

import json
import statistics
import subprocess
import sys
import warnings
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import safetensors.torch
import torch

from solver.core.paths import data_folder
from solver.core.storage import write_atomically
from solver.research.data.catalogue import dataset_files
from solver.research.data.formats import json_objects
from solver.research.data.rows import Row, Splits

REQUIREMENT = "mwptoolkit==0.0.6"
LENGTH_TOLERANCE = 0.1
"""How far the peer's mean equation length may be from the gold one. Its search's time depends on it."""

# The toolkit's modules import these for other models and languages than GTS on Math23K.
_UNUSED_IMPORTS = ("nltk", "stanza", "transformers", "transformers.activations", "word2number")
_SETTINGS_FILES = ("config/config.json", "properties/dataset/math23k.json", "properties/model/GTS.json")
# Only for getting weights, and never timed: small batches teach more for the same work.
_LEARNING_BATCH_SIZE = 16
_PLAIN_STEPS = 225
_STEPS_BETWEEN_CHECKS = 3
_GLANCE = 20

Batch = dict[str, Any]


class Peer:
    def __init__(self, folder: Path, splits: Splits) -> None:
        toolkit = _installed(folder / "packages")
        self._weights_file = folder / "weights.safetensors"
        self._settings: dict[str, Any] = defaultdict(lambda: None)
        for name in _SETTINGS_FILES:
            self._settings.update(json.loads((toolkit / name).read_bytes()))
        self._settings.update(
            model="GTS",
            dataset="math23k",
            dataset_dir=_write_data(folder, splits),
            device=torch.device("cpu"),
        )
        dataset, self._loader, network = _import_classes(toolkit)
        self._data = dataset(self._settings)
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            self._data.dataset_load()
        self._examples = {example["id"]: example for example in (*self._data.trainset, *self._data.validset)}
        torch.manual_seed(self._settings["random_seed"])
        self.network = network(self._settings, self._data)
        if self._weights_file.exists():
            self.network.load_state_dict(safetensors.torch.load_file(self._weights_file))
        # The toolkit has an Adam for each of five parts, all with these settings.
        self._optimizer = torch.optim.Adam(
            self.network.parameters(),
            self._settings["learning_rate"],
            weight_decay=self._settings["weight_decay"],
        )

    @property
    def is_trained(self) -> bool:
        return self._weights_file.exists()

    def training_batches(self, rows: Sequence[Row]) -> list[Batch]:
        return self._batches(rows, self._settings["train_batch_size"])

    def problems(self, rows: Sequence[Row]) -> list[Batch]:
        """Its search takes one problem at a time."""
        return self._batches(rows, 1)

    def solve(self, problem: Batch) -> int:
        """The equation's length, in numbers and operators."""
        with torch.inference_mode():
            return int(self.network.eval().predict(problem)[1].shape[1])

    def step(self, batch: Batch) -> None:
        self.network.train().zero_grad()
        self.network.calculate_loss(batch)
        self._optimizer.step()

    def learn(self, rows: Sequence[Row], check: Sequence[Row]) -> None:
        """Train on `rows` until the equations for `check` are of normal length, and keep the weights."""
        print("Training the peer, which takes several minutes", file=sys.stderr)
        for batch in self._batches(rows[: _PLAIN_STEPS * _LEARNING_BATCH_SIZE], _LEARNING_BATCH_SIZE):
            self.step(batch)
        self._lengthen(rows, self.problems(check))
        write_atomically(self._weights_file, safetensors.torch.save(self.network.state_dict()))

    def _lengthen(self, rows: Sequence[Row], problems: Sequence[Batch]) -> None:
        """A young model's beam prefers short equations, so it goes on gently with longer ones."""
        gold = gold_length(problems)
        longer = [row for row in rows if gold < len(self._examples[row.id]["equation"]) < 2 * gold]
        self._optimizer.param_groups[0]["lr"] /= 10
        for step, batch in enumerate(self._batches(longer, _LEARNING_BATCH_SIZE), 1):
            self.step(batch)
            # A glance at a few spares solving them all.
            if step % _STEPS_BETWEEN_CHECKS == 0 and all(
                self._mean_length(some) >= (1 - LENGTH_TOLERANCE) * gold
                for some in (problems[:_GLANCE], problems)
            ):
                return

    def _mean_length(self, problems: Sequence[Batch]) -> float:
        return statistics.mean(map(self.solve, problems))

    def _batches(self, rows: Sequence[Row], size: int) -> list[Batch]:
        self._data.trainset = [self._examples[row.id] for row in rows]
        self._data.validset = []
        return list(self._loader(self._settings | {"train_batch_size": size}, self._data).load_data("train"))


def gold_length(problems: Sequence[Batch]) -> float:
    return float(statistics.mean(problem["equ len"][0] for problem in problems))


def _installed(packages: Path) -> Path:
    toolkit = packages / "mwptoolkit"
    if not toolkit.is_dir():
        command = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--no-deps",
            "--target",
            str(packages),
            REQUIREMENT,
        ]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return toolkit


def _import_classes(toolkit: Path) -> tuple[Any, Any, Any]:
    """Its data set, loader and network. Its packages start empty: their `__init__` import too much."""
    for start in toolkit.rglob("__init__.py"):
        name = ".".join(start.parent.relative_to(toolkit.parent).parts)
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(start.parent)]

    def export(package: str, module: str, name: str) -> Any:
        found = getattr(import_module(f"mwptoolkit.{package}.{module}"), name)
        setattr(sys.modules[f"mwptoolkit.{package}"], name, found)
        return found

    stand_ins = {name: MagicMock() for name in _UNUSED_IMPORTS if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        with warnings.catch_warnings(action="ignore"):
            export("config", "configuration", "Config")
            return (
                export("data.dataset", "single_equation_dataset", "SingleEquationDataset"),
                export("data.dataloader", "single_equation_dataloader", "SingleEquationDataLoader"),
                export("model.Seq2Tree", "gts", "GTS"),
            )
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _write_data(folder: Path, splits: Splits) -> str:
    """Math23K's own records, which come cut into words, in the files that the toolkit reads."""
    everything = data_folder() / "math23k" / dataset_files("math23k")[0].name
    records = {record["id"]: record for record in json_objects(everything.read_text(encoding="utf-8"))}
    for name, rows in (("train", splits["train"]), ("valid", splits["validation"]), ("test", [])):
        (folder / f"{name}set.json").write_text(json.dumps([records[row.id] for row in rows]))
    return str(folder)
