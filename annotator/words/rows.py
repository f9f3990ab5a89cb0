"""Making the rows of the list of words: for headwords that wait, and for studies that were made elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import F

from annotator.core import batches
from annotator.models.projects import Project
from annotator.models.studies import Study
from annotator.models.teams import Assignment
from annotator.models.words import Batch, Part, Word
from wsd import alphabet
from wsd.collation import sort_keys
from wsd.formats.dictionary.entries import part_of_speech
from wsd.language import base_language

AT_ONCE = 5000
"""So many rows are written in one transaction, which holds up an answer for some hundredths of a second."""


class New(NamedTuple):
    lemma: str
    pos: str
    frequency: int | None = None
    query: str = ""
    study_id: int | None = None


def word_class(pos: str) -> str:
    """The same for `NOUN`, `noun` and `n`."""
    return part_of_speech(pos) or pos.casefold()


def insert(project: Project, batch: Batch | None, language: str, words: Sequence[New]) -> None:
    """The ORM would take ten times as long over 200,000."""
    lemmas = [word.lemma for word in words]
    filed = zip(words, sort_keys(lemmas, language), alphabet.letters(lemmas, language), strict=True)
    state = Word.State.WAITING if batch else Word.State.OPEN
    shared = (project.pk, batch and batch.pk, language, state.value)
    rows: list[tuple[Any, ...]] = [
        (*shared, *word, word.lemma.casefold(), key, letter, int(bool(word.study_id))) for word, key, letter in filed
    ]
    columns = ("project_id", "batch_id", "language", "state", *New._fields, "folded", "sort_key", "letter", "changes")
    sql = f"INSERT INTO annotator_word ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    for start in range(0, len(rows), AT_ONCE):
        if start:
            batches.let_others_write()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(sql, rows[start : start + AT_ONCE])


def attach(word_id: int, study: Study) -> bool:
    """Give a word its study, with those to whom it is assigned, unless it has one or is gone."""
    with transaction.atomic():
        alone = Word.objects.filter(pk=word_id, study=None)
        if not alone.update(study=study, state=Word.State.OPEN, changes=F("changes") + 1):
            return False
        people = Part.objects.filter(word=word_id).values_list("user", flat=True)
        Assignment.objects.bulk_create([Assignment(study=study, user_id=pk) for pk in people], ignore_conflicts=True)
    return True


def adopt_studies(project: Project) -> None:
    """List the studies that were uploaded or drawn by hand. One takes the place of its headword, if that waits."""
    if Study.objects.count() == Word.objects.filter(study__gt=0).count():
        return
    unlisted = list(project.studies.filter(word=None, line_count__gt=0).order_by("pk"))
    waiting = _waiting(project, unlisted)
    by_language: dict[str, list[New]] = defaultdict(list)
    for study in unlisted:
        headword = waiting.pop(_key(study.lemma, study.pos, study.language), None)
        if study.deleted_at or not headword or not attach(headword, study):
            by_language[study.language].append(New(study.lemma, study.pos, study_id=study.pk))
    for language, words in by_language.items():
        insert(project, None, language, words)


def drop_twins_of_restored(project: Project, changed: Sequence[Word]) -> None:
    """A study back from the trash takes the place of its headword, if that was added again and still waits."""
    trashed = [word.study_id for word in changed if word.study_id and word.state == Word.State.TRASHED]
    restored = list(project.studies.filter(pk__in=trashed, deleted_at=None))
    keys = {_key(study.lemma, study.pos, study.language) for study in restored}
    twins = [pk for key, pk in _waiting(project, restored).items() if key in keys]
    if twins:
        Word.objects.filter(pk__in=twins, study=None).delete()


def _waiting(project: Project, like: Sequence[Study]) -> dict[tuple[str, str, str], int]:
    """The ids of words without a study, by lemma, word class and language."""
    found = {}
    for language in {study.language for study in like}:
        keys = sort_keys([study.lemma for study in like if study.language == language], language)
        for start in range(0, len(keys), AT_ONCE):
            words = project.words.filter(sort_key__in=keys[start : start + AT_ONCE], study=None)
            for pk, lemma, pos, code in words.values_list("pk", "lemma", "pos", "language"):
                found[_key(lemma, pos, code)] = pk
    return found


def _key(lemma: str, pos: str, language: str) -> tuple[str, str, str]:
    return lemma, word_class(pos), base_language(language)
