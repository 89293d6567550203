"""A trace as the page saves it: with Solve's answer, and the place at which it was on show."""

from contextlib import suppress

from pydantic import Field

from solver.classroom.key import is_sound_solution
from solver.core.messages import SuanshuError
from solver.core.records import Record
from solver.core.solution import Solution
from solver.core.storage import damaged
from solver.models.trace import FORMAT, Trace
from solver.ui.models import model_names, pipeline_for
from solver.ui.steps.address import Address
from solver.ui.steps.state import Place, place_at


class _OnShow(Record):
    link: dict[str, str] = Field(max_length=20)
    """The parameters that solve and decode it again."""
    candidate: int
    step: int
    solution: Solution | None
    gave_answer: bool


class SavedTrace(Trace):
    on_show: _OnShow | None = None


def save_place(place: Place) -> str:
    assert place.trace
    on_show = _OnShow(
        link=place.address.parameters(),
        candidate=place.candidate,
        step=place.step,
        solution=place.solution,
        gave_answer=place.gave_answer,
    )
    fields = {name: getattr(place.trace, name) for name in Trace.model_fields}
    return SavedTrace.model_construct(**fields, on_show=on_show).to_json()


def open_saved(content: bytes) -> Place:
    trace = SavedTrace.from_json(content)
    if trace.on_show is None:
        return _with_todays_solution(trace)
    saved = trace.on_show
    if "text" not in saved.link or (saved.solution and not is_sound_solution(saved.solution)):
        raise damaged(FORMAT, "on_show")
    place = Place(Address.from_parameters(saved.link, trace.model), saved.solution, trace, saved.gave_answer)
    place.go(saved.candidate, saved.step)
    return place


def _with_todays_solution(trace: Trace) -> Place:
    """A trace from the library or an earlier release holds no solution, and doesn't say how it was ranked."""
    place = Place(Address.of(trace), None, trace, gave_answer=False)
    if trace.model in model_names():
        with suppress(SuanshuError):
            if pipeline_for(trace.model).reranks and not trace.reranking:
                place.address = place.address.changed(reranking=False)
            today = place_at(place.address)
            place.solution = today.solution
            place.gave_answer = today.gave_answer and _choices(today.trace) == _choices(trace)
    place.go(None, 0)
    return place


def _choices(trace: Trace | None) -> list[object]:
    return [step.choice for step in trace.candidates[trace.chosen].steps] if trace else []
