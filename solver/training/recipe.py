"""A training run's settings, read from TOML and checked once."""

import tomllib
from pathlib import Path

from pydantic import ConfigDict, Field, ValidationError

from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.paths import RECIPES
from solver.records import Record, first_fault


class _Section(Record):
    model_config = ConfigDict(extra="forbid")


class DataSettings(_Section):
    train: str = "math23k"
    validation: str = "math23k"
    limit: int | None = Field(default=None, ge=1)
    """Use only so many training rows, for a quick trial."""
    min_character_count: int = Field(default=2, ge=1)
    character_vectors: str | None = None
    """A BERT model on the Hugging Face hub, or its folder. Without one, the vectors start at random."""


class TrainingSettings(_Section):
    epochs: int = Field(default=30, ge=1)
    batch_size: int = Field(default=64, ge=1)
    learning_rate: float = Field(default=3e-3, gt=0)
    warm_up: float = Field(default=0.05, ge=0, lt=1)
    """The share of all steps."""
    weight_decay: float = Field(default=0.05, ge=0)
    max_gradient_norm: float = Field(default=5.0, gt=0)
    average_decay: float = Field(default=0.998, ge=0, lt=1)
    threads: int = Field(default=1, ge=1)


class Recipe(_Section):
    name: str = Field(pattern=r"^\w[\w.-]*$")
    seed: int = Field(default=1, ge=0, lt=2**31)
    data: DataSettings = DataSettings()
    generator: GeneratorConfig = GeneratorConfig()
    training: TrainingSettings = TrainingSettings()


def load_recipe(recipe: str | Path) -> Recipe:
    """From a file, or by the name of one that ships. A recipe without a name takes its file's."""
    path = Path(recipe) if Path(recipe).is_file() else RECIPES / f"{recipe}.toml"
    if not path.is_file():
        shipped = ", ".join(sorted(path.stem for path in RECIPES.glob("*.toml")))
        raise SuanshuError("training.no_recipe", recipe=recipe, shipped=shipped)
    try:
        return Recipe.model_validate(
            {"name": path.stem} | tomllib.loads(path.read_text(encoding="utf-8-sig"))
        )
    except ValidationError as error:
        raise SuanshuError("training.bad_recipe", path=path, fault=first_fault(error)) from None
    except (OSError, ValueError) as error:
        raise SuanshuError("training.bad_recipe", path=path, fault=error) from None
