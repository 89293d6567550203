"""A model card's Markdown as HTML that loads nothing and runs nothing."""

from html import escape

from markdown_it import MarkdownIt

from solver.ui.markup import Html


def card_html(markdown: str) -> Html:
    """HTML in the card stays text, an image gives way to its description, and a link to its words."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.add_render_rule("image", lambda _, tokens, at, *__: escape(tokens[at].content))
    parser.add_render_rule(
        "link_open", lambda _, tokens, at, *__: f'<span title="{escape(str(tokens[at].attrs["href"]))}">'
    )
    parser.add_render_rule("link_close", lambda *_: "</span>")
    return Html(parser.render(markdown))
