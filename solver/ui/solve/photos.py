"""The camera, and each item as it stands in the photo."""

import base64
from collections.abc import Callable
from io import BytesIO

import streamlit as st

from solver.classroom.key import Entry
from solver.classroom.library.papers import File
from solver.core.paper import Paper
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import Html, tag
from solver.ui.solve.state import paper_id

_AREA = "crops"
_PIXELS_AN_EM = 30


def keep_crops(paper: str, sheet: Paper) -> None:
    for item in sheet.items:
        if item.span in sheet.crops:
            library().store.put(_AREA, item.uid, sheet.crops[item.span], paper=paper)


def crop_html(entry: Entry) -> Html:
    """It stays when she mends the text, so that she can go on comparing."""
    paper = paper_id()
    crops = (library().store.get(_AREA, origin, paper=paper) for origin in entry.origins) if paper else ()
    return Html("".join(_picture(crop) for crop in crops if crop))


def _picture(jpeg: bytes) -> Html:
    from PIL import Image

    width = Image.open(BytesIO(jpeg)).width / _PIXELS_AN_EM
    source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    return tag("img", css="crop", src=source, alt=t("pictures.crop"), style=f"width: {width:.1f}em")


def show_camera(request: Callable[[list[File]], None]) -> None:
    """The browser asks for the camera only once she has switched it on."""
    turn = st.session_state.get("files_opened", 0)
    if not st.toggle(t("pictures.camera"), key=f"camera_{turn}"):
        st.session_state.pop("shots", None)
        return
    shots: list[File] = st.session_state.setdefault("shots", [])
    name = f"shot_{turn}_{len(shots)}"

    def taken() -> None:
        if shot := st.session_state[name]:
            shots.append(File(f"{t('pictures.photo')}.jpg", shot.getvalue()))

    def retake() -> None:
        del shots[-1:]

    st.camera_input(t("pictures.page", page=len(shots) + 1), key=name, on_change=taken, resolution="1080p")
    if shots:
        st.image([shot.content for shot in shots], width=64)
        with st.container(horizontal=True):
            label = t("pictures.read", count=len(shots))
            st.button(label, key="read_shots", type="primary", on_click=request, args=(shots,))
            st.button(t("pictures.retake"), key="retake", on_click=retake)
