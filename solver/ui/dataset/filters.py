"""The search box and the filters."""

from collections import Counter

import streamlit as st

from solver.core.printer import SCHOOL_SIGNS
from solver.research.browsing.columns import NO_CONSTANT
from solver.research.browsing.index import Index
from solver.research.browsing.query import SEARCHES, Query
from solver.research.browsing.summary import tally, tally_members
from solver.research.data.figures import NUMBER_KINDS
from solver.research.data.rows import SPLITS
from solver.ui.dataset.address import FILTERS, bind, change, listed, switch
from solver.ui.language import t


def show_filters(index: Index, query: Query) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        key, on_change = bind("q", query.search)
        st.text_input(
            t("dataset.search"),
            key=key,
            on_change=on_change,
            type="search",
            placeholder=t(f"dataset.hint_{query.by}"),
            label_visibility="collapsed",
        )
        switch("by", t("dataset.search_by"), {by: t(f"dataset.by_{by}") for by in SEARCHES})
    choices = {name: labels for name, labels in _choices(index).items() if labels or listed(name)}
    with st.container(horizontal=True, key="dataset_filters"):
        for name, labels in choices.items():
            # A link may name a value that this set lacks. It stays on show, so that it can be taken off.
            labels |= {value: value for value in listed(name) if value not in labels}
            key, on_change = bind(name, list(listed(name)))
            st.multiselect(
                t(f"dataset.filter_{name}"),
                labels,
                format_func=labels.__getitem__,
                key=key,
                on_change=on_change,
                placeholder=t("dataset.all"),
                select_all=False,
                help=t("dataset.needs_all") if name in ("operator", "constant", "kind", "word") else None,
            )


def clear_filters() -> None:
    change(**dict.fromkeys(("q", "by", *FILTERS), ""))


def _choices(index: Index) -> dict[str, dict[str, str]]:
    """Each filter's values that the set has, with their labels."""
    splits = tally(index, "split") if index.source.is_divided else Counter()
    operators, kinds = tally_members(index, "operators"), tally_members(index, "kinds")
    constant_names = {NO_CONSTANT: t("dataset.no_constant")}

    def counts(column: str) -> dict[str, str]:
        return {str(value): str(value) for value in sorted(tally(index, column))}

    return {
        "split": {split: t(f"dataset.split_{split}") for split in SPLITS if split in splits},
        "grade": counts("grade"),
        "operations": counts("operator_count"),
        "operator": {operator: sign for operator, sign in SCHOOL_SIGNS.items() if operator in operators},
        "constant": {
            constant: constant_names.get(constant, constant)
            for constant, _ in tally_members(index, "constants").most_common()
        },
        "kind": {kind: t(f"dataset.kind_{kind}") for kind in NUMBER_KINDS if kind in kinds},
        # The charts' bars set these, which are too many to list.
        "template": {},
        "word": {},
    }
