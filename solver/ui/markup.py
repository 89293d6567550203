"""Putting text on a page so that it stays text."""

import re
from collections.abc import Callable, Iterable
from html import escape
from uuid import uuid4

import streamlit as st

from solver.core.messages import Message, SuanshuError
from solver.core.paper import PICTURE
from solver.core.paths import ASSETS
from solver.ui.language import current_language


class Html(str):
    """Markup that is safe to show. Any other string is escaped on its way into `tag`."""


def tag(name: str, *children: str | Iterable[str], css: str = "", **attributes: str) -> Html:
    attributes |= {"class": css} if css else {}
    opening = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    parts = [part for child in children for part in ([child] if isinstance(child, str) else child)]
    inner = "".join(part if isinstance(part, Html) else escape(part).replace(PICTURE, "🖼") for part in parts)
    return Html(f"<{name}{opening}>{inner}</{name}>")


def show(*children: str | Iterable[str], css: str = "") -> None:
    st.html(tag("div", *children, css=css, lang=current_language()))


def plain(text: str) -> str:
    """For the labels and alerts that Streamlit reads as Markdown."""
    # Streamlit finds :emoji: and :material/…: after undoing escapes, so an invisible joiner follows a colon.
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text).replace(":", ":\u2060")


def plain_message(said: Message) -> str:
    return plain(said.render(current_language()))


def show_error(error: SuanshuError) -> None:
    st.error(plain_message(error.message), icon=":material/error:")


def browser_script(name: str) -> Callable[..., object]:
    """The component in `assets/scripts`, to be called where it is to stand."""
    script = (ASSETS / "scripts" / f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(name, js=script, isolate_styles=False)


def scroll_to(container: str) -> None:
    """Bring the container with this key into view, where it is off the screen or in its lower half."""
    name = re.sub("[^A-Za-z0-9_]", "-", container)
    # Each script must differ from the last, or the browser wouldn't run it again.
    script = f"""<script data-once="{uuid4().hex}">setTimeout(() => {{
        const target = document.querySelector(".st-key-{name}");
        const top = target?.getBoundingClientRect().top;
        if (0 > top || top > innerHeight * 0.5) target.scrollIntoView();
    }}, 100)</script>"""
    st.html(script, unsafe_allow_javascript=True)


def percent(probability: float) -> str:
    """Rounded down, as the reasons are, and never 0% or 100% for what is merely close to them."""
    if probability > 0.99:
        return ">99%"
    return "<1%" if probability < 0.01 else f"{int(probability * 100)}%"
