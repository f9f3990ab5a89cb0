"""Studies and their lines."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotator.models import direct
from annotator.models.corpora import Corpus
from annotator.models.projects import Project
from wsd import lines
from wsd.division.picked import Picked


class LineText(NamedTuple):
    number: int
    ref: str
    left: str
    kwic: str
    right: str
    spaces: int


@dataclass(frozen=True)
class SameLines:
    """A study as the key of a cache. Its lines never change. After a restore, `created_at` tells two apart."""

    identity: tuple[object, ...]
    study: "Study" = field(compare=False)

    @classmethod
    def of(cls, study: "Study") -> "SameLines":
        return cls((study.pk, study.created_at, study.line_count, study.lemma, study.language), study)


class Study(models.Model):
    class State(models.TextChoices):
        PREPARING = "preparing", _("preparing")
        READY = "ready", _("ready")
        FAILED = "failed", _("failed")

    project = models.ForeignKey(Project, models.PROTECT, related_name="studies")
    lemma = models.CharField(max_length=200)
    pos = models.CharField(max_length=50, blank=True)
    language = models.CharField(max_length=20)
    origin = models.CharField(max_length=500, blank=True, help_text="The file or query that the lines came from.")
    line_count = models.PositiveIntegerField(default=0, help_text="Lines numbered from here on are not yet part of it.")
    columns = models.JSONField(default=list, help_text="The names of the lines' metadata.")
    picked = models.JSONField(default=dict, help_text="Its lines that are no part of the fair draw: a `Picked`.")
    graded = models.BooleanField(default=False, help_text="Whether pairs are judged on the DURel scale.")
    state = models.CharField(max_length=10, choices=State.choices, default=State.PREPARING)
    features = models.CharField(max_length=100, blank=True, help_text="The folder of its current features.")
    encoder = models.CharField(max_length=500, blank=True, help_text="The model that made its vectors, if any.")
    published = models.ForeignKey("Division", models.PROTECT, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.lemma} ({self.pos})" if self.pos else self.lemma

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])

    @property
    def direction(self) -> str:
        return "rtl" if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in self.lemma) else "ltr"

    def fair_lines(self) -> np.ndarray:
        """A mask of the lines that count in frequencies: all but those that someone picked from the corpus."""
        return Picked(**self.picked).fair(self.line_count)

    def fair_draws(self) -> list[tuple[int, int]]:
        """For each corpus that it is a sample of: how many lines were drawn at random, and from how many hits.

        One that gave only picked lines is not among them.
        """
        fair = self.fair_lines()
        drawn = ((fair[sample.lines(self.line_count)[0]], sample.hit_count) for sample in self.samples.all())
        return [(int(is_fair.sum()), hits) for is_fair, hits in drawn if is_fair.any() or not len(is_fair)]

    def frequency(self) -> int:
        """Its hits in the corpora that it is a sample of."""
        return sum(hits for _drawn, hits in self.fair_draws())

    def all_lines(self) -> "models.QuerySet[Line]":
        return Line.objects.filter(study=self.pk, number__lt=self.line_count).order_by("number")

    def lines_by_number(self, numbers: Iterable[int]) -> "dict[int, Line]":
        """Some lines, in one query. For thousands, filter `all_lines`."""
        return {line.number: line for line in self.lines_among(numbers)}

    def texts_by_number(self, numbers: Iterable[int]) -> dict[int, LineText]:
        """Like `lines_by_number`, without the cost of making models and parsing their JSON."""
        wanted = {int(number) for number in numbers}
        if not wanted:
            return {}
        columns = ", ".join(f'"{name}"' for name in LineText._fields)
        places = ", ".join(["%s"] * len(wanted))
        sql = f"SELECT {columns} FROM annotator_line WHERE study_id = %s AND number IN ({places})"
        return {row[0]: LineText(*row) for row in direct.rows(sql, [self.pk, *wanted])}

    def lines_among(self, numbers: Iterable[int]) -> "models.QuerySet[Line]":
        return Line.objects.filter(study=self.pk, number__in={int(number) for number in numbers})

    def contents(self) -> list[lines.Line]:
        """All lines, as the algorithms take them."""
        rows = self.all_lines().values_list("left", "kwic", "right", "ref", "metadata", "relations", "spaces")
        return [
            lines.Line(left, kwic, right, ref, metadata, tuple(map(tuple, relations)), spaces)
            for left, kwic, right, ref, metadata, relations, spaces in rows
        ]


class Line(models.Model):
    """One occurrence. Its number counts from 0 within the study, and is its id in pages and the API."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    ref = models.TextField()
    left = models.TextField()
    kwic = models.TextField()
    right = models.TextField()
    spaces = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="A `wsd.lines.Spaces`.")
    metadata = models.JSONField(default=dict)
    relations = models.JSONField(default=list)
    corpus = models.ForeignKey(Corpus, models.PROTECT, null=True, related_name="+")
    position = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_line_a_number")]
        indexes = [
            models.Index(fields=["corpus", "position"], condition=models.Q(position__isnull=False), name="line_places")
        ]
