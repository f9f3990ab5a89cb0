"""Each corpus's stored ledger, and the tags that a search finds through it.

What is stored is only a cache. Each reader asks which divisions it is shown, at which versions, and reads those that
the ledger lacks from the database. The worker adds them before they are many.
"""

import contextlib
import logging
import time
import zipfile
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import F, Q, QuerySet
from filelock import FileLock

from annotator import home
from annotator.core import access
from annotator.core.processes import lock_path
from annotator.corpora import corpora, proposed, senses
from annotator.corpora.ledger import KEY, NONE, NOTHING, Entry, Excerpt, Ledger
from annotator.models.corpora import Corpus, Sample
from annotator.models.divisions import PACKED, Division
from annotator.models.projects import Role
from annotator.models.studies import Study
from annotator.models.teams import Assignment
from wsd.corpus.concordance import lemma_hits
from wsd.corpus.index import Index
from wsd.corpus.proposals import Proposals
from wsd.corpus.senses import DECIDED, SenseTags
from wsd.corpus.syntax import Value
from wsd.division import state
from wsd.messages import InputError

FORMAT = 1
BATCH = 500
"""Divisions that are read at a time."""
FEW = 20
LAG = 0.004
"""A reader stores what it had to read if that is more than `FEW` divisions and this share of the ledger."""
KEEP_UP_SECONDS = 120
logger = logging.getLogger(__name__)


class Reader:
    """What someone is shown of a corpus's senses during one request: `only` one division, or one of each study."""

    def __init__(self, corpus: Corpus, user: User | None, only: Division | None = None) -> None:
        self.corpus = corpus
        self.user = user
        self.only = only

    @cached_property
    def kept(self) -> Proposals | None:
        return proposed.stored(self.corpus)

    def searchable(
        self, studies: set[int] | None = None, with_proposals: bool = False, values: Sequence[Value] | None = None
    ) -> SenseTags:
        """The tags that `sense` finds: one division's decided lines, or every study's tags over those of the files.

        A caller who knows which `studies` can matter spares asking for the others. Tags for a query's `values` serve
        for that query alone: see `Excerpt`.
        """
        index = corpora.index(self.corpus)
        parts = [self._excerpt_of(self.only)] if self.only else self.excerpts(studies, values)
        everything = senses.Said.join([part.said() for part in parts])
        found = []
        if values is None or any(value.attribute == DECIDED for value in values):
            found.append(everything.decided if self.only else everything.standing(index))
        if with_proposals:
            found.append(everything.admitted(index, SenseTags.join([part.proposals(part.rows()) for part in parts])))
        return SenseTags.join(found)

    def excerpts(self, studies: set[int] | None = None, values: Sequence[Value] | None = None) -> list[Excerpt]:
        """Together they hold the division that the user is shown of each study, or of some."""
        parts = self._all_parts if studies is None else self._parts(studies)
        return [Excerpt(ledger, chosen, self.kept, values) for ledger, chosen in parts]

    def _excerpt_of(self, division: Division) -> Excerpt:
        sample = self.corpus.samples.filter(study=division.study_id).first()
        own = entry(corpora.index(self.corpus), self.kept, division, division.load(), sample, with_other_words=True)
        return Excerpt(Ledger.of([own]), np.ones(1, bool), self.kept)

    @cached_property
    def _all_parts(self) -> list[tuple[Ledger, np.ndarray]]:
        return self._parts(None)

    def _parts(self, studies: set[int] | None) -> list[tuple[Ledger, np.ndarray]]:
        """The stored ledger and what it lacks, each with a mask of the entries that are shown."""
        keys = _shown(self.corpus, self.user, self.kept, studies)
        ledger = _stored(self.corpus)
        if len(_lacking(ledger, keys)) > FEW + LAG * len(ledger):
            ledger = _add(self.corpus, self.kept, keys)
        places = ledger.places_of(keys)
        chosen = np.zeros(len(ledger), bool)
        chosen[places[places != NONE]] = True
        return [(ledger, chosen), *_read(self.corpus, self.kept, keys["division"][places == NONE].tolist())]


def catch_up(corpus: Corpus) -> None:
    """Store all that anyone may be shown, well before a reader would have to, and forget any that were erased."""
    kept = proposed.stored(corpus)
    studies = Study.objects.filter(project=corpus.project_id, deleted_at=None)
    begun = Division.objects.filter(study__in=studies, version__gt=0)
    hides_the_published = Q(kind=Division.Kind.OWN, submitted_at=None) & ~Q(study__published=F("pk"))
    keys = _keys(studies.exclude(published=None), begun.filter(Q(study__published=None) | hides_the_published), kept)
    ledger = _stored(corpus)
    if len(_lacking(ledger, keys)) > (FEW + LAG * len(ledger)) / 4 or not _living(corpus, ledger).all():
        _add(corpus, kept, keys)


def forget(corpus: Corpus, study_id: int) -> None:
    """For a study that has got a sample of the corpus, which no entry's key shows until lines are drawn."""
    with _lock(corpus):
        before = _stored(corpus)
        staying = before.entries["study"] != study_id
        if not staying.all():
            Ledger.join([(before, staying)]).save(_path(corpus))


def keep_up() -> None:
    """A thread of the worker."""
    while True:
        try:
            for corpus in Corpus.objects.all() if home.is_in_place(settings.HOME) else ():
                with contextlib.suppress(InputError):  # Whoever opens a damaged corpus is told.
                    catch_up(corpus)
        except Exception as error:
            logger.error("Listing the senses of corpora failed: %s", error)
        connection.close()
        time.sleep(KEEP_UP_SECONDS)


