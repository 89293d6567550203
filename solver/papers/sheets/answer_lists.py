"""Answer keys that follow the questions: where they start and end, and which question each entry answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.lexicon import BLANK
from solver.language.sentences import ASKS_AMOUNT, is_finished
from solver.papers.sheets.answers import final_answers, is_answer_line
from solver.papers.sheets.boilerplate import is_boilerplate, is_heading, is_title
from solver.papers.sheets.item_text import Placed, with_answer
from solver.papers.sheets.labels import Rank, find_labels
from solver.papers.sheets.numbering import cut_at_labels
from solver.papers.sheets.outline import Node, build_outline

_KEY_NAME = (
    either("(?:参考|标准)[答解][案答]? 答案 解答 (?i:answers?(?:.key)?)")
    + r"(?:[与及和]?(?:解析|提示|详解|评分标准)|[卷页栏])?"
)
_KEY_HEADING = regex(
    rf"(?:^[#\s\-—=*]*(?:[^\d,。?\s]{{0,20}}?|[^,。?]{{0,40}}(?=参考))|(?<=[?。\s]))[【\[(]?{_KEY_NAME}[】\])]?(?:[\s\-—=*]*$|[:\s]+|(?<=[】\]]))"
)
_FIRST_ENTRY = regex(
    r"(?:# )?(?:[一二三四五六][、.]|第[1一]题|【1】|⒈|例1|题号|\d+[-~]\d+\W*[A-D]|\d+(?:、|\.(?!\d)))"
)
_TIGHT_ENTRIES = regex(r"1\.\d\S*\s+(?:\S+\s+){0,4}2\.")
_QUESTION = regex(rf"(?:{ASKS_AMOUNT})[^。]{{0,200}}\?|{BLANK}|=$|\?$")
_RANGE = regex(r"(\d{1,3}) ?[-~—]+ ?(\d{1,3})[ :.、]*((?:[A-D√×] ?){2,})")
_FIRST_LINES = 8


class Block(NamedTuple):
    """Questions and the key that follows them."""

    lines: list[str]
    key_heading: str = ""
    key: list[str] = []


class _Asked:
    """The wording of a block's questions so far, each line read once."""

    def __init__(self, lines: list[str], start: int) -> None:
        self._lines, self._read, self._letters = lines, start, ""

    def letters(self, stop: int) -> str:
        self._letters += "".join(map(_wording, self._lines[self._read : stop]))
        self._read = stop
        return self._letters


def split_off_keys(lines: list[str]) -> Iterator[Block]:
    start = index = end = new_question = 0
    asked = _Asked(lines, start)
    while index < len(lines):
        line = lines[index]
        heading = _KEY_HEADING.search(fold(line)) if re.search("答|nswer", line) else None
        if heading is None or (index == start and not heading.start()):
            index += 1
            continue
        before, rest = line[: heading.start()].strip(), line[heading.end() :].strip()
        opening = fold(" ".join([rest, *lines[index + 1 : index + 4]]).strip())
        is_numbered = _FIRST_ENTRY.match(opening) or _TIGHT_ENTRIES.match(opening) or is_heading(opening[:3])
        if not is_numbered and (rest or before):
            index += 1
            continue
        if index >= new_question:
            new_question = _next_new_question(lines, index + 1, asked.letters(index) + _wording(before))
            end = _end_of_key(lines, index + 1, new_question)
        end = max(end, index + 1)
        first = [*filter(None, [rest]), *lines[index + 1 : min(end, index + 1 + _FIRST_LINES)]]
        if first and (_has_entries(first) or (end == len(lines) and not rest and not _is_one_answer(first))):
            questions = [*lines[start:index], *filter(None, [before])]
            key = [*filter(None, [rest]), *lines[index + 1 : end]]
            yield Block(questions, line[heading.start() : heading.end()].strip("# "), key)
            start = index = end
            asked = _Asked(lines, start)
        else:
            index += 1
    if start < len(lines):
        yield Block(lines[start:])


def apply_key(key: list[str], placed: list[Placed]) -> tuple[list[Placed], list[str]]:
    """The questions with their included answers, and the labels of the entries that fit none."""
    entries: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for path, text in _entries(_outline(key), ()):
        entries[path].append(text)
    targets = _targets(placed)
    answered, unmatched = list(placed), []
    for path, texts in entries.items():
        # Without its section, a label that recurs is safe to match only if the key repeats it as often.
        groups = list(targets[path].values())
        if len(groups) != len(texts):
            unmatched += [" ".join(path)] * bool(path)
            continue
        for group, text in zip(groups, texts, strict=True):
            story = "".join(placed[index].question.text for index in group[:8])
            answers = final_answers(text, story, len(group))
            if path and len(group) > 1 and not any(answers):
                unmatched.append(" ".join(path))
            for index, answer in zip(group, answers, strict=True):
                answered[index] = Placed(with_answer(answered[index].question, answer), placed[index].path)
    return answered, unmatched


