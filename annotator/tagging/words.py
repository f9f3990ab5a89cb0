"""The words that tag: each study's standing division, its small model, and its hits in a corpus."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from filelock import FileLock, Timeout

from annotator.core import access
from annotator.core.processes import lock_path
from annotator.corpora import narrowing, proposed, senses
from annotator.divisions import cues
from annotator.models.corpora import Corpus, Sample
from annotator.models.divisions import Division
from annotator.models.studies import Study
from annotator.studies import encoder
from wsd import disk, parallel
from wsd.corpus import cql, engine, keywords, typed
from wsd.corpus.hits import Hits
from wsd.corpus.index import Index
from wsd.corpus.tagsets import part_of_speech
from wsd.division import state
from wsd.language import base_language
from wsd.lines import Line
from wsd.messages import InputError, Progress, no_progress
from wsd.tagging import corpus as passes
from wsd.tagging import model, saved
from wsd.tagging.model import Model

FEW_WORDS = 1000
"""The samples of so many words are asked for by id. For more, all the project's are read."""


@dataclass(frozen=True)
class Word:
    study: Study
    division_id: int
    labels: np.ndarray
    """Up to the last decided line."""
    aside: np.ndarray
    names: dict[int, str]
    """Of its senses; empty for a class that is another word."""
    encoder: str
    taught: np.ndarray
    patterns: int
    """See `proposed.taught`."""
    with_patterns: Division | None
    """Its division, if that has any. The others are not kept, since words are many."""

    @classmethod
    def of(cls, division: Division, encoder_name: str) -> "Word":
        current = division.load()
        names = {number: current.name(number) for number in current.senses}
        names |= dict.fromkeys(senses.other_words(current), "")
        labels = np.trim_zeros(current.labels, "b").copy()
        aside = np.flatnonzero(current.sources == state.Source.ASIDE)
        taught, patterns = proposed.taught(current)
        with_patterns = division if len(taught) > len(labels) else None
        return cls(division.study, division.pk, labels, aside, names, encoder_name, taught, patterns, with_patterns)

    @property
    def digest(self) -> int:
        """Of all that its model is made from."""
        study = self.study
        return digest(model.FORMAT, self.encoder, study.pk, study.created_at, self.taught.tobytes(), self.patterns)

    @property
    def model_path(self) -> Path:
        return passes.model_path(models_folder(), self.study.pk, self.digest)

    def all_labels(self) -> np.ndarray:
        return np.pad(self.labels, (0, self.study.line_count - len(self.labels)))

    def lines(self, numbers: np.ndarray) -> list[Line]:
        rows = self.study.texts_by_number(numbers)
        return [Line(it.left, it.kwic, it.right, spaces=it.spaces) for it in map(rows.__getitem__, numbers.tolist())]


