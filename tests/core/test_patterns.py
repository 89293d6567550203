import gc
import re
from importlib import import_module

import pytest

from solver.core.paths import ROOT
from solver.core.patterns import regex


def test_a_pattern_is_compiled_only_when_used(monkeypatch):
    monkeypatch.setattr("solver.core.patterns._waiting", [])  # or a later warm-up would meet the broken one
    broken = regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")


def test_it_stands_wherever_a_compiled_pattern_does():
    pattern = regex(r"(?P<count>\d+)kg", re.IGNORECASE)
    assert pattern.search("重12KG")["count"] == "12"
    assert re.sub(pattern, "#", "重12KG") == "重#"
    assert dict(pattern.groupindex) == {"count": 1}


def test_every_pattern_in_the_source_compiles():
    for path in (ROOT / "solver").rglob("*.py"):
        if "import regex" in path.read_text(encoding="utf-8"):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    gc.unfreeze()  # A command that ran earlier may have hidden its objects from get_objects.
    deferred = type(regex(""))
    compiled = [re.compile(each.pattern, each._flags) for each in gc.get_objects() if type(each) is deferred]
    assert len(compiled) > 500
