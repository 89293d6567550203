"""Which item each heading of a grid stands for. A heading that could mean two is refused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.classroom.marking.columns import Column, own_label
from solver.core.limits import abridged
from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN, PLAIN_FOR_FORMAL
from solver.language.quantities.numerals import numeral_value
from solver.language.script import fold, has_chinese
from solver.papers.files.class_grids import FORM_NUMBER
from solver.papers.files.spreadsheet import undo_date

Path = tuple[str, ...]
"""A label's pieces, however they were spelt: 二, 5, 1."""

_CIRCLED = {0x2460 + at: f"({at + 1})" for at in range(20)} | {0x2474 + at: f"({at + 1})" for at in range(20)}
_ASIDE = regex(r"\([0-9.]+ ?分\)|[(\[【](?:必[填答]|[单多]选题|填空题|判断题)[)\]】]|\*$")
_AROUND_A_LABEL = regex(r"第|[大小]?题目?|答案|作答|(?<=[0-9])空$|\b(?:q|no|question|item)(?![a-z])")
_PIECE = regex(rf"[0-9]+|[{ONE_TO_TEN}]+|[a-z]+|[^\W0-9a-z_{ONE_TO_TEN}]+")
_LABEL = regex(rf"[-.、()_ :#{ONE_TO_TEN}0-9]*[{ONE_TO_TEN}0-9][-.、()_ :]*")
_LEADING_LABEL = regex(
    rf"(?:[{ONE_TO_TEN}]{{1,2}}[-.、]?)?"
    rf"(?:第?[0-9]{{1,3}}(?:题[.、: ]?|[.、: ])|[0-9]{{0,3}}\([0-9]{{1,2}}\)) ?"
)
_BLANK_OF_A_FORM = regex(r"([0-9]+)、 ?\(([0-9]+)\)(.*)")
_SHORTEST_EXCERPT, _LONGEST_TITLE = 8, 6


class Place(NamedTuple):
    column: int
    blank: int = 0
    """From 1, where each of the item's blanks has a heading of its own."""


def is_label(heading: str) -> bool:
    return _LABEL.fullmatch(_AROUND_A_LABEL.sub("", _plain(heading))) is not None


def _plain(heading: str) -> str:
    text = fold((undo_date(heading, "-") or heading).translate(_CIRCLED)).translate(PLAIN_FOR_FORMAL)
    return " ".join(_ASIDE.sub("", text).split())


def _path(label: str) -> Path:
    pieces = _PIECE.findall(_AROUND_A_LABEL.sub(" ", _plain(label)))
    return tuple(piece.lstrip("0") or "0" for piece in pieces)


def _words(text: str) -> str:
    """What stays the same when a question is copied into a form."""
    plain = fold(text).replace("*", "×").translate(PLAIN_FOR_FORMAL)
    return "".join(re.findall(r"[^\W_]|[-+×÷/%<>]|(?<=[0-9])[.:](?=[0-9])|(?<=[-+×÷])\(|\)(?=[-+×÷])", plain))


