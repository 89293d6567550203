"""Bytes to text, for the encodings that Chinese Windows and Office write."""

from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.script import has_chinese

# Among all encodings, short Big5 text passes for Japanese or Korean.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs")
# A file may have any number of lines, as long as they are long enough to hold problems.
_MOST_LINES, _SHORTEST_LINE = 100_000, 5
_LINE_END = regex(r"\r+\n?")


def encoding_of(name: str, content: bytes) -> str:
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    if found["encoding"] is None:
        raise SuanshuError("files.encoding", name=name)
    return found["encoding"]


def decode(name: str, content: bytes) -> str:
    """The text, with `\\n` line ends and UNREADABLE in place of damaged bytes."""
    text = content.decode(encoding_of(name, content), "replace")
    if not has_chinese(text) and "???" in text:
        raise SuanshuError("files.characters_lost", name=name)
    if max(text.count("\n"), text.count("\r")) > max(_MOST_LINES, len(text) // _SHORTEST_LINE):
        raise SuanshuError("limits.too_many_lines", name=name, limit=f"{_MOST_LINES:,}")
    return _LINE_END.sub("\n", text).replace("\ufeff", "").rstrip("\x00\x1a")
