"""The widget that picks the data: the sample, a public set or the user's upload."""

import secrets

import streamlit as st

from solver.classroom.library import library_path
from solver.core.messages import SuanshuError
from solver.core.paths import data_folder
from solver.research.data.catalogue import DATASETS, SAMPLE
from solver.research.data.datasets import Source, is_installed, open_source, own_source
from solver.ui.address import ON_EVERY_PAGE, forget_place, keep_place
from solver.ui.kept_files import KeptFiles
from solver.ui.language import current_language, t
from solver.ui.library import library
from solver.ui.markup import plain, show, show_error, tag

UPLOAD = "upload"
_NAMES = (SAMPLE, *DATASETS, UPLOAD)
_REMARKS_SHOWN = 500


def _leave_the_rows() -> None:
    """A search, a filter or a case belongs to the rows that it was chosen among."""
    kept = (*ON_EVERY_PAGE, "data", "model", "view", "against")
    st.query_params.from_dict({name: st.query_params[name] for name in kept if name in st.query_params})


_UPLOADS = KeptFiles(UPLOAD, _leave_the_rows)


def pick_source(page: str) -> Source | None:
    """None until the chosen data is there. The choice is `data=NAME` in the address and outlives the page."""
    # The place that she left on this page holds only while she hasn't chosen other data on another.
    if st.session_state.get("source_of_" + page) != _in_use():
        forget_place(page)
    keep_place(page)
    source = _pick()
    st.session_state["source_of_" + page] = _in_use()
    keep_place(page)
    return source


def _in_use() -> tuple[str | None, str]:
    return st.session_state.get("source_name"), st.session_state.get("source_upload", ("", None))[0]


def _pick() -> Source | None:
    name = _chosen_name()
    choosing, about = st.columns([1, 3], vertical_alignment="bottom")
    st.session_state["source_choice"] = name
    labels = {each: _label(each) for each in _NAMES}
    choosing.selectbox(
        t("sources.data"), _NAMES, format_func=labels.__getitem__, key="source_choice", on_change=_choose
    )
    with about:
        show(tag("small", t(f"sources.about_{name}"), " ", t(f"sources.credit_{name}"), css="quiet"))
    with st.container():
        if name == UPLOAD:
            return _uploaded()
        if not is_installed(name):
            _offer_download(name)
            return None
    return source_named(name)


def source_title(name: str) -> str:
    return t(f"sources.title_{name}")


def source_named(name: str) -> Source:
    """The sample or an installed set. The library keeps the public ones, and checks a file once."""
    return _sample() if name == SAMPLE else open_source(name)


@st.cache_resource(show_spinner=False)
def _sample() -> Source:
    return open_source(SAMPLE)


def _label(name: str) -> str:
    is_here = name == UPLOAD or is_installed(name)
    return source_title(name) if is_here else t("sources.to_download", title=source_title(name))


def _chosen_name() -> str:
    linked = st.query_params.get("data")
    # Only these names are opened, so a link can't name a path.
    name: str = linked if linked in _NAMES else st.session_state.get("source_name", SAMPLE)
    with st.container():
        if linked not in (None, name):
            st.warning(plain(t("sources.unknown", name=linked, shown=source_title(name))))
    st.session_state["source_name"] = name
    if linked != name:
        st.query_params["data"] = name
    return name


def _choose() -> None:
    _leave_the_rows()
    st.query_params["data"] = st.session_state["source_choice"]


def _offer_download(name: str) -> None:
    files = DATASETS[name]
    megabytes = f"{sum(file.size for file in files) / 1e6:.1f}"
    with st.container(border=True):
        show(tag("b", t("sources.not_installed", title=source_title(name))))
        show(t("sources.origin", size=megabytes, folder=data_folder() / name), css="quiet")
        show(tag("div", tag("small", file.url)) for file in files)
        if st.button(
            t("sources.download"), key="source_download", type="primary", icon=":material/download:"
        ):
            _download(name)
        show(t("sources.from_folder", files=", ".join(file.name for file in files)), css="quiet")
        st.code(f"suanshu data get {name} --from DIR", language=None, width="content")


def _download(name: str) -> None:
    from solver.research.data.download import install  # brings pooch and requests

    bar = st.empty()

    def show_progress(file: str, share: float) -> None:
        bar.progress(share, plain(t("sources.downloading", file=file)))

    try:
        install(name, on_progress=show_progress)
    except SuanshuError as error:
        bar.empty()
        show_error(error)
    else:
        st.rerun()


def _uploaded() -> Source | None:
    in_use = _in_use()[1]
    if UPLOAD not in st.query_params and in_use in library().store.names(UPLOAD):
        st.query_params[UPLOAD] = in_use
    file_name = _UPLOADS.pick(t("sources.file"), "source_file", _read_upload)
    # The browser refuses a large file without telling the server, so the style sheet shows this.
    show(tag("p", t("sources.too_large"), css="doubts too-large"))
    if file_name is None:
        return None
    try:
        if _in_use()[1] != file_name:
            _read_upload(file_name, _UPLOADS.content(file_name))
    except SuanshuError as error:
        show_error(error)
        return None
    source: Source = st.session_state["source_upload"][1]
    _show_remarks(file_name, source)
    return source


def _read_upload(file_name: str, content: bytes) -> None:
    with st.spinner(t("sources.reading"), show_time=True):
        st.session_state["source_upload"] = file_name, own_source(UPLOAD, file_name, content, _owner())


def _owner() -> str:
    """Empty on her own computer, where the pages share their results with `suanshu eval`."""
    path = library().database.path
    if path is None:
        return str(st.session_state.setdefault("source_owner", secrets.token_hex()))
    return "" if path == library_path() else path.name


def _show_remarks(file_name: str, source: Source) -> None:
    good = sum(row.fault is None for rows in source.splits.values() for row in rows)
    bad = sum(remark.is_fault for remark in source.remarks)
    show(t("sources.loaded", name=file_name, count=f"{good:,}"))
    if not source.remarks:
        return
    title = t("sources.bad_rows", count=f"{bad:,}") if bad else t("sources.remarks")
    with st.expander(plain(title), expanded=bool(bad), icon=":material/warning:"):
        faults_first = sorted(source.remarks, key=lambda remark: not remark.is_fault)
        lines = [remark.message.render(current_language()) for remark in faults_first[:_REMARKS_SHOWN]]
        if (more := len(source.remarks) - len(lines)) > 0:
            lines.append(t("data.more_remarks", count=f"{more:,}"))
        show(tag("div", (tag("div", line) for line in lines), style="max-height:11rem;overflow-y:auto"))