def _has_entries(key: list[str]) -> bool:
    return any(child.rank <= Rank.ITEM for child in _outline(key[:_FIRST_LINES]).children)


def _is_one_answer(key: list[str]) -> bool:
    """Working under the last question, or answers to its parts, rather than a key to the sheet."""
    return (len(key) < 3 and is_answer_line(key[0])) or fold(key[0]).startswith(("(1)", "①"))


def _next_new_question(lines: list[str], start: int, known: str) -> int:
    """A key ends where a new question comes, though it may repeat the old ones."""
    for index in range(start, len(lines)):
        folded = fold(lines[index])
        if not _QUESTION.search(folded) or is_answer_line(folded) or is_boilerplate(folded):
            continue
        if _wording(folded.partition("?")[0])[-14:] in known and re.search(HAN, folded):
            continue
        return index
    return len(lines)


def _end_of_key(lines: list[str], start: int, new_question: int) -> int:
    end = new_question
    while start < end < len(lines) and _leads_to_question(lines[end - 1], lines[end]):
        end -= 1
    return end


def _wording(line: str) -> str:
    """With its numbers, since a second paper may ask the same in the same words, but without its label."""
    return "".join(re.findall(rf"{HAN}|\d", re.sub(r"^\W*\d+[.、)]", "", fold(line))))


def _letters(text: str) -> str:
    return "".join(re.findall(HAN, fold(text)))


def _leads_to_question(line: str, following: str) -> bool:
    labels = find_labels(line)
    words = line[labels[0].end :] if labels and not labels[0].start else line
    if is_heading(words) or is_title(words) or is_boilerplate(line):
        return True
    starts_item = any(not label.start and label.rank <= Rank.ITEM for label in find_labels(following))
    is_story = len(_letters(words)) > 8 and not re.search("[=答]", fold(words))
    return not starts_item and (is_story or (not is_finished(words) and len(_letters(words)) > 5))


def _outline(key: list[str]) -> Node:
    lines = [_RANGE.sub(_spell_range, line) for row in key for line in _spell_grid(row)]
    return build_outline(cut_at_labels(lines, is_key=True), [])


def _spell_range(match: re.Match[str]) -> str:
    """`1-3 BCA` as `1、B 2、C 3、A`."""
    letters = match[3].replace(" ", "")
    numbers = range(int(match[1]), int(match[2]) + 1)
    is_whole = len(letters) == len(numbers)
    return (
        "".join(f"{n}、{letter} " for n, letter in zip(numbers, letters, strict=True))
        if is_whole
        else match[0]
    )


def _spell_grid(line: str) -> list[str]:
    """A row of question numbers over a row of answers, as one entry a line."""
    rows = [row.split("\t") for row in line.split("\n")]
    if len(rows) == 2 and fold(rows[0][0]) == "题号":
        return [f"{number}、{answer}" for number, answer in zip(rows[0][1:], rows[1][1:], strict=False)]
    return line.split("\n")


def _entries(node: Node, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if node.label and node.label.name:
        path = (*path, node.label.name)
    if node.lines and not node.children:
        yield path, "\n".join(line for line in node.lines if isinstance(line, str))
    for child in node.children:
        yield from _entries(child, path)


def _targets(placed: list[Placed]) -> dict[tuple[str, ...], dict[Node | None, list[int]]]:
    """For each way to name a node, with its section or without, the questions under each such node."""
    targets: dict[tuple[str, ...], dict[Node | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    sizes = Counter(path for _, path in placed)
    for index, (question, path) in enumerate(placed):
        targets[()][None].append(index)
        named = [(node, node.label.name) for node in path if node.label and node.label.name]
        if question.label and sizes[path] > 1:  # the 2 of `1(2)`, which the sheet itself didn't number
            named.append((path[-1], question.label.rpartition("(")[2].rstrip(")")))
        items = [(node, name) for node, name in named if node.rank >= Rank.ITEM]
        for nodes in [named] if items == named else [named, items]:
            for depth, (node, _) in enumerate(nodes, 1):
                targets[tuple(name for _, name in nodes[:depth])][node].append(index)
    return targets
