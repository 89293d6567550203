"""A decode and a place in it, as a link's parameters."""

from collections.abc import Mapping
from typing import Self

from pydantic import TypeAdapter

from solver.core.messages import SuanshuError
from solver.core.problem import Quantity
from solver.core.records import Record
from solver.language.reader import read_problem
from solver.models.trace import Choice, Trace

_QUANTITIES = TypeAdapter(tuple[Quantity, ...])
_CHOICE_PARTS = ("operator", "front", "back")


class Address(Record):
    """All that it takes to decode the same again."""

    text: str
    model: str
    forced: tuple[Choice, ...] = ()
    reranking: bool = True
    quantities: tuple[Quantity, ...] | None = None
    """Only where a teacher changed what the reader found."""

    @classmethod
    def of(cls, trace: Trace) -> Self:
        problem = trace.problem
        as_read = read_problem(problem.text).quantities == problem.quantities
        quantities = None if as_read else problem.quantities
        return cls(text=problem.text, model=trace.model, forced=trace.forced, quantities=quantities)

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, str], default_model: str) -> Self:
        try:
            steps = filter(None, parameters.get("force", "").split(";"))
            parts = [zip(_CHOICE_PARTS, step.split(","), strict=True) for step in steps]
            numbers = parameters.get("numbers")
            return cls(
                text=parameters["text"],
                model=parameters.get("model", default_model),
                forced=tuple(
                    Choice.model_validate({name: part or None for name, part in step}) for step in parts
                ),
                reranking=parameters.get("rerank") != "off",
                quantities=_QUANTITIES.validate_json(numbers) if numbers else None,
            )
        except ValueError:
            raise SuanshuError("steps.bad_link") from None

    def parameters(self) -> dict[str, str]:
        parameters = {"text": self.text, "model": self.model}
        if self.forced:
            parameters["force"] = ";".join(
                ",".join(
                    "" if part is None else str(part) for part in (choice.operator, choice.front, choice.back)
                )
                for choice in self.forced
            )
        if not self.reranking:
            parameters["rerank"] = "off"
        if self.quantities is not None:
            parameters["numbers"] = _QUANTITIES.dump_json(self.quantities, exclude_defaults=True).decode()
        return parameters
