"""Reading versioned JSON, and writing files whole or not at all."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from solver.messages import SuanshuError, message
from solver.records import Record, first_fault

Stored = TypeVar("Stored", bound=Record)


def read_versioned(record: type[Stored], content: str | bytes, format_name: str, version: int) -> Stored:
    kind = message(f"storage.{format_name}")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise SuanshuError("storage.not_json", kind=kind) from None
    if not isinstance(fields, dict) or fields.get("format") != format_name:
        raise SuanshuError("storage.other_format", kind=kind)
    found = fields.get("version")
    if not isinstance(found, int) or found < 1:
        raise SuanshuError("storage.damaged", kind=kind, fault="version")
    if found > version:
        raise SuanshuError("storage.newer", kind=kind, found=found, known=version)
    try:
        return record.model_validate(fields)
    except ValidationError as error:
        raise SuanshuError("storage.damaged", kind=kind, fault=first_fault(error)) from None


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(path.name + ".partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