class Headings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._by_name = {_plain(column.name): at for at, column in enumerate(columns)}
        self._by_path: dict[Path, list[int]] = defaultdict(list)
        self._by_figures: dict[Path, list[int]] = defaultdict(list)
        self._texts: list[set[str]] = []
        for at, column in enumerate(columns):
            item, label, section = column.entry.solution.question, _path(column.label), _path(column.section)
            title = _path(item.section or "")[len(section) :][:1]
            for path in {label, section + label, section + title + label, title + label}:
                self._by_path[path].append(at)
            if item.section and (number := numeral_value("".join(section))) is not None:
                self._by_figures[str(number), *label].append(at)
            self._texts.append(
                {_words(item.text), _words(item.text.removeprefix(item.stem)), _words(item.body)}
            )

    def candidates(self, heading: str, is_a_form: bool) -> list[Place]:
        """A form numbers its questions in its own way, so there its number counts for nothing."""
        text = _plain(heading)
        if is_a_form and (number := FORM_NUMBER.match(text)):
            text = text[number.end() :]
        found = self._by_label(text) or [Place(at) for at in self._by_text(text)]
        if (label := _LEADING_LABEL.match(text)) and len(found) != 1:
            labelled, rest = self._by_label(label[0]), text[label.end() :]
            if found:
                return [place for place in found if place in labelled] or found
            if len(rest) <= _LONGEST_TITLE and rest.isalpha():  # 3. 找零
                return labelled
        return found

    def match(self, headings: dict[int, str], is_a_form: bool) -> dict[int, Place]:
        """Words that name no item are left out, but a label that names none is refused."""
        found = {at: self.candidates(heading, is_a_form) for at, heading in headings.items()}
        found |= dict(self._blanks_of_a_form(headings))
        try:
            return self._settled(headings, found)
        except SuanshuError:
            labels = {at: _path(heading) for at, heading in headings.items() if is_label(heading)}
            if list(labels.values()) != [(str(at + 1),) for at in range(len(self._columns))]:
                raise
            return {at: Place(column) for column, at in enumerate(labels)}  # numbered straight through

    def _by_label(self, text: str) -> list[Place]:
        path = _path(text)
        if re.search("[+×÷=/]", text):
            return []
        if len(path) == 1 and path not in self._by_path and (number := numeral_value(path[0])) is not None:
            is_a_section = any(
                _path(each.section) == path and each.entry.solution.question.section for each in self._columns
            )
            path = path if is_a_section else (str(number),)  # 第三题
        found = self._by_path.get(path, []) + (self._by_figures.get(path, []) if "(" not in text[:3] else [])
        if "#" in text and text in self._by_name:
            found = [self._by_name[text]]
        if found or len(path) < 2 or not path[-1].isdecimal() or len(path[-1]) > 2:
            return [Place(at) for at in sorted(set(found))]
        wholes, blank = self._by_path.get(path[:-1], []), int(path[-1])
        return [Place(at, blank) for at in wholes if 1 < self._blanks(at) >= blank]

    def _blanks(self, at: int) -> int:
        solution = self._columns[at].entry.solution
        return max(len(solution.answers), len(solution.question.blanks))

    def _by_text(self, text: str) -> list[int]:
        readings = [text]
        while len(readings) < 3 and (label := _LEADING_LABEL.match(readings[-1])):
            readings.append(readings[-1][label.end() :])
        for words in filter(None, map(_words, readings)):
            if same := [
                at for at, texts in enumerate(self._texts) if words in texts and not words.isdecimal()
            ]:
                return same
        words = _words(readings[-1])
        pairs = ((at, sorted((words, own), key=len)) for at, texts in enumerate(self._texts) for own in texts)
        return sorted({at for at, (part, whole) in pairs if _is_an_excerpt(part, whole)})

    def _blanks_of_a_form(self, headings: dict[int, str]) -> Iterator[tuple[int, list[Place]]]:
        """问卷星 gives each blank a column, and may put the question over the first alone."""
        firsts: dict[str, list[int]] = {}
        for at, heading in headings.items():
            if found := _BLANK_OF_A_FORM.fullmatch(_plain(heading)):
                items = firsts.setdefault(found[1], self._by_text(found[3]))
                if len(items) == 1 and 1 < self._blanks(items[0]) >= int(found[2][:3]):
                    yield at, [Place(items[0], int(found[2][:3]))]

    def _settled(self, headings: dict[int, str], found: dict[int, list[Place]]) -> dict[int, Place]:
        alike: dict[tuple[Place, ...], list[int]] = defaultdict(list)
        for at, places in found.items():
            if places:
                alike[tuple(places)].append(at)
            elif is_label(headings[at]):
                raise self._unknown(headings[at])
        settled: dict[int, Place] = {}
        by_order = None
        for candidates, ats in alike.items():
            chosen = self._narrowed(candidates, len(ats), headings[ats[0]])
            if len(chosen) != len(ats):
                raise self._unclear(headings[ats[0]], candidates)
            settled |= dict(zip(ats, chosen, strict=True))
            by_order = (headings[ats[0]], candidates) if len(ats) > 1 else by_order
        settled = dict(sorted(settled.items()))
        if by_order and any(one >= other for one, other in pairwise(settled.values())):
            raise self._unclear(*by_order)
        for (first, one), (second, other) in pairwise(sorted(settled.items(), key=lambda each: each[1])):
            if one.column == other.column and one.blank in (0, other.blank):
                raise self._unclear(max(headings[first], headings[second]), [one])
        return settled

    def _narrowed(self, candidates: Sequence[Place], count: int, heading: str) -> Sequence[Place]:
        """A label that comes as often in the grid as on the paper is taken in the paper's order."""
        labelled = [each for each in candidates if own_label(self._columns[each.column].entry)]
        named = [each for each in candidates if each == Place(self._by_name.get(_plain(heading), -1))]
        return next((each for each in (candidates, named, labelled) if len(each) == count), ())

    def _names(self, ats: Sequence[int]) -> str:
        return ", ".join(self._columns[at].name for at in ats[:8]) + "…" * (len(ats) > 8)

    def _unclear(self, heading: str, candidates: Sequence[Place]) -> SuanshuError:
        names = self._names([each.column for each in candidates])
        key = "marking.ambiguous_heading" if len(candidates) > 1 else "marking.repeated_heading"
        return SuanshuError(key, heading=abridged(heading), names=names)

    def _unknown(self, heading: str) -> SuanshuError:
        path = _path(heading)
        parts = sorted({at for own, ats in self._by_path.items() if own[:-1] == path for at in ats})
        if parts:
            return SuanshuError("marking.heading_has_parts", heading=heading[:40], names=self._names(parts))
        return SuanshuError(
            "marking.unknown_heading", heading=heading[:40], names=self._names(range(len(self._columns)))
        )


def _is_an_excerpt(part: str, whole: str) -> bool:
    """Not where a number is cut: 5个苹果 is no part of 15个苹果."""
    if len(part) < _SHORTEST_EXCERPT or part not in whole or not has_chinese(part):
        return False
    before, _, after = whole.partition(part)
    return not ((before[-1:] + part[0]).isdecimal() and before) and not (
        after and (part[-1] + after[0]).isdecimal()
    )
