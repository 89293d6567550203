import ast
import re
from string import Formatter

from solver.core.messages import LANGUAGES, catalogue
from solver.core.paths import ROOT
from solver.language.script import is_traditional

SPEAKERS = {"t", "translate", "message", "SuanshuError"}


def test_every_sentence_has_every_language_with_the_same_blanks():
    for key, texts in catalogue().items():
        assert set(texts) == set(LANGUAGES), key
        assert all(text.strip() for text in texts.values()), key
        blanks = {
            frozenset(name for _, name, _, _ in Formatter().parse(text) if name) for text in texts.values()
        }
        assert len(blanks) == 1, key


def test_simplified_sentences_are_not_in_traditional_script():
    assert [key for key, texts in catalogue().items() if is_traditional(texts["zh-Hans"])] == []


def keys_in(node):
    """The keys that an argument can be, as patterns: `f"steps.{side}"` stands for a family."""
    if isinstance(node, ast.Constant):
        yield re.escape(node.value)
    elif isinstance(node, ast.IfExp):
        yield from keys_in(node.body)
        yield from keys_in(node.orelse)
    elif isinstance(node, ast.JoinedStr):
        yield "".join(
            re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in node.values
        )


def test_every_key_in_the_source_is_translated():
    missing = [
        f"{path.name}: {pattern}"
        for path in (ROOT / "solver").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in SPEAKERS and node.args
        for pattern in keys_in(node.args[0])
        if not any(re.fullmatch(pattern, key) for key in catalogue())
    ]
    assert missing == []
