"""Regular expressions that are compiled when first used.

There are hundreds, and compiling them all at import would take longer than solving a sheet.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # So that `re.search(pattern, text)` takes it for a compiled one.
        return re.Pattern

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        # Kept on the instance, so that later calls go straight to the compiled pattern.
        found = vars(self)[name] = getattr(self.compiled, name)
        return found


_waiting: list[_Deferred] = []


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use in place of `re.compile` for a pattern that is made at import."""
    _waiting.append(deferred := _Deferred(pattern, flags))
    return cast(re.Pattern[str], deferred)


def compile_waiting() -> Iterator[None]:
    """For a program with time to spare: compiles those made so far, and yields after each."""
    while _waiting:
        _waiting.pop().compiled  # noqa: B018
        yield
