"""Each publisher's files, as rows by split."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from solver.core.paths import ASSETS
from solver.research.data.rows import Row, Split, Splits, read_answer, read_equation


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """Objects that follow one another, as Math23K's do, with or without line breaks inside them."""
    decoder, next_character, position = json.JSONDecoder(), re.compile(r"\S"), 0
    while found := next_character.search(text, position):
        row, position = decoder.raw_decode(text, found.start())
        yield row


def _math23k(everything: str, test: str, validation: str) -> Splits:
    split_of: dict[str, Split] = {row["id"]: "test" for row in json_objects(test)}
    split_of |= {str(row["id"]): "validation" for row in json.loads(validation)}
    return _divide(_math23k_rows(everything), split_of)


def _math23k_rows(text: str) -> list[Row]:
    return [
        Row.of(
            row["id"],
            row["original_text"],
            read_answer(row["ans"]),
            read_equation(row["equation"].removeprefix("x=")),
        )
        for row in json_objects(text)
    ]


def _ape210k(valid: str) -> Splits:
    return _divide(_math23k_rows(valid), _held_back("ape210k"))


def _ape210k_full(train: str, valid: str, test: str) -> Splits:
    return {"train": _math23k_rows(train), "validation": _math23k_rows(valid), "test": _math23k_rows(test)}


def _cm17k(valid: str) -> Splits:
    """An equation in an unknown is no list of steps, so its row keeps the answer alone."""
    return {
        "train": [
            Row.of(
                str(row["id"]),
                row["raw_text"],
                read_answer(str(row["ans"][0])) if len(row["ans"]) == 1 else None,
                read_equation(row["equation"][4:]) if re.fullmatch("x = [^xy=]+", row["equation"]) else None,
            )
            for row in json.loads(valid)
        ]
    }


def _ccf(train: str) -> Splits:
    rows = [
        Row.of(number, text, read_answer(answer.replace("_", " ")))
        for number, text, answer in csv.reader(io.StringIO(train.lstrip("\ufeff")))
    ]
    return _divide(rows, _held_back("ccf"))


def _unbiasedmwp(train: str, dev: str) -> Splits:
    return {"train": _unbiasedmwp_rows("train", train), "validation": _unbiasedmwp_rows("dev", dev)}


def _unbiasedmwp_rows(name: str, text: str) -> list[Row]:
    rows = []
    for line, row in enumerate(csv.DictReader(io.StringIO(text)), 1):
        values = {f"n{index}": number for index, number in enumerate(row["Numbers"].split())}
        # The constants are listed in the order of their use, and the digit after each x is its value's code.
        constants = iter(row["Constants"].split())
        written = [
            next(constants, part) if part.startswith("x") else values.get(part, part)
            for part in row["Equation"].split()
        ]
        rows.append(
            Row.of(f"{name}-{line}", row["Text"], read_answer(row["Answer"]), read_equation("".join(written)))
        )
    return rows


def _cmath(dev: str) -> Splits:
    """Odd lines are for fitting and even lines for reporting, so each half has 50 of every grade."""
    rows = [
        Row.of(str(line), row["input"], read_answer(row["golden"]), grade=row["grade"])
        for line, row in enumerate(json_objects(dev), 1)
    ]
    return {"validation": rows[::2], "test": rows[1::2]}


def _held_back(name: str) -> dict[str, Split]:
    listed = json.loads((ASSETS / "data" / "held-back.json").read_text(encoding="utf-8"))[name]
    return {row_id: split for split, ids in listed.items() for row_id in ids.split()}


def _divide(rows: list[Row], split_of: dict[str, Split]) -> Splits:
    splits: Splits = {"train": [], "validation": [], "test": []}
    for row in rows:
        splits[split_of.get(row.id, "train")].append(row)
    return {split: rows for split, rows in splits.items() if rows}


READERS: dict[str, Callable[..., Splits]] = {
    "math23k": _math23k,
    "ape210k": _ape210k,
    "ape210k-full": _ape210k_full,
    "cm17k": _cm17k,
    "ccf": _ccf,
    "unbiasedmwp": _unbiasedmwp,
    "cmath": _cmath,
}
