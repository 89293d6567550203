"""Each publisher's files, as rows by split."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from solver.core.expression import Expression, size
from solver.core.parser import MAX_LEAVES
from solver.core.paths import ASSETS
from solver.models.formulation import map_leaves
from solver.research.data.formulations import algebra_row
from solver.research.data.rows import Row, Split, Splits, read_answer, read_equation

_WAS_A_WORD = re.compile(
    "(?<![0-9./:：第])[12](?=[一-鿿])(?![元角米倍吨克升岁号月日班万分秒厘毫]|小时|千[米克]|年级|[平立]方)"
)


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
    rows = [algebra_row(str(r["id"]), r["raw_text"], r["equation"], r["ans"]) for r in json.loads(valid)]
    return _divide(rows, _held_back("cm17k"))


def _hmwp(everything: str) -> Splits:
    rows = [
        algebra_row(str(row["id"]), _as_typed(row["original_text"]), row["equation"], row["ans"])
        for row in json.loads(everything)
    ]
    return _divide(rows, _held_back("hmwp"))


def _as_typed(text: str) -> str:
    """HMWP and Weak12K wrote 一 and 两 as digits, even in 一些 and 两人, and 八折 as 0.8折."""
    text = re.sub(r"(?<![0-9]) +| +(?![0-9])", "", text).replace(" ", "，")
    text = re.sub("100(?=分[率比数之]|货|姓)", "百", text)
    text = re.sub(r"0\.([1-9])([0-9]?)折", lambda found: f"{found[1]}.{found[2]}".rstrip(".") + "折", text)
    return _WAS_A_WORD.sub(lambda found: "一" if found[0] == "1" else "两", text)


def _weak12k(valid: str, test: str) -> Splits:
    """Nothing is measured on it, so both files are for training."""
    rows = (row for part in (valid, test) for row in json.loads(part))
    return {
        "train": [Row.of(row["id"], _as_typed(row["original_text"]), read_answer(row["ans"])) for row in rows]
    }


def _ape210k_sample(sample: str) -> Splits:
    """The answer is the one that a language model's solution ends in."""
    rows = []
    for line, row in enumerate(json.loads(sample), 1):
        question, *_, last = (turn["value"] for turn in row["conversations"])
        boxed = re.findall(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}", last)
        answer = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1/\2)", boxed[0]) if len(boxed) == 1 else ""
        rows.append(
            Row.of(str(line), question.removeprefix("题目："), read_answer(answer.replace("\\%", "%")))
        )
    return {"train": rows}


def _gsm8k(chinese: str, english: str, solutions: str) -> Splits:
    """The translations find their solutions through the English questions."""
    solved = {row["question"].strip(): row["answer"] for row in json_objects(solutions)}
    rows = []
    for line, (text, question) in enumerate(zip(chinese.split("\n"), english.split("\n"), strict=True), 1):
        if solution := solved.get(question.strip()):
            answer = read_answer(solution.rpartition("####")[2].strip().replace(",", ""))
            rows.append(Row.of(str(line), text, answer, _in_one_expression(solution)))
    return {"train": rows}


def _in_one_expression(solution: str) -> Expression | None:
    """The last of the steps `<<48/2=24>>`, with each earlier result replaced by its working."""
    results: dict[Fraction, Expression] = {}
    tree = None
    for written in re.findall("<<([^=<>]+)=", solution):
        if (step := read_equation(re.sub(r"(?<![0-9])\.", "0.", written))) is None:
            return None
        tree = map_leaves(step, lambda leaf: results.get(leaf.value, leaf))
        results[tree.value] = tree
    return tree if tree is not None and size(tree) <= MAX_LEAVES else None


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
    listed = json.loads((ASSETS / "data" / "held-back.json").read_text(encoding="utf-8")).get(name, {})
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
    "hmwp": _hmwp,
    "gsm8k-zh": _gsm8k,
    "weak12k": _weak12k,
    "ape210k-sample": _ape210k_sample,
}
