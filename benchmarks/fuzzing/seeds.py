"""What inputs are made from: the project's own cases, stored samples and cue words."""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_TESTS = _ROOT / "tests"


def _texts(name: str) -> list[str]:
    lines = (_TESTS / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


@cache
def problems() -> list[str]:
    return [text for name in ("classroom", "forms", "unanswerable") for text in _texts(name)]


@cache
def sheets() -> list[str]:
    layouts = tomllib.loads((_TESTS / "papers" / "sheets" / "layouts.toml").read_text(encoding="utf-8"))
    return [*_texts("worksheets"), *(layout["text"] for layout in layouts.values())]


@cache
def words() -> list[str]:
    """Every word that a rule looks for. Coverage can't lead a fuzzer through a regular expression."""
    sources = [
        path for part in ("language", "papers", "solving") for path in (_ROOT / "solver" / part).rglob("*.py")
    ]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    return sorted(set(re.findall("(?<![一-鿿])[一-鿿]{1,5}(?![一-鿿])", code)))


@cache
def stored(kind: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(_TESTS.glob(f"stored/*{kind}-v*.json"))]
