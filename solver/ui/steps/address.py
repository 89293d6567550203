"""An item, its decode and a place in it, as a link's parameters."""

import json
from collections.abc import Mapping
from typing import Self

from pydantic import TypeAdapter

from solver.classroom.files import open_text
from solver.core.limits import LONGEST_PROBLEM
from solver.core.messages import Language, SuanshuError
from solver.core.paper import Item
from solver.core.problem import Quantity
from solver.core.records import Record
from solver.language.reader import read_problem
from solver.language.script import in_script, script_of
from solver.models.trace import Choice, Trace

_QUANTITIES = TypeAdapter(tuple[Quantity, ...])
_CHOICE_PARTS = ("operator", "front", "back")
_NOT_READ = {"uid", "id", "marks", "span", "blanks", "figures"}
_MOST_QUESTIONS = 200


class Address(Record):
    """All that it takes to solve and decode the same again."""

    text: str
    model: str
    question: int = 0
    """Which of the text's questions, from 0."""
    item: Item | None = None
    """For an item of a paper, with its heading, grade and options. `text` is then its body."""
    by_model: bool = False
    """The model decodes the text as it stands, whether or not Solve would ask it to."""
    forced: tuple[Choice, ...] = ()
    reranking: bool = True
    quantities: tuple[Quantity, ...] | None = None
    """Only where a teacher changed what the reader found."""

    @classmethod
    def of(cls, trace: Trace) -> Self:
        problem = trace.problem
        as_read = read_problem(problem.text).quantities == problem.quantities
        quantities = None if as_read else problem.quantities
        return cls(
            text=problem.text, model=trace.model, by_model=True, forced=trace.forced, quantities=quantities
        )

    @classmethod
    def of_item(cls, item: Item, model: str, quantities: tuple[Quantity, ...] | None = None) -> Self:
        bare = Item.model_validate(item.model_dump(exclude=_NOT_READ))
        return cls(text=item.body, model=model, item=bare, quantities=quantities)

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, str], default_model: str) -> Self:
        try:
            steps = filter(None, parameters.get("force", "").split(";"))
            parts = [zip(_CHOICE_PARTS, step.split(","), strict=True) for step in steps]
            text, numbers, item = parameters["text"], parameters.get("numbers"), parameters.get("item")
            return cls(
                text=text,
                model=parameters.get("model", default_model),
                question=max(int(parameters.get("question", "1")) - 1, 0),
                item=Item.model_validate({"text": text} | json.loads(item) | {"body": text})
                if item
                else None,
                by_model=parameters.get("by") == "model",
                forced=tuple(
                    Choice.model_validate({name: part or None for name, part in step}) for step in parts
                ),
                reranking=parameters.get("rerank") != "off",
                quantities=_QUANTITIES.validate_json(numbers) if numbers else None,
            )
        except (ValueError, TypeError, RecursionError):
            raise SuanshuError("steps.bad_link") from None

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def questions(self, language: Language) -> tuple[Item, ...]:
        """As Solve finds them in the text."""
        if self.item:
            return (self.item,)
        whole = (Item(text=self.text, body=self.text),)
        items = whole if len(self.text) > LONGEST_PROBLEM else open_text(self.text, _MOST_QUESTIONS).items
        # A teacher's numbers point into the text as it stands.
        if (self.by_model or self.quantities) and [item.body for item in items] != [self.text]:
            items = whole
        return in_script(items, script_of(self.text) or (None if language == "en" else language))

    def parameters(self) -> dict[str, str]:
        parameters = {"text": self.text, "model": self.model}
        if self.question:
            parameters["question"] = str(self.question + 1)
        if self.item:
            known = {"body", "text"} if self.item.text == self.text else {"body"}
            parameters["item"] = self.item.model_dump_json(exclude=known, exclude_defaults=True)
        if self.by_model:
            parameters["by"] = "model"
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
