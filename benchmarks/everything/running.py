"""One size in one process, since Django has one data folder, and the verdict on all sizes."""

import logging
import os
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import django

from annotator import startup
from benchmarks.everything import folders

PAGE_SECONDS = 0.1
MANY_WORDS_SECONDS = 0.2
FEATURE_BYTES = 150_000
FEATURE_FILES = 2
SLACK = 1.5
"""How much faster than the data a time may grow before that is more than noise."""
SPARE_QUERIES = 3
"""A concordance asks for senses only if some line on its page belongs to a study."""


class Row(NamedTuple):
    kind: str
    cpu: float
    wall: float
    first: float
    queries: int


def build(shared: Path, kept: Path, scale: int) -> None:
    with _installed(kept):
        folders.build(shared, kept, scale)


def measure(shared: Path, kept: Path, scale: int, only: str) -> dict[str, Row]:
    """Print each timing as it is taken."""
    with _installed(kept, pristine := folders.pristine(kept, scale)):
        from benchmarks.everything import timing

        unknown = timing.unknown()
        if unknown:
            raise SystemExit(f"Add these to harness/requests/ or to timing.COMMANDS: {unknown}")
        print(f"\n{500 * scale:,} studies, {2000 * scale:,} lines, {10 * scale}M tokens")
        return _printed(chain(timing.requests(pristine, only), timing.commands(shared, kept, scale, only)))


def among_many_words(kept: Path, count: int, only: str, postgresql: str) -> list[str]:
    """The misses of pages and stored features, once the usual project has so many more finished words.

    With the URL of an empty database in `postgresql`, wall time counts, since the server's work is not in this process.
    """
    with _installed(kept, pristine := folders.pristine(kept, 1), postgresql):
        from django.contrib.auth.models import User

        from annotator.models.corpora import Corpus
        from annotator.models.studies import Study
        from benchmarks.everything import timing
        from harness import many_words

        if postgresql:
            folders.move_to_postgresql()
        many_words.add(Corpus.objects.get(name="English"), User.objects.filter(memberships__isnull=False), count)
        print(f"\n{count:,} finished words more")
        rows = _printed(timing.requests(pristine, only, is_whole=False))
        word = Study.objects.exclude(features="").filter(line_count=200).earliest("pk")
        sizes = [path.stat().st_size for path in django.conf.settings.HOME.glob(f"features/{word.pk}/*/*")]
    print(f"A word's features: {sum(sizes) / 1000:.0f} kB in {len(sizes)} files")
    times = {name: row.wall if postgresql else row.cpu for name, row in rows.items() if row.kind == "page"}
    slow = [name for name, seconds in times.items() if seconds > MANY_WORDS_SECONDS]
    found = [f"{1000 * times[name]:.0f} ms among {count:,} words: {name}" for name in slow]
    if sum(sizes) > FEATURE_BYTES or len(sizes) > FEATURE_FILES:
        found.append("A word's features take too much room.")
    return found


def _printed(timings: Iterable[Any]) -> dict[str, Row]:
    from benchmarks.everything.timing import BASELINES

    print("  CPU ms  wall ms  first ms  × base  queries")
    rows = {}
    baseline = 0.0
    for kind, name, cost, first in timings:
        baseline = cost.cpu if name in BASELINES.values() else baseline
        row = rows[name] = Row(kind, cost.cpu, cost.wall, (first or cost).cpu, cost.queries)
        times = f"{1000 * cost.cpu:8.1f} {1000 * cost.wall:8.0f} {1000 * row.first:9.0f}"
        print(f"{times} {cost.cpu / baseline:7.1f} {cost.queries or '':>8}  {kind:9}{name}", flush=True)
    for kind in ("page", "endpoint"):
        for clock in ("cpu", "wall"):
            spent = [1000 * getattr(row, clock) for row in rows.values() if row.kind == kind]
            if spent:
                print(f"{len(spent)} {kind}s, {clock} ms: median {statistics.median(spent):.0f}, most {max(spent):.0f}")
    return rows


def misses(results: dict[int, dict[str, Row]]) -> list[str]:
    found = []
    for name, usual in results.get(1, {}).items():
        is_quick = usual.kind in ("page", "endpoint")
        if is_quick and usual.cpu > PAGE_SECONDS:
            found.append(f"{1000 * usual.cpu:.0f} ms: {name}")
        for scale, rows in results.items():
            large = rows.get(name, usual)
            if large.cpu > SLACK * scale * usual.cpu:
                found.append(f"{large.cpu / usual.cpu:.0f} times as long at {scale} times the size: {name}")
            if is_quick and " GET " in name and large.queries > usual.queries + SPARE_QUERIES:
                found.append(f"{usual.queries} queries become {large.queries}: {name}")
    return found


@contextmanager
def _installed(kept: Path, source: Path | None = None, postgresql: str = "") -> Iterator[None]:
    with tempfile.TemporaryDirectory(dir=kept) as home:
        if source:
            folders.link(source, Path(home))
        os.environ.update(SAMESENSE_HOME=home, SAMESENSE_ENCODER="off", DATABASE_URL=postgresql)
        startup.configure()
        django.setup()
        django.conf.settings.ALLOWED_HOSTS.append("testserver")
        logging.disable(logging.WARNING)
        yield
