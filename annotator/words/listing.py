"""Finding words in the list, as one reader may see it.

What a word's division says (its senses, precision and entry) is hidden from an annotator who may not see that
division. It is hidden in the query, so that no order, filter or count gives it away.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.utils.translation import gettext_lazy as _

from annotator.core import access
from annotator.entries.drafts import LACKS
from annotator.models.projects import Project, Role, shown_name
from annotator.models.words import Part, Word
from annotator.teams import worklist
from wsd import alphabet
from wsd.collation import in_order
from wsd.formats.text import nfc

STATES = {state.value: state.label for state in Word.State if state != Word.State.TRASHED}
SORTS = {
    "turn": _("In turn"),
    "newest": _("Newest first"),
    "lemma": _("By lemma"),
    "frequency": _("Commonest first"),
    "state": _("By state"),
    "senses": _("Most senses first"),
    "precision": _("Least precise first"),
    "lacks": _("Lacking most first"),
    "assignee": _("By assignee"),
    "agreement": _("Least agreement first"),
    "need": _("Most in need of revision first"),
}
REVIEWERS_SORTS = ("agreement", "need")
_DIVISIONS_FACTS = ("senses", "precision", "lacks", "lack_count")
_RANGES = {
    "least_frequency": "frequency__gte",
    "most_frequency": "frequency__lte",
    "least_senses": "seen_senses__gte",
    "most_senses": "seen_senses__lte",
    "below_precision": "seen_precision__lt",
}


@dataclass(frozen=True)
class Row:
    word: Any
    """With `seen_senses` and the like."""
    state: str
    work: worklist.Row | None
    """None until it has a study."""
    workers: list[worklist.Worker]

    @property
    def label(self) -> Any:
        return STATES.get(self.state, self.state)

    @property
    def opens_at_review(self) -> bool:
        """Whether its next step is on that page: reading a comment, or comparing people's work."""
        if not self.work or self.work.is_at_work:
            return False
        is_flagged = self.work.has_comment or self.work.has_late_work or self.work.lacks_work
        return is_flagged or self.state in (Word.State.SUBMITTED, Word.State.REVIEWED) or len(self.workers) > 1

    @property
    def lacks(self) -> list[str] | None:
        return None if self.word.seen_lacks is None else self.word.seen_lacks.split()

    @property
    def lacking(self) -> list[Any]:
        return [LACKS.get(name, name) for name in self.lacks or ()]


