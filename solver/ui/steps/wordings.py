"""Two wordings of a problem side by side, and the first step at which their decodes part."""

from difflib import SequenceMatcher

import streamlit as st

from solver.classroom.key import Entry
from solver.core.messages import SuanshuError
from solver.models.attribution import parting_step
from solver.ui.clicks import pressed
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, show, show_error, tag
from solver.ui.solve.worked import answer_html
from solver.ui.steps.address import Address
from solver.ui.steps.narration import narrate
from solver.ui.steps.state import Place, go_to, place_at, write_address
from solver.ui.steps.words import deciding_text, summary


def show_wordings(place: Place, view: DecodeView) -> None:
    own, key = place.item.body, f"other_wording_{hash((place.address, place.other_wording))}"

    def compare() -> None:
        place.other_wording = st.session_state[key].strip()
        write_address(place)

    with st.form("wordings_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_area(t("wordings.other"), place.other_wording or own, key=key, height="content")
        st.form_submit_button(t("wordings.compare"), key="compare", on_click=compare)
    if not place.other_wording:
        return
    try:
        other = place.kept(("wording", place.other_wording), lambda: place_at(_reworded(place)))
    except SuanshuError as error:
        show_error(error)
        return
    step = parting_step(view.trace, other.trace, place.candidate) if other.trace else None
    if other.trace is None:
        show(t("wordings.not_decoded"), css="caption")
    else:
        show(t("wordings.same") if step is None else t("wordings.part", step=step + 1), css="caption")
    left, right = st.columns(2, border=True)
    with left:
        _side(place, other.item.body, step)
    with right:
        _side(other, own, step)
        if pressed(t("steps.open_what_if"), key="open_wording", icon=":material/account_tree:"):
            go_to(other.address, place, step or 0, own)
            st.session_state["wants_step_in_view"] = True
            st.rerun()


def _reworded(place: Place) -> Address:
    """Under the same heading, and with the same options."""
    text, address, item = place.other_wording, place.address, place.item
    reworded = Address(text=text, model=address.model)
    if address.item or item.body != address.text:
        changes = {"text": text, "body": text, "stem": "", "included_answer": None}
        reworded = Address.of_item(item.model_copy(update=changes), address.model)
    return reworded.changed(reranking=address.reranking, by_model=address.by_model and not place.gave_answer)


def _side(place: Place, against: str, step: int | None) -> None:
    parts = [_with_changes_marked(place.item.body, against)]
    if place.solution and place.shows_answer:
        parts.append(answer_html(Entry(computed=place.solution)))
    if place.trace is None:
        show(parts, css="summary")
        return
    view = DecodeView(place.trace, place.candidate, place.answer_of(place.candidate))
    lines = (
        tag("li", view.step_equation(time), " ◀" * (time == step), css="parting" * (time == step))
        for time in range(len(view.steps))
    )
    parts.append(tag("ol", lines))
    if step is not None:
        parts += [tag("p", narrate(view, step)), *_deciding(place, view, step)]
    show(parts, css="summary")
    st.graphviz_chart(view.tree(), alt=t("steps.tree"))


def _deciding(place: Place, view: DecodeView, step: int) -> list[Html]:
    try:
        attribution = place.attribution()
    except SuanshuError:
        return []
    effects = attribution.steps[step].whole
    return [deciding_text(view, attribution, effects), tag("small", summary(attribution, effects))]


def _with_changes_marked(text: str, against: str) -> Html:
    edits = SequenceMatcher(None, against, text, autojunk=False).get_opcodes()
    parts = (
        text[start:end] if kind == "equal" else tag("mark", text[start:end])
        for kind, _, _, start, end in edits
        if start < end
    )
    return tag("p", parts, css="question")
