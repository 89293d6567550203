"""One checkpoint's card and curves. A file that is missing or damaged doesn't hide the others."""

import re
from functools import cache
from html import escape
from pathlib import Path

import streamlit as st
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from solver.core.messages import Language, SuanshuError, catalogue, translate
from solver.models.shipped import find_checkpoint, kind_of
from solver.research.training.card_files import member_folders, read_card, read_curves
from solver.ui.language import current_language, t
from solver.ui.markup import Html, plain, plain_message, show, show_error
from solver.ui.model_cards.curves import Curve, show_curves

_LONGEST_PHRASE = 300


@cache
def _phrases() -> list[tuple[str, re.Pattern[str]]]:
    """Each phrase that training writes in a card, as a pattern whose groups are its details."""
    return [
        (key, re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(texts["en"]))))
        for key, texts in catalogue().items()
        if key.startswith("cards.")
    ]


def in_language(phrase: str, language: Language) -> str:
    """A card is stored in English. What its author added to it stays as it is."""
    for key, pattern in _phrases() if len(phrase) <= _LONGEST_PHRASE else ():
        if found := pattern.fullmatch(phrase):
            return translate(key, language, **found.groupdict())
    return phrase


def card_html(markdown: str, language: Language = "en") -> Html:
    """HTML in the card stays text, an image gives way to its description, and a link to its words."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])

    def translate_phrases(state: StateCore) -> None:
        for token in state.tokens:
            if token.type == "inline":
                token.content = in_language(token.content, language)

    parser.core.ruler.before("inline", "translate", translate_phrases)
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
        show(card_html(read_card(folder), current_language()), css="model-card")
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