class Search:
    """`wanted` is a checked `inputs.FilterSerializer`. States are as they are for its `person`, else the reader."""

    def __init__(self, user: User, project: Project, wanted: Mapping[str, Any]) -> None:
        self.user = user
        self.project = project
        self.wanted = wanted
        self.reviews = access.role(user, project.pk) >= Role.REVIEWER
        owed = self._parts(wanted.get("person") or user.pk).filter(done_at=None, is_assigned=True)
        self._owed = Q(pk__in=owed.filter(word__state=Word.State.PUBLISHED).values("word"))
        """Published, and yet open for this person."""

    def words(self) -> QuerySet[Word]:
        found = self._in_any_state()
        if self.wanted.get("letter"):
            found = found.filter(letter=self.wanted["letter"])
        state = self.wanted.get("state")
        if state == Word.State.OPEN:
            found = found.filter(Q(state=state) | self._owed)
        elif state:
            found = found.filter(state=state).exclude(self._owed)
        return found.order_by(*self._order())

    def counts(self) -> Counter[tuple[str, str]]:
        """By state and letter, whichever of those is wanted."""
        found = self._in_any_state()
        counts = Counter({(it[0], it[1]): it[2] for it in found.values_list("state", "letter").annotate(Count("pk"))})
        owed = self._filtered(Word.objects.filter(self._owed))
        for letter, count in owed.values_list("letter").annotate(Count("pk")):
            counts[Word.State.PUBLISHED, letter] -= count
            counts[Word.State.OPEN, letter] += count
        return counts

    def rows(self, ids: Sequence[int]) -> list[Row]:
        seen = self._seen(Word.objects.filter(pk__in=ids))
        words = seen.annotate(**{f"seen_{name}": F(f"seen_{name}") for name in _DIVISIONS_FACTS}).in_bulk()
        studies = [word.study_id for word in words.values() if word.study_id]
        work = {row.study.pk: row for row in worklist.rows(self.user, self.project, studies, self.wanted.get("person"))}
        promised: dict[int, list[worklist.Worker]] = {pk: [] for pk in words}
        waiting = Part.objects.filter(word__in=ids, word__study=None).order_by("user__username")
        for pk, user, name in waiting.values_list("word", "user", "user__username"):
            promised[pk].append(worklist.Worker(user, shown_name(name), assigned=True))
        found = []
        for word in (words[pk] for pk in ids if pk in words):
            row = work.get(word.study_id or 0)
            found.append(
                Row(word, row.state, row, row.workers) if row else Row(word, word.state, None, promised[word.pk])
            )
        return found

    def _in_any_state(self) -> QuerySet[Word]:
        return self._filtered(self.project.words.exclude(state=Word.State.TRASHED))

    def _filtered(self, words: QuerySet[Word]) -> QuerySet[Word]:
        wanted = self.wanted
        found: QuerySet[Any] = _with_text(self._seen(words), wanted.get("text", ""))
        found = found.filter(**{test: wanted[name] for name, test in _RANGES.items() if wanted.get(name) is not None})
        if wanted.get("person"):
            found = found.filter(pk__in=self._parts(wanted["person"]).filter(is_assigned=True).values("word"))
        elif wanted.get("person") == 0:
            found = found.filter(~Exists(Part.objects.filter(word=OuterRef("pk"), is_assigned=True)))
        if wanted.get("batch"):
            found = found.filter(batch=wanted["batch"])
        if wanted.get("late") and self.reviews:
            found = found.filter(has_late_work=True)
        lacks = wanted.get("lacks")
        if lacks == "nothing":
            return found.filter(seen_lack_count=0)
        if lacks == "anything":
            return found.filter(seen_lack_count__gt=0)
        return found.filter(seen_lacks__contains=f" {lacks} ") if lacks else found

    def _seen(self, words: QuerySet[Word]) -> QuerySet[Any]:
        """The same rule as `access.divisions`."""
        if self.reviews:
            return words.alias(**{f"seen_{name}": F(name) for name in _DIVISIONS_FACTS})
        own = self._parts(self.user.pk)
        is_seen = (
            Q(author=self.user)
            | Q(pk__in=own.filter(is_submitted=True).values("word"))
            | Q(~Q(pk__in=own.values("word")), state=Word.State.PUBLISHED)
        )
        return words.alias(**{f"seen_{name}": Case(When(is_seen, then=name)) for name in _DIVISIONS_FACTS})

    def _parts(self, user_id: int) -> QuerySet[Part]:
        return Part.objects.filter(project=self.project, user=user_id)

    def _order(self) -> list[Any]:
        sort = self.wanted.get("sort")
        if sort == "newest" or (sort in REVIEWERS_SORTS and not self.reviews):
            return [F("study").desc(nulls_last=True), "-pk"]
        if sort == "assignee":
            return [self._first_assignee().asc(nulls_last=True), "pk"]
        stages = Case(*(When(state=state, then=Value(place)) for place, state in enumerate(STATES)))
        at_work = [Word.State.OPEN, Word.State.WAITING]
        orders: dict[str, list[Any]] = {
            "lemma": ["sort_key"],
            "frequency": [F("frequency").desc(nulls_last=True)],
            "state": [stages],
            "senses": [F("seen_senses").desc(nulls_last=True)],
            "precision": [F("seen_precision").asc(nulls_last=True)],
            "lacks": [F("seen_lack_count").desc(nulls_last=True)],
            "agreement": [F("agreement").asc(nulls_last=True), F("study").desc(nulls_last=True)],
            "need": [F("need").desc(nulls_last=True)],
        }
        own = self._parts(self.user.pk).filter(done_at=None, is_assigned=True).values("word")
        in_turn = [Case(When(pk__in=own, then=0), When(state__in=at_work, then=1), default=2), "turn"]
        return [*orders.get(sort or "", in_turn), "pk"]

    def _first_assignee(self) -> Subquery:
        """Their place among the members by name. PostgreSQL takes twice as long to join each word to its names."""
        members = list(self.project.memberships.order_by("user__username").values_list("user", flat=True))
        places = (When(user=pk, then=Value(place)) for place, pk in enumerate(members))
        assigned = Part.objects.filter(word=OuterRef("pk"), is_assigned=True)
        return Subquery(assigned.values(place=Case(*places, default=Value(len(members)))).order_by("place")[:1])


def letters_in_order(project: Project, letters: set[str]) -> list[str]:
    """In the alphabet of the project's first word."""
    language = project.words.order_by("sort_key").values_list("language", flat=True).first() or "en"
    return _in_order(frozenset(letters), language)


@lru_cache(maxsize=64)
def _in_order(letters: frozenset[str], language: str) -> list[str]:
    return sorted(in_order(letters, language), key=lambda letter: letter == alphabet.OTHER)


def _with_text(words: QuerySet[Any], text: str) -> QuerySet[Any]:
    """One word finds the lemmas that hold it; a list with commas finds exactly those lemmas."""
    sought = {word.strip() for word in nfc(text).casefold().split(",")}
    if len(sought) > 1:
        return words.filter(folded__in=sought)
    word = sought.pop()
    return words.filter(folded__contains=word) if word else words
