"""The training problems most like the one on show, from those of the model's data sets that are installed."""

from typing import NamedTuple

import streamlit as st

from solver.core.messages import SuanshuError
from solver.models.shipped import find_checkpoint
from solver.research.browsing.trained_on import training_sets
from solver.research.data.datasets import is_installed
from solver.research.data.rows import Row
from solver.ui.dataset.indexes import open_index, progress
from solver.ui.dataset.row import neighbour_html
from solver.ui.language import chosen_language, t
from solver.ui.markup import show, show_error, tag
from solver.ui.models import model_names
from solver.ui.page import script
from solver.ui.sources import source_named, source_title
from solver.ui.steps.state import Place

_SHOWN = 5


class _Found(NamedTuple):
    similarity: float
    dataset: str
    row: Row


def show_similar(place: Place) -> None:
    model = place.address.model
    # Only a model on offer may name a folder.
    sets = place.kept("sets", lambda: training_sets(find_checkpoint(model)) if model in model_names() else {})
    here = tuple(filter(is_installed, sets))
    missing = [name for name in sets if name not in here]
    if not sets:
        show(t("similar.unknown", model=model), css="quiet")
    if here:
        try:
            found = place.kept(
                ("similar", here), lambda: _nearest(place.item.body, {n: sets[n] for n in here})
            )
        except SuanshuError as error:
            show_error(error)
            return
        cards = [neighbour_html(each.row, each.similarity, source_title(each.dataset)) for each in found]
        key = tag("p", t("similar.key", sets=", ".join(map(source_title, here))), css="quiet")
        show(key, cards or t("dataset.no_neighbours"))
    if missing:
        show(t("similar.missing", sets=", ".join(map(source_title, missing))), css="quiet")
        link = {"data": missing[0]} | chosen_language()
        st.page_link(
            script("dataset"), label=t("similar.install"), icon=":material/download:", query_params=link
        )


def _nearest(text: str, left_out: dict[str, frozenset[str]]) -> list[_Found]:
    found = []
    with st.container():
        for name, ids in left_out.items():
            index = open_index(source_named(name))
            with progress(t("dataset.cutting")) as on_progress:
                nearest = index.nearest(text, _SHOWN, on_progress=on_progress, without=ids)
            found += [_Found(similarity, name, index.row(position)) for position, similarity in nearest]
    return sorted(found, key=lambda each: -each.similarity)[:_SHOWN]
