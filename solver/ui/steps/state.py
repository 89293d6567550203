"""What is on show, and where in it the user is. The page's address always says the same."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import streamlit as st

from solver.core.messages import Message
from solver.core.paper import Item
from solver.core.solution import Layout, Solution
from solver.language.script import script_for
from solver.models.attribution import Attribution
from solver.models.trace import Trace
from solver.solving.assembly import Solved
from solver.solving.inspection import attribute, finished_answer, inspect
from solver.ui.language import chosen_language, current_language
from solver.ui.models import pipeline_for
from solver.ui.steps.address import Address
from solver.ui.steps.stages import stages_of

Panel = Literal[
    "words", "wordings", "what_if", "candidates", "overview", "encoder", "similar", "working", "share"
]
_Value = TypeVar("_Value")


@dataclass
class Place:
    """`candidate` and `step` count from 0 here, and from 1 in a link."""

    address: Address
    solution: Solution | None
    """Solve's. None only for a saved trace that holds none, without its model."""
    trace: Trace | None
    """The decode on show. Without one, the steps are the lines of the solution's working."""
    gave_answer: bool = True
    """Whether the trace is the decode behind the solution."""
    readings: tuple[Solved, ...] = ()
    questions: tuple[Item, ...] = ()
    own_layout: Layout | None = None
    note: Message | None = None
    candidate: int = 0
    step: int = 0
    panel: Panel = "words"
    other_wording: str = ""
    playing: bool = False
    moved_at: float = 0.0
    _kept: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def item(self) -> Item:
        text = self.address.text
        return self.solution.question if self.solution else Item(text=text, body=text)

    @property
    def layout(self) -> Layout:
        return self.own_layout or ("taiwan" if script_for(self.item) == "zh-Hant" else "mainland")

    @property
    def last_step(self) -> int:
        if self.trace:
            return len(self.trace.candidates[self.candidate].steps) - 1
        return max(len(stages_of(self.solution, self.layout)) - 1, 0) if self.solution else 0

    @property
    def shows_answer(self) -> bool:
        """Whether the steps on show are those that gave Solve's answer."""
        return self.gave_answer and (self.trace is None or self.candidate == self.trace.chosen)

    def go(self, candidate: int | None, step: int) -> None:
        """By default, to the candidate that gives the answer."""
        if self.trace:
            wanted = self.trace.chosen if candidate is None else candidate
            self.candidate = max(0, min(wanted, len(self.trace.candidates) - 1))
        self.step = max(0, min(step, self.last_step))

    def kept(self, name: Hashable, compute: Callable[[], _Value]) -> _Value:
        """So that moving a step computes nothing twice."""
        if name not in self._kept:
            self._kept[name] = compute()
        value: _Value = self._kept[name]
        return value

    def answer_of(self, candidate: int) -> str:
        """In the question's form; empty where there is none."""
        trace = self.trace
        if self.solution and (trace is None or (self.gave_answer and candidate == trace.chosen)):
            return self.solution.written_answer
        assert trace
        return self.kept(("answer", candidate), lambda: finished_answer(trace, candidate, self.item.script))

    @property
    def has_attribution(self) -> bool:
        return ("words", self.candidate) in self._kept

    def attribution(self) -> Attribution:
        """Of the candidate on show. Raises SuanshuError without the model that decoded it."""
        trace = self.trace
        assert trace
        return self.kept(
            ("words", self.candidate), lambda: attribute(pipeline_for(trace.model), trace, self.candidate)
        )

    def parameters(self) -> dict[str, str]:
        is_chosen = self.trace is None or self.candidate == self.trace.chosen
        place = {
            "candidate": "" if is_chosen else str(self.candidate + 1),
            "step": str(self.step + 1),
            "tab": "" if self.panel == "words" else self.panel,
            "other": self.other_wording,
        }
        return self.address.parameters() | {name: value for name, value in place.items() if value}


def current_place() -> Place | None:
    place: Place | None = st.session_state.get("place")
    return place


def put_on_show(place: Place) -> Place:
    st.session_state["place"] = place
    return place


def write_address(place: Place) -> None:
    if st.query_params.to_dict() != (wanted := place.parameters() | chosen_language()):
        st.query_params.from_dict(wanted)


def go_to(address: Address, coming_from: Place | None, step: int = 0, other_wording: str = "") -> None:
    """The page solves it on its next run, and stays on the same tab.

    The address is written as that run will write it, so that Back takes one press.
    """
    panel = coming_from.panel if coming_from else "words"
    write_address(Place(address, None, None, step=step, panel=panel, other_wording=other_wording))


def place_at(address: Address) -> Place:
    """Solved as Solve does it, and decoded again only where the address asks for another decode."""
    pipeline, questions = pipeline_for(address.model), address.questions(current_language())
    item = questions[min(address.question, len(questions) - 1)]
    solution, own, readings = inspect(pipeline, item, address.quantities)
    place = Place(address, solution, own, readings=readings, questions=questions)
    if address.forced or (own and not address.reranking) or (address.by_model and not own):
        problem = own.problem if own else pipeline.read(item.body, address.quantities)
        decoder = pipeline if address.reranking else pipeline.without_reranking()
        place.trace, place.gave_answer = decoder.trace([problem], address.forced)[0], False
    place.go(None, 0)
    return place
