"""Data sets as rows, by split."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from solver.arithmetic.expression import Expression
from solver.arithmetic.parser import parse
from solver.data.catalogue import data_folder, dataset_files
from solver.messages import SuanshuError

Split = Literal["train", "validation", "test"]
TOLERANCE = Fraction(1, 10_000)


@dataclass(frozen=True)
class Row:
    """`answer` and `equation` are None where the set gives none, or one that can't be read."""

    id: str
    text: str
    answer: Fraction | None
    equation: Expression | None = None

    def has_answer(self, value: Fraction | None) -> bool:
        return value is not None and self.answer is not None and abs(value - self.answer) < TOLERANCE


def load_rows(dataset: str, split: Split) -> list[Row]:
    """A split of an installed set, or all of a `.jsonl` file with `text`, `answer` and maybe `expression`."""
    if dataset.endswith(".jsonl"):
        return _own_rows(Path(dataset))
    splits = load_splits(dataset)
    if split not in splits:
        raise SuanshuError("data.no_split", name=dataset, split=split, known=", ".join(splits))
    return splits[split]


def load_splits(name: str) -> dict[Split, list[Row]]:
    contents = []
    for file in dataset_files(name):
        path = data_folder() / name / file.name
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise SuanshuError("data.not_installed", name=name, path=path)
        contents.append(content.decode())
    return _LOADERS[name](*contents)


def _math23k(everything: str, test: str, validation: str) -> dict[Split, list[Row]]:
    split_of: dict[str, Split] = {row["id"]: "test" for row in _json_objects(test)}
    split_of |= {str(row["id"]): "validation" for row in json.loads(validation)}
    splits: dict[Split, list[Row]] = {"train": [], "validation": [], "test": []}
    for row in _json_objects(everything):
        equation = _expression(row["equation"].removeprefix("x="))
        splits[split_of.get(row["id"], "train")].append(
            Row(row["id"], row["original_text"], _value(row["ans"]), equation)
        )
    return splits


def _cmath(dev: str) -> dict[Split, list[Row]]:
    rows = enumerate(_json_objects(dev), 1)
    return {"validation": [Row(str(line), row["input"], _value(row["golden"])) for line, row in rows]}


_LOADERS: dict[str, Callable[..., dict[Split, list[Row]]]] = {"math23k": _math23k, "cmath": _cmath}


def _own_rows(path: Path) -> list[Row]:
    try:
        rows = [
            Row(
                str(row.get("id", line)),
                str(row["text"]),
                _value(str(row["answer"])),
                _expression(str(row.get("expression", ""))),
            )
            for line, row in enumerate(_json_objects(path.read_text(encoding="utf-8-sig")), 1)
        ]
    except (OSError, ValueError, KeyError, AttributeError) as error:
        raise SuanshuError("data.unreadable", path=path, cause=f"{type(error).__name__}: {error}") from None
    if not rows:
        raise SuanshuError("data.unreadable", path=path, cause="0 rows")
    return rows


def _json_objects(text: str) -> Iterator[dict[str, Any]]:
    """Objects that follow one another, as Math23K's do, with or without line breaks inside them."""
    decoder, next_character, position = json.JSONDecoder(), re.compile(r"\S"), 0
    while found := next_character.search(text, position):
        row, position = decoder.raw_decode(text, found.start())
        yield row


def _expression(written: str) -> Expression | None:
    # Math23K spells 1 2/3 as 1((2)/(3)).
    try:
        expression = parse(re.sub(r"\((\d+)\)", r"\1", written))
        _ = expression.value
    except (SuanshuError, ZeroDivisionError):
        return None
    return expression


def _value(written: str) -> Fraction | None:
    expression = _expression(written)
    return None if expression is None else expression.value
