"""Tens of thousands of finished words, written in bulk. Their senses are synthetic, and they have no features.

Each is a lemma of the corpus with a few of its hits as lines, and a published division of them under its own labels.
"""

import json
from datetime import timedelta

import numpy as np
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from annotator.corpora import corpora, ledgers
from annotator.models.corpora import Sample
from annotator.models.divisions import Division
from annotator.models.studies import Line, Study
from annotator.models.teams import Assignment, Review
from annotator.models.words import Part, Word
from annotator.words import facts, rows
from wsd.corpus.cql import quote
from wsd.corpus.frequency_list import LONGEST_WORD
from wsd.division import edits, state
from wsd.messages import no_progress

LINES = 10
PER_DAY = 100
LABEL = "placeholder"


@transaction.atomic
def add(corpus, people, count):
    """`people` take turns as their authors."""
    project = corpus.project
    facts.refresh_all(no_progress, project.pk)
    column = corpora.index(corpus).lemmas
    frequent = [it for it in np.flatnonzero(column.counts >= LINES) if len(column.lexicon[it]) <= LONGEST_WORD]
    lemma_ids = np.resize(frequent, count).tolist()
    lemmas = [f"{column.lexicon[it]}{n // len(frequent) or ''}" for n, it in enumerate(lemma_ids)]
    rounds = np.arange(count) // len(frequent)
    places = [_some(column.positions(it), turn) for it, turn in zip(lemma_ids, rounds, strict=True)]
    studies = _new_ids(Study, count)
    divisions = _new_ids(Division, count)
    authors = np.resize([user.pk for user in people], count).tolist()
    now = timezone.now()
    days = [connection.ops.adapt_datetimefield_value(now - timedelta(n / PER_DAY)) for n in range(count)]

    study = Study(project=project, language=corpus.language, line_count=LINES, state=Study.State.READY)
    _insert(study, id=studies, lemma=lemmas, published_id=divisions)
    division = _division()
    senses = [json.dumps(division.senses).replace(LABEL, f"word {n}") for n in range(count)]
    _insert(division, id=divisions, study_id=studies, owner_id=authors, senses=senses)
    _insert(Review(), study_id=studies, published_as_of=days)
    _insert(Assignment(), study_id=studies, user_id=authors)
    hits = column.counts[lemma_ids].tolist()
    packed = [np.c_[np.arange(LINES), it].astype("<i4").tobytes() for it in places]
    queries = [f"[lemma={quote(lemma)}]" for lemma in lemmas]
    _insert(Sample(corpus=corpus, seed=1), study_id=studies, query=queries, hit_count=hits, places=packed)
    line = Line(corpus=corpus, left="They spoke of the", kwic="word", right="at length.", ref="line")
    numbers = list(range(LINES)) * count
    _insert(line, study_id=np.repeat(studies, LINES).tolist(), number=numbers, position=np.ravel(places).tolist())

    new = [rows.New(lemma, "", hit, study_id=pk) for lemma, hit, pk in zip(lemmas, hits, studies, strict=True)]
    rows.insert(project, None, corpus.language, new)
    words = Word.objects.filter(study__gte=studies[0])
    lacks = {"lacks": " definition examples ", "lack_count": 2}
    words.update(state=Word.State.PUBLISHED, changes=0, senses=2, precision=1, **lacks)
    ids = list(words.order_by("study").values_list("pk", flat=True))
    with connection.cursor() as cursor:
        sql = "UPDATE annotator_word SET finished_at = %s, author_id = %s WHERE id = %s"
        cursor.executemany(sql, list(zip(days, authors, ids, strict=True)))
    _insert(Part(project=project, is_assigned=True, is_submitted=False), word_id=ids, user_id=authors, done_at=days)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Study, Division]):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # As its autovacuum does while people finish words.
    for each in project.corpora.all():
        ledgers.catch_up(each)  # As the worker does while people finish words.


def _some(positions, turn):
    """A lemma that serves several words gives each other hits, as far as they go."""
    return positions.take(np.arange(LINES) + LINES * turn, mode="wrap")


def _division():
    current = state.Division.empty(LINES)
    for first in range(2):
        edits.split(current, range(first, LINES, 2), state.Sense(f"{LABEL} sense {first + 1}"))
    return Division(**current.pack(), version=1, done_count=LINES, sense_count=len(current.senses))


def _new_ids(model, count):
    first = model.objects.aggregate(last=Max("pk"))["last"] + 1
    return list(range(first, first + count))


def _insert(like, **columns):
    """Rows like an unsaved one, but for some columns, whose values are as the driver takes them."""
    meta = like._meta
    fields = [it for it in meta.concrete_fields if it.column not in columns and it is not meta.auto_field]
    shared = tuple(field.get_db_prep_save(field.pre_save(like, True), connection) for field in fields)
    names = [*columns, *(field.column for field in fields)]
    quoted = ", ".join(f'"{name}"' for name in names)
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {meta.db_table} ({quoted}) VALUES ({', '.join(['%s'] * len(names))})"
        cursor.executemany(sql, [own + shared for own in zip(*columns.values(), strict=True)])
