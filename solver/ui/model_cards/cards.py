"""One checkpoint's card and curves. A file that is missing or damaged doesn't hide the others."""

from html import escape
from pathlib import Path

import streamlit as st
from markdown_it import MarkdownIt

from solver.core.messages import SuanshuError
from solver.models.shipped import find_checkpoint, kind_of
from solver.research.training.card_files import member_folders, read_card, read_curves
from solver.ui.language import t
from solver.ui.markup import Html, plain, plain_message, show, show_error
from solver.ui.model_cards.curves import Curve, show_curves


def card_html(markdown: str) -> Html:
    """HTML in the card stays text, an image gives way to its description, and a link to its words."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.add_render_rule("image", lambda _, tokens, at, *__: escape(tokens[at].content))
    parser.add_render_rule(
        "link_open", lambda _, tokens, at, *__: f'<span title="{escape(str(tokens[at].attrs["href"]))}">'
    )
    parser.add_render_rule("link_close", lambda *_: "</span>")
    return Html(parser.render(markdown))


def show_model(model: str) -> None:
    try:
        folder = find_checkpoint(model)
    except SuanshuError:
        show_error(SuanshuError("models.folder_gone", folder=model))
        return
    members = {t("models.member", number=member.name): member for member in member_folders(folder)}
    cards, charts = st.columns(2, gap="large")
    with cards:
        _show_card(folder)
        for name, member in members.items():
            with st.expander(plain(name)):
                _show_card(member)
    with charts:
        if curves := _readable_curves(members or {t("models.whole"): folder}):
            score = t("models.bleu") if kind_of(folder) == "writer" else t("models.accuracy")
            show_curves(curves, score, stacked=True)


def _show_card(folder: Path) -> None:
    try:
        show(card_html(read_card(folder)), css="model-card")
    except SuanshuError as error:
        _note(error)


def _readable_curves(runs: dict[str, Path]) -> list[Curve]:
    curves = []
    for name, folder in runs.items():
        try:
            curves.append(Curve(name, read_curves(folder)))
        except SuanshuError as error:
            _note(error)
    return curves


def _note(error: SuanshuError) -> None:
    st.warning(plain_message(error.message), icon=":material/draft:")
