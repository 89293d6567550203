"""Installed data sets and the user's own files, as rows."""

import hashlib
from functools import lru_cache
from pathlib import Path

from solver.data.catalogue import DATASETS, data_folder, dataset_files
from solver.data.formats import READERS, json_objects
from solver.data.rows import Row, Split, Splits, read_answer, read_equation
from solver.messages import SuanshuError


def load_rows(dataset: str, split: Split) -> list[Row]:
    """A split of an installed set, or all of a `.jsonl` file with `text`, `answer` and maybe `expression`."""
    if dataset.endswith(".jsonl"):
        return _own_rows(Path(dataset))
    splits = load_splits(dataset)
    if split not in splits:
        raise SuanshuError("data.no_split", name=dataset, split=split, known=", ".join(splits))
    return splits[split]


def load_splits(name: str) -> Splits:
    contents = []
    for file in dataset_files(name):
        path = data_folder() / name / file.name
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise SuanshuError("data.not_installed", name=name, path=path)
        contents.append(content.decode())
    return {split: list(rows) for split, rows in _parse(name, *contents).items()}


@lru_cache(maxsize=len(DATASETS))
def _parse(name: str, *contents: str) -> Splits:
    return READERS[name](*contents)


def _own_rows(path: Path) -> list[Row]:
    try:
        rows = [
            Row(
                str(row.get("id", line)),
                str(row["text"]),
                read_answer(str(row["answer"])),
                read_equation(str(row.get("expression", ""))),
                row["grade"] if isinstance(row.get("grade"), int) else None,
            )
            for line, row in enumerate(json_objects(path.read_text(encoding="utf-8-sig")), 1)
        ]
    except (OSError, ValueError, KeyError, AttributeError) as error:
        raise SuanshuError("data.unreadable", path=path, cause=f"{type(error).__name__}: {error}") from None
    if not rows:
        raise SuanshuError("data.unreadable", path=path, cause="0 rows")
    return rows
