"""Regular expressions that are compiled when first used.

There are hundreds, and compiling them all at import would take longer than solving a sheet.
"""

import re
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # So that `re.search(pattern, text)` takes it for a compiled one.
        return re.Pattern

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        # Kept on the instance, so that later calls go straight to the compiled pattern.
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use in place of `re.compile` for a pattern that is made at import."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
