"""The base of every value that is checked once, never changed, and can be stored as JSON."""

from pydantic import BaseModel, ConfigDict, ValidationError


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


def first_fault(error: ValidationError) -> str:
    """One line that says which field is wrong, and how."""
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"{place}: {fault['msg']}" if place else fault["msg"]
