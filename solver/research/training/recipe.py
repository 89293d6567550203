"""A training run's settings, read from TOML and checked once."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from solver.core.messages import SuanshuError
from solver.core.paths import RECIPES
from solver.core.records import Record, first_fault
from solver.models.generator.config import GeneratorConfig
from solver.models.writer.config import WriterConfig


class _Section(Record):
    model_config = ConfigDict(extra="forbid")


_Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(min_length=1),
]
Addition = Literal[
    "curriculum",
    "contrast",
    "workbook",
    "distractor",
    "numerals",
    "other_question",
    "swap",
    "rewording",
    "missing_fact",
    "equation",
    "two_questions",
]


class DataSettings(_Section):
    train: _Names = ("math23k",)
    validation: _Names = ("math23k",)
    restate: bool = False
    """Restate equations over the reader's pool, and use the searched ones for rows that have none."""
    labels: str | None = None
    """A file from `suanshu label`, in place of the shipped equations."""
    added: dict[Addition, NonNegativeInt] = {}
    """How many generated problems of each kind join every epoch."""
    fresh_epochs: int = Field(default=4, ge=1)
    """Generated problems come round again after so many epochs."""
    written_questions: float = Field(default=0, ge=0, le=10)
    """How many times an epoch, on average, the model-written questions about the rows' stories come."""
    own_questions: NonNegativeInt = 0
    """For a writer: `start_from` asks about so many rows' steps, and what the solver confirms is learnt."""
    limit: int | None = Field(default=None, ge=1)
    """Use only so many training rows of each set, for a quick trial."""
    limits: dict[str, PositiveInt] = {}
    """The same for single sets, by name."""
    repeats: dict[str, PositiveFloat] = {}
    """How many times an epoch a set's rows come, by its name. With 0.25, each epoch has the next quarter."""
    seed: int | None = Field(default=None, ge=0, lt=2**31)
    """Of the generated problems, where it is not the run's own."""
    min_character_count: int = Field(default=2, ge=1)
    min_word_count: int = Field(default=5, ge=1)
    character_vectors: str | None = None
    """A BERT model on the Hugging Face hub, or its folder. Without one, the vectors start at random."""


class TeacherSettings(_Section):
    """A frozen Hugging Face encoder whose vectors the generator's encoder learns to predict."""

    model: str
    layers: int = Field(default=4, ge=1)
    rows: int | None = Field(default=None, ge=1)
    """Teach on only so many of the first training rows, since the teacher is slow to read."""
    weight: float = Field(default=1.0, gt=0)


class TrainingSettings(_Section):
    epochs: int = Field(default=30, ge=1)
    batch_size: int = Field(default=64, ge=1)
    max_tokens: int | None = Field(default=None, ge=1)
    """A batch with more, padding included, is worked in parts. Its step is the same, in less memory."""
    bfloat16: bool = False
    """A pretrained encoder that is tuned computes in it, where the processor has it."""
    learning_rate: float = Field(default=3e-3, gt=0)
    matrix_learning_rate: float | None = Field(default=None, gt=0)
    """Where given, the hidden layers' matrices take orthogonalised steps (Muon) at this rate."""
    pretrained_learning_rate: float = Field(default=5e-5, gt=0)
    warm_up: float = Field(default=0.05, ge=0, lt=1)
    """The share of all steps."""
    weight_decay: float = Field(default=0.05, ge=0)
    max_gradient_norm: float = Field(default=5.0, gt=0)
    average_decay: float = Field(default=0.998, ge=0, lt=1)
    consistency: float = Field(default=0, ge=0)
    """Above 0, each problem is read twice under different dropout, and this weighs the disagreement."""
    threads: int = Field(default=1, ge=1)
    loaders: int = Field(default=0, ge=0)
    """Forked processes that make the corpus and the batches, so that a GPU doesn't wait for them."""


class Recipe(_Section):
    name: str = Field(pattern=r"^\w[\w.-]*$")
    seed: int = Field(default=1, ge=0, lt=2**31)
    start_from: str | None = None
    """A checkpoint to go on from, by name or folder."""
    data: DataSettings = DataSettings()
    generator: GeneratorConfig = GeneratorConfig()
    writer: WriterConfig | None = None
    """Where given, the run trains a question writer and no generator."""
    teacher: TeacherSettings | None = None
    training: TrainingSettings = TrainingSettings()


def load_recipe(recipe: str | Path) -> Recipe:
    """From a file, or by the name of one that ships. A recipe without a name takes its file's."""
    path = _find(recipe)
    try:
        return Recipe.model_validate({"name": path.stem} | _settings(path))
    except ValidationError as error:
        raise SuanshuError("training.bad_recipe", path=path, fault=first_fault(error)) from None
    except RecursionError:
        raise SuanshuError("training.bad_recipe", path=path, fault="based_on") from None
    except (OSError, ValueError) as error:
        raise SuanshuError("training.bad_recipe", path=path, fault=error) from None


def _find(recipe: str | Path) -> Path:
    path = Path(recipe) if Path(recipe).is_file() else RECIPES / f"{recipe}.toml"
    if not path.is_file():
        shipped = ", ".join(sorted(path.stem for path in RECIPES.glob("*.toml")))
        raise SuanshuError("training.no_recipe", recipe=recipe, shipped=shipped)
    return path


def _settings(path: Path) -> dict[str, Any]:
    own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    return _overlay(_settings(_find(str(own.pop("based_on")))), own) if "based_on" in own else own


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = (
        name for name in changes if isinstance(changes[name], dict) and isinstance(base.get(name), dict)
    )
    return base | changes | {name: _overlay(base[name], changes[name]) for name in tables}
