"""Timing the requests and commands of one size. Django is set up for that size's data folder."""

import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import get_commands

from annotator.core import jobs
from annotator.models.jobs import Job
from benchmarks.everything import folders
from harness import measured_requests, server
from harness.measured_requests import Cost

BASELINES = {"request": "owner GET /account/", "command": "python -c 'import django.db.models, numpy'"}
MOST_RUNS = 6
SECONDS_OF_RUNS = 2
"""No further run of a request, or of its job, starts after so much CPU time."""
TIMED_ELSEWHERE = {
    "tag-corpus",
    "find-new-senses",
    "sketches.run",
    "translation.run_survey",
    "glosses.find",
    "store.make",
}
"""Jobs that another benchmark or a command here runs to the end."""
COMMANDS = {
    "query": ["English [lemma='{word}'] --count", "English [lemma='{word}'] --sample 200"],
    "sketch": ["English {word}"],
    "import_wug": ["{shared}/pairs/dwug-en/plane_nn --language en"],
    "import_corpus": ["tenth {scratch}/tenth.vert --language en"],
    "tag_corpus": ["tenth"],
    "new_senses": ["tenth"],
    "export_corpus": ["tenth --output {scratch}/tenth.conllu"],
    "drf_create_token": ["owner"],
    "backup": ["{scratch}/backup.zip"],
    "restore": ["{scratch}/backup.zip"],
    "serve": [""],
    "worker": ["--until-input-ends"],
    "makemessages": [],  # For developers, and independent of the data.
}


class Timing(NamedTuple):
    kind: str
    name: str
    cost: Cost
    first: Cost | None = None


def unknown() -> list[str]:
    ours = {name for name, app in get_commands().items() if app == "annotator"}
    return sorted(measured_requests.unknown_routes() | (ours - COMMANDS.keys()))


def requests(pristine: Path, only: str, is_whole: bool = True) -> Iterator[Timing]:
    """Unless it `is_whole`, endpoints, files and the ends of jobs are left out."""
    making = measured_requests.Sender(folders.SYNONYMS)
    gc.freeze()  # As the server does.
    for role, line in measured_requests.requests():
        name = f"{role} {line.rpartition(' && ')[2]}"
        if name != BASELINES["request"] and not re.search(only, name):
            continue
        if not is_whole and " /api/" in name:
            continue
        costs: list[Cost] = []
        _forget()
        while _wants_another(costs):
            with making.sending(role, line) as response:
                costs.append(response.cost)
                has_job = Job.objects.filter(state__in=Job.OPEN).exists()
        works = _works(making, role, line, pristine) if is_whole and has_job else []
        if works:
            yield Timing("job", f"{name}: to its end", min(works, key=lambda it: it.cpu), works[0])
        is_file = "attachment" in response.get("Content-Disposition", "") or re.search("=@|/demo/", line)
        kind = "file" if is_file else "endpoint" if " /api/" in line else "page"
        yield Timing(kind, name, min(costs, key=lambda it: it.cpu), costs[0])


def commands(shared: Path, kept: Path, scale: int, only: str) -> Iterator[Timing]:
    yield Timing("command", BASELINES["command"], _run([sys.executable, "-c", "import django.db.models, numpy"]))
    with tempfile.TemporaryDirectory(dir=kept) as scratch:
        for command, lines in COMMANDS.items():
            for line in lines if re.search(only, f"samesense {command}") else []:
                given = {"word": folders.LEMMA, "shared": shared, "scratch": scratch}
                arguments = [part.replace("'", '"').format(**given) for part in line.split()]
                if command == "import_corpus":
                    folders.vertical(shared, kept, scale, Path(arguments[1]))
                home = Path(scratch, "restored") if command == "restore" else settings.HOME
                cost = _serve() if command == "serve" else _run([*server.MANAGE, command, *arguments], home)
                Job.objects.filter(state__in=Job.OPEN).delete()
                yield Timing("command", f"samesense {command} {line}".strip(), cost)
                shutil.rmtree(Path(scratch, "restored"), ignore_errors=True)


def _wants_another(costs: list[Cost]) -> bool:
    """One run in a few is slowed by the machine, so each time is the least of several."""
    return len(costs) < MOST_RUNS and sum(it.cpu for it in costs) < SECONDS_OF_RUNS


def _forget() -> None:
    """Close the corpora, sketches and features that the application keeps open, with all they have cached."""
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.startswith("annotator.") else []:
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()


def _works(making: measured_requests.Sender, role: str, line: str, pristine: Path) -> list[Cost]:
    """Some runs of a request's jobs, each with nothing open, as in a worker."""
    works: list[Cost] = []
    while _wants_another(works):
        _forget()
        with making.sending(role, line):
            work = _work()
        if not work:
            break
        works.append(work)
        folders.link(pristine, settings.HOME)  # The job may have replaced files.
    return works


def _work() -> Cost | None:
    """Run the jobs that a request has started."""
    waiting = Job.objects.filter(state__in=Job.OPEN)
    elsewhere = [pk for pk, task in waiting.values_list("pk", "task") if task.endswith(tuple(TIMED_ELSEWHERE))]
    waiting.filter(pk__in=elsewhere).delete()
    started = list(waiting.values_list("pk", flat=True))
    if not started:
        return None
    with measured_requests.counting() as cost:
        jobs.run_all()
    failed = Job.objects.filter(pk__gte=min(started), state=Job.State.FAILED).first()
    if failed:
        raise AssertionError(f"{failed.task}: {failed.outcome}")
    return cost


@contextmanager
def _child() -> Iterator[Cost]:
    cost = Cost()
    wall = time.perf_counter()
    before = os.times()
    yield cost
    cost.wall = cost.wall or time.perf_counter() - wall
    cost.cpu = sum(os.times()[2:4]) - sum(before[2:4])


def _run(arguments: list[str], home: Path | None = None) -> Cost:
    environment = os.environ | {"SAMESENSE_HOME": str(home or settings.HOME)}
    with _child() as cost:
        done = subprocess.run(arguments, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"{arguments}: {done.stderr}")
    return cost


def _serve() -> Cost:
    """Until it has answered a request."""
    started = time.perf_counter()
    with _child() as cost, server.serving(dict(os.environ), options=["--no-worker"]) as running:
        assert running.call("/sign-in/")[0] == 200
        cost.wall = time.perf_counter() - started
    return cost