def digest(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


def models_folder() -> Path:
    return settings.HOME / "cache" / "models"


def pass_lock(project_id: int) -> FileLock:
    """Held during a pass over any of a project's corpora, which share the words' models."""
    return FileLock(lock_path(f"tagging-{project_id}"))


def encoder_name() -> str:
    """Empty while it is off or not fetched. Models then go by the words alone."""
    return encoder.name() if encoder.is_fetched() else ""


def studies(project_id: int, language: str) -> QuerySet[Study]:
    base = base_language(language)
    in_language = Q(language=base) | Q(language__startswith=f"{base}-")
    return Study.objects.filter(in_language, project=project_id, deleted_at=None)


def begins(field: str, typed: str) -> Q:
    """Whether a lemma begins so, in whatever case. SQLite knows the cases of ASCII's letters only."""
    spellings = {typed, typed.lower(), typed.capitalize(), typed.upper()} if typed else set()
    return Q(*((f"{field}__istartswith", it) for it in sorted(spellings)), _connector=Q.OR)


def divisions(among: QuerySet[Study] | Iterable[int], user: User | None = None) -> QuerySet[Division]:
    """Those that an export takes and that have decided lines. A user gets only the ones that they may see."""
    found = access.shown_divisions(None, among).filter(done_count__gt=0)
    if user:
        found = found.filter(pk__in=access.divisions(user).filter(study__in=among).values("pk"))
    return found.select_related("study").order_by("study")


def of(among: QuerySet[Study] | Iterable[int], user: User | None = None) -> list[Word]:
    name = encoder_name()
    found = (Word.of(division, name) for division in divisions(among, user).iterator())
    return [word for word in found if len(word.labels)]


def fit_models(words: Sequence[Word], progress: Progress = no_progress) -> None:
    """Have every word's model in its file, on all cores."""
    missing = [word for word in words if not _kept(word)]
    done = 0

    def report() -> None:
        progress(done / len(missing))

    for lesson, fitted in parallel.each(passes.fit, map(_lesson, missing), report):
        _keep(fitted, lesson.path)
        done += 1
        report()


def model_of(word: Word) -> Model:
    """With its senses' names as they are now. If it has to be fitted, that is done in this process."""
    found = _kept(word)
    if not found:
        found = passes.fit(_lesson(word))
        _keep(found, word.model_path)
        with contextlib.suppress(Timeout), pass_lock(word.study.project_id).acquire(blocking=False):
            drop_earlier_models([word])
    return found.named(word.names)


def saved_models(words: Iterable[Word]) -> dict[str, Iterator[bytes]]:
    """A file for each word. Its content is made when it is read."""

    def content(word: Word) -> Iterator[bytes]:
        yield model_of(word).to_bytes()

    return {saved.file_name(word.study.lemma, word.study.pk): content(word) for word in words}


def _lesson(word: Word) -> passes.Lesson:
    labels = word.all_labels()
    numbers = model.teaching(labels)
    study = word.study
    rules = tuple(cues.rules(word.with_patterns, word.with_patterns.load())) if word.with_patterns else ()
    lines = word.lines(numbers)
    return passes.Lesson(lines, labels[numbers], study.lemma, study.language, word.encoder, rules, word.model_path)


def _kept(word: Word) -> Model | None:
    try:
        return Model.load(word.model_path)
    except (OSError, InputError):
        return None


def _keep(fitted: Model, path: Path) -> None:
    """An earlier model may still be in use by a pass over a corpus, so only `drop_earlier_models` removes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileNotFoundError):  # A pass has saved the same model, and cleared this draft away.
        fitted.save(path)


def drop_earlier_models(words: Iterable[Word]) -> None:
    """And drafts that a killed process left. For a caller who holds the `pass_lock`."""
    for word in words:
        for path in word.model_path.parent.glob("*"):
            if path != word.model_path and path.suffix != disk.DISCARDED:
                disk.remove(path)


@dataclass(frozen=True)
class Scope:
    """How a word's hits are found in one corpus."""

    lemma: str
    pos: str
    query: str
    """That of its study, if it has one that does not depend on senses."""
    is_own: bool
    """Whether the study was drawn from this very corpus."""

    def fitting_query(self, index: Index) -> tuple[str, Hits]:
        """A query that was written for another corpus gives way to the headword if it finds nothing here."""
        if self.query:
            with contextlib.suppress(cql.QueryError):
                found = engine.search(index, self.query, seconds=None)
                if found or self.is_own:
                    return self.query, keywords.narrowed(index, found, self.lemma)
        pos = self.pos if self.pos and part_of_speech(index, self.pos) else ""
        query = typed.headword_query(typed.Listed(self.lemma, pos))
        return query, engine.search(index, query, seconds=None)

    def hits(self, index: Index) -> Hits:
        return self.fitting_query(index)[1]


def scopes(corpus: Corpus, index: Index, words: Sequence[Word]) -> dict[int, Scope]:
    """By study."""
    samples = Sample.objects.filter(study__project=corpus.project_id).order_by("-pk")
    if len(words) <= FEW_WORDS:
        samples = samples.filter(study__in=[word.study.pk for word in words])
    rows = list(samples.values_list("study", "corpus", "query"))
    own = {study: query for study, drawn_from, query in rows if drawn_from == corpus.pk}
    queries = {study: query for study, _drawn_from, query in rows} | own
    found = {}
    for word in words:
        study = word.study
        query = queries.get(study.pk, "")
        found[study.pk] = Scope(study.lemma, study.pos, "" if _asks_senses(query, index) else query, study.pk in own)
    return found


def _asks_senses(query: str, index: Index) -> bool:
    return bool(query) and bool(narrowing.sense_values(cql.parse(query), index))