def entry(
    index: Index,
    kept: Proposals | None,
    division: Division,
    current: state.Division,
    sample: Sample | None,
    with_other_words: bool = False,
) -> Entry:
    word = kept.word(division.study_id) if kept else None
    key = (division.pk, division.version, len(current), division.study_id, 0 if word is None else int(word["model"]))
    if word is None and not sample:
        return Entry.unused(key)
    said = senses.said(index, division, current, sample, with_other_words)
    numbers = sorted(current.senses)
    others = np.searchsorted(numbers, senses.other_words(current))
    if word is None and sample:
        drawn = sample.lines(len(current))[1]
        return Entry(key, said, others, NOTHING, drawn, _undrawn(index, division.study, sample, drawn))
    is_current = proposed.is_current(kept, division.study_id, current)
    heirs = np.searchsorted(numbers, current.inherited(np.arange(current.last_number + 1))) if is_current else NOTHING
    return Entry(key, said, others, heirs, NOTHING, 0)


def _undrawn(index: Index, study: Study, sample: Sample, drawn: np.ndarray) -> int:
    count = sample.hit_count - len(drawn)
    if count > 0 and index.senses:
        outside = np.setdiff1d(lemma_hits(index, study.lemma).starts, drawn)
        count -= int(np.count_nonzero(np.array(index.senses.at(outside), object) != ""))
    return max(count, 0)


def _shown(corpus: Corpus, user: User | None, kept: Proposals | None, studies: set[int] | None) -> np.ndarray:
    """The keys of `access.shown_divisions`. That is slow for a whole dictionary, so it is asked of open words only."""
    among = Study.objects.filter(project=corpus.project_id, deleted_at=None)
    if studies is not None and len(studies) <= senses.MOST_STUDIES:
        among = among.filter(pk__in=studies)
    is_open = Q(published=None)
    if user and access.role(user, corpus.project_id) < Role.REVIEWER:
        is_open |= Q(pk__in=_perhaps_hidden(among, user))
    return _keys(among.exclude(is_open), access.shown_divisions(user, among.filter(is_open)), kept)


def _keys(published: QuerySet[Study], others: QuerySet[Division], kept: Proposals | None) -> np.ndarray:
    """Those of some studies' published divisions, and of some other divisions."""
    rows = chain(
        published.values_list("published", "published__version", "line_count", "pk"),
        others.values_list("pk", "version", "study__line_count", "study"),
    )
    columns = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 4).T
    keys = np.zeros(columns.shape[1], KEY)
    keys["division"], keys["version"], keys["lines"], keys["study"] = columns
    if kept:
        keys["model"] = np.append(kept.words["model"], np.uint64(0))[kept.places_of(keys["study"])]
    return keys


def _perhaps_hidden(among: QuerySet[Study], user: User) -> list[int]:
    """The studies whose published division may be hidden from a member: those that they have yet to submit."""
    own = Division.objects.filter(owner=user, kind=Division.Kind.OWN)
    assigned = Assignment.objects.filter(user=user).values_list("study", flat=True)
    begun = own.filter(version__gt=0).values_list("study", flat=True)
    seen = own.filter(Q(submitted_at__isnull=False) | Q(study__published=F("pk"))).values_list("study", flat=True)
    theirs = assigned.union(begun).difference(seen)
    return list(among.filter(pk__in=theirs, published__isnull=False).values_list("pk", flat=True))


def _read(corpus: Corpus, kept: Proposals | None, ids: Collection[int]) -> Iterator[tuple[Ledger, np.ndarray]]:
    waiting = sorted(ids)
    for first in range(0, len(waiting), BATCH):
        found = Division.objects.filter(pk__in=waiting[first : first + BATCH]).select_related("study")
        divisions = list(found.only(*PACKED, "version", "source", "study__lemma", "study__line_count"))
        drawn = corpus.samples.filter(study__in=[division.study_id for division in divisions]).defer("query")
        samples = {sample.study_id: sample for sample in drawn}
        index = corpora.index(corpus)
        ledger = Ledger.of([entry(index, kept, it, it.load(), samples.get(it.study_id)) for it in divisions])
        yield ledger, np.ones(len(ledger), bool)


def _lacking(ledger: Ledger, keys: np.ndarray) -> np.ndarray:
    return keys["division"][ledger.places_of(keys) == NONE]


def _living(corpus: Corpus, ledger: Ledger) -> np.ndarray:
    """A mask of the entries whose study has not been erased."""
    studies = Study.objects.filter(project=corpus.project_id).values_list("pk", flat=True)
    return np.isin(ledger.entries["study"], list(studies) if len(ledger) else [])


def _add(corpus: Corpus, kept: Proposals | None, keys: np.ndarray) -> Ledger:
    with _lock(corpus):
        before = _stored(corpus)
        lacking = _lacking(before, keys)
        staying = _living(corpus, before) & ~np.isin(before.entries["division"], lacking)
        if staying.all() and not len(lacking):
            return before
        ledger = Ledger.join([(before, staying), *_read(corpus, kept, lacking.tolist())])
        with contextlib.suppress(OSError):  # A search works on a full disk too.
            ledger.save(_path(corpus))
    return ledger


def _lock(corpus: Corpus) -> FileLock:
    return FileLock(lock_path(f"ledger-{corpus.pk}"))


def _path(corpus: Corpus) -> Path:
    return settings.HOME / "cache" / corpus.folder / f"ledger-{FORMAT}.npz"


def _stored(corpus: Corpus) -> Ledger:
    """One that is missing or damaged counts as empty."""
    try:
        about = _path(corpus).stat()
        return _opened(_path(corpus), about.st_mtime_ns, about.st_size)
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return Ledger.of([])


@lru_cache(maxsize=4)
def _opened(path: Path, *stamp: int) -> Ledger:
    return Ledger.load(path)
