"""A story's questions and variants, with the teacher's ticks and edits."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self
from uuid import uuid4

from solver.classroom.editing import Solving
from solver.classroom.key import AnswerKey, Entry, Followed
from solver.classroom.practice import DEFAULT_SEED
from solver.classroom.practice.following import has_changed, in_doubt, note_of, reworked
from solver.classroom.practice.offers import Offer, Offers, is_bare_story, offer_variants
from solver.classroom.practice.papers import with_added
from solver.core.messages import Message, SuanshuError
from solver.core.records import Many, Record
from solver.core.storage import read_versioned

FORMAT = "suanshu-more-questions"
VERSION = 1

Kind = Literal["original", "question", "variant"]


class Offered(Record):
    """A question, or several that share a stem."""

    name: str
    kind: Kind
    entries: Many[Entry]
    question: str = ""
    """The end of its text that Suanshu wrote, until the teacher rewords it."""
    is_ticked: bool = False

    @property
    def is_touched(self) -> bool:
        return self.is_ticked or any(each.edited or each.correction for each in self.entries)


class Shelf(Record):
    format: str = FORMAT
    version: int = VERSION
    id: str
    text: str = ""
    draft: str | None = None
    """What was typed in the box since `text`."""
    came_from: str | None = None
    """The shelf whose place on the page this one took."""
    source: AnswerKey | None = None
    """The problem alone. None until a text has been read."""
    notice: Message | None = None
    offers: Many[Offered] = ()
    has_questions: bool = False
    """Whether the writer has been asked."""
    why_no_questions: Message | None = None
    why_no_variants: Message | None = None
    count: int = 2
    seed: int = DEFAULT_SEED
    drawn: tuple[int, int] | None = None
    """The count and seed behind the variants."""
    followed: Many[Followed] = ()
    """The original, as it was then."""
    undoes: Message | None = None

    @classmethod
    def from_json(cls, content: bytes) -> Self:
        return read_versioned(cls, content, FORMAT, VERSION)

    def of_kind(self, kind: Kind) -> list[Offered]:
        return [each for each in self.offers if each.kind == kind]

    @property
    def chosen(self) -> list[tuple[Entry, ...]]:
        return [each.entries for each in self.offers if each.is_ticked]

    @property
    def is_touched(self) -> bool:
        return self.draft is not None or any(each.is_touched for each in self.offers)

    def key_of(self, entries: Iterable[Entry]) -> AnswerKey:
        if self.source is None:
            raise SuanshuError("input.empty")
        return self.source.emptied().replacing(0, 0, *entries)

    def chosen_key(self) -> AnswerKey:
        return with_added(self.key_of(()), self.chosen)

    def ticked(self, names: Iterable[str], is_ticked: bool) -> Self:
        wanted = set(names)
        offers = (
            e.model_copy(update={"is_ticked": is_ticked}) if e.name in wanted else e for e in self.offers
        )
        return self.model_copy(update={"offers": tuple(offers)})

    def edited(self, name: str, change: Callable[[AnswerKey], AnswerKey]) -> Self:
        offers = list(self.offers)
        place = next((place for place, each in enumerate(offers) if each.name == name), None)
        if place is None:
            raise SuanshuError("explaining.item_gone")
        old = offers[place]
        entries = change(self.key_of(old.entries)).entries
        is_as_written = len(entries) == 1 and not entries[0].edited
        new = old.model_copy(update={"entries": entries, "question": old.question * is_as_written})
        offers[place : place + 1] = [new] * bool(entries)
        return self.model_copy(update={"offers": tuple(offers)})

    def with_questions(self, written: Offers) -> Self:
        parts = self.source.entries if self.source else ()
        is_a_problem = not is_bare_story(parts) and (written.found or any(p.solution.answers for p in parts))
        offers = [self._offered("original", Offer(parts))] if is_a_problem else []
        offers += [self._offered("question", offer) for offer in written.found]
        changes = {"offers": tuple(offers), "has_questions": True, "why_no_questions": written.why_none}
        return self.model_copy(update=changes)

    @property
    def needs_variants(self) -> bool:
        return self.drawn != (self.count, self.seed) or tuple(map(note_of, self._pattern)) != self.followed

    def with_variants(self, pipeline: Solving) -> Self:
        """Those that she chose or edited stay, and follow a correction of the original."""
        parts, questions = self._pattern, [Offer(each.entries) for each in self.of_kind("question")]
        varied = offer_variants(parts, questions, self.count, self.seed, pipeline)
        kept = [self._following(each, parts) for each in self.of_kind("variant") if each.is_touched]
        bodies = {each.entries[0].solution.question.body for each in kept}
        fresh = (each for each in varied.found if each.entries[0].solution.question.body not in bodies)
        others = (each for each in self.offers if each.kind != "variant")
        changes = {
            "offers": (*others, *kept, *(self._offered("variant", each) for each in fresh)),
            "why_no_variants": varied.why_none,
            "drawn": (self.count, self.seed),
            "followed": tuple(map(note_of, parts)),
        }
        return self.model_copy(update=changes)

    @property
    def _pattern(self) -> tuple[Entry, ...]:
        originals = self.of_kind("original")
        return originals[0].entries if originals else self.source.entries if self.source else ()

    def _following(self, variant: Offered, parts: Sequence[Entry]) -> Offered:
        if not len(parts) == len(self.followed) == len(variant.entries):
            return variant
        entries = (
            (reworked(part, entry) or in_doubt(entry))
            if has_changed(part, note) and note_of(part).item == note.item
            else entry
            for part, note, entry in zip(parts, self.followed, variant.entries, strict=True)
        )
        return variant.model_copy(update={"entries": tuple(entries)})

    def _offered(self, kind: Kind, offer: Offer) -> Offered:
        question = offer.written.question if offer.written else ""
        return Offered(
            name=uuid4().hex, kind=kind, entries=self.key_of(offer.entries).entries, question=question
        )
