"""The audit's findings, each a list of rows."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import streamlit as st

from solver.core.numbers import write_exact
from solver.research.browsing.audit import FINDINGS, Finding, Twins, disagreeing, find_twins, generator_config
from solver.research.browsing.index import Index
from solver.research.browsing.words import Mask
from solver.ui.address import one_of
from solver.ui.dataset.address import bind
from solver.ui.dataset.indexes import progress
from solver.ui.dataset.listing import Explain, show_listing
from solver.ui.language import t
from solver.ui.markup import show
from solver.ui.models import model_names


class _Found(NamedTuple):
    rows: Mask
    explain: Explain


def show_audit(index: Index, among: Mask) -> Mask:
    """Returns the rows that it lists. Twins are sought in the whole set, whatever the filters."""
    finding, choosing = one_of("finding", FINDINGS), st.container()
    found = {
        name: _Found(twins >= 0, partial(_twin, index, twins)) for name, twins in find_twins(index).items()
    }
    found["disagreeing"] = _Found(disagreeing(index), partial(_disagreement, index))
    show(t(f"dataset.rule_{finding}"), css="quiet")
    with st.container():
        if (obstacles := _obstacles(index, is_open=finding == "inexpressible")) is not None:
            rows = np.asarray(obstacles.is_valid(), dtype=bool)
            found["inexpressible"] = _Found(rows, lambda at: t(f"dataset.obstacle_{obstacles[at].as_py()}"))
    with choosing:
        _choose_finding(finding, {name: int((rows & among).sum()) for name, (rows, _) in found.items()})
    if finding not in found:
        return np.zeros_like(among)
    listed = found[finding].rows & among
    if listed.any():
        show_listing(index, listed, found[finding].explain)
    else:
        st.success(t("dataset.none_found"), icon=":material/done_all:")
    return listed


def _choose_finding(finding: Finding, counts: dict[Finding, int]) -> None:
    labels = {
        name: t(f"dataset.finding_{name}") + (f" · **{counts[name]:,}**" if name in counts else "")
        for name in FINDINGS
    }
    key, on_change = bind("finding", finding, default=FINDINGS[0])
    st.pills(
        t("dataset.view_audit"),
        FINDINGS,
        format_func=labels.__getitem__,
        required=True,
        key=key,
        on_change=on_change,
        label_visibility="collapsed",
    )


def _obstacles(index: Index, is_open: bool) -> pa.ChunkedArray | None:
    """None until they are asked for, in a set so large that finding them takes a while."""
    if index.table()["expression"].null_count == len(index):
        if is_open:
            st.info(t("dataset.no_equations"), icon=":material/info:")
        return None
    model = one_of("model", model_names())
    if is_open:
        key, on_change = bind("model", model, default=model_names()[0])
        st.selectbox(t("dataset.model"), model_names(), key=key, on_change=on_change, width=280)
    config = generator_config(model)
    if not index.has_obstacles_at_hand(config):
        asking = st.empty()
        label = t("dataset.check", count=f"{len(index):,}")
        if not (is_open and asking.button(label, key="dataset_check", type="primary")):
            return None
        asking.empty()
    with progress(t("dataset.checking")) as on_progress:
        return index.obstacles(config, on_progress)


def _twin(index: Index, twins: Twins, position: int) -> str:
    twin = index.table().slice(twins[position], 1).to_pylist()[0]
    place = t(f"dataset.split_{twin['split']}") + " " if index.source.is_divided else ""
    return f"{t('dataset.twin', row=place + twin['id'])}\n{twin['text']}"


def _disagreement(index: Index, position: int) -> str:
    row = index.row(position)
    values = [row.equation.value if row.equation else None, row.answer]
    value, answer = ("?" if each is None else write_exact(each) for each in values)
    return t("dataset.disagreement", value=value, answer=answer)
