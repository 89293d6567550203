"""Reading what a checkpoint says of its training: its card and curves, and those of an ensemble's members."""

from pathlib import Path

from pydantic import ValidationError

from solver.core.messages import SuanshuError
from solver.core.records import Record, first_fault


class Epoch(Record):
    epoch: int
    seconds: float
    learning_rate: float
    losses: dict[str, float]
    validation: float


CARD_FILE = "README.md"
CURVES_FILE = "curves.jsonl"
LEFT_OUT_FILE = "left_out.json"
MEMBERS_FOLDER = "members"
_MOST_KILOBYTES = 500


def member_folders(folder: Path) -> list[Path]:
    """In order of their numbers. A single network has none."""
    members = filter(Path.is_dir, folder.glob(f"{MEMBERS_FOLDER}/*"))
    return sorted(members, key=lambda member: (len(member.name), member.name))


def read_card(folder: Path) -> str:
    """Markdown, which anyone may have written."""
    return _read(folder / CARD_FILE)


def read_curves(folder: Path) -> list[Epoch]:
    path, epochs = folder / CURVES_FILE, []
    for number, line in enumerate(_read(path).split("\n"), 1):
        try:
            epochs += [Epoch.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise SuanshuError(
                "models.damaged_curves", path=path, line=number, fault=first_fault(error)
            ) from None
    return epochs


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise SuanshuError("models.missing_file", file=path.name, folder=path.parent)
        if path.stat().st_size > 1000 * _MOST_KILOBYTES:
            raise SuanshuError("models.large_file", path=path, limit=_MOST_KILOBYTES)
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SuanshuError("storage.cannot_read", path=path, cause=error.strerror) from None
    except UnicodeDecodeError:
        raise SuanshuError("models.not_text", path=path) from None
    if not text.strip():
        raise SuanshuError("models.missing_file", file=path.name, folder=path.parent)
    return text
