"""The base of every value that is checked once, never changed, and can be stored as JSON."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

_Item = TypeVar("_Item")
Many = Annotated[tuple[_Item, ...], Field(fail_fast=True)]
"""For a record that comes from a file: a list of a million bad items is one fault, and not a million."""

_MOST_FAULTS_LISTED = 1_000


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


def first_fault(error: ValidationError) -> str:
    """One line that says which field is wrong, and how."""
    if error.error_count() > _MOST_FAULTS_LISTED:
        return f"{error.error_count():,} fields are wrong"
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"{place}: {fault['msg']}" if place else fault["msg"]
