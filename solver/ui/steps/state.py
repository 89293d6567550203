"""Which decode is on show, and where in it the user is. The page's address always says the same."""

from dataclasses import dataclass

import streamlit as st

from solver.core.messages import Message
from solver.models.trace import Trace
from solver.ui.language import chosen_language
from solver.ui.models import pipeline_for
from solver.ui.steps.address import Address


@dataclass
class Place:
    """`candidate` and `step` count from 0 here, and from 1 in a link."""

    address: Address
    trace: Trace
    candidate: int = 0
    step: int = 0
    playing: bool = False
    moved_at: float = 0.0
    note: Message | None = None

    @property
    def last_step(self) -> int:
        return len(self.trace.candidates[self.candidate].steps) - 1

    def go(self, candidate: int, step: int) -> None:
        self.candidate = max(0, min(candidate, len(self.trace.candidates) - 1))
        self.step = max(0, min(step, self.last_step))

    def parameters(self) -> dict[str, str]:
        candidate = {"candidate": str(self.candidate + 1)} if self.candidate != self.trace.chosen else {}
        return self.address.parameters() | candidate | {"step": str(self.step + 1)}


def current_place() -> Place | None:
    place: Place | None = st.session_state.get("place")
    return place


def open_trace(trace: Trace, step: int = 0, address: Address | None = None) -> Place:
    place = st.session_state["place"] = Place(address or Address.of(trace), trace)
    place.go(trace.chosen, step)
    return place


def write_address(place: Place) -> None:
    write_parameters(place.parameters())


def write_parameters(parameters: dict[str, str]) -> None:
    if st.query_params.to_dict() != (wanted := parameters | chosen_language()):
        st.query_params.from_dict(wanted)


def decode_at(address: Address) -> Trace:
    pipeline = pipeline_for(address.model)
    pipeline = pipeline if address.reranking else pipeline.without_reranking()
    return pipeline.trace([pipeline.read(address.text, address.quantities)], address.forced)[0]
