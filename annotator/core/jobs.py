"""Starting, running and cancelling long work.

A worker holds a file lock while it runs a job. The system frees that lock when the worker dies, so any worker
that shares the data folder sees at once that the job was interrupted, and runs it again. A task must therefore
be safe to run twice.
"""

import contextlib
import logging
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, Q, QuerySet
from filelock import FileLock, Timeout

from annotator.core import access
from annotator.core.errors import fault_of
from annotator.core.processes import forget_lock, lock_path
from annotator.models.jobs import Job
from annotator.models.projects import Project
from wsd import pausing
from wsd.messages import InputError, Message, Progress

MAX_ATTEMPTS = 3
MAX_TRIED = 50
"""How many of the oldest open jobs a worker tries to lock in one round."""
REPORT_SECONDS = 0.3
"""The least time between two writes of a job's progress."""
PAUSE_SECONDS = 0.15
"""How often a job looks whether it has to give way, or may go on."""
logger = logging.getLogger(__name__)
_under_way: set[int] = set()
_tasks: dict[str, "Task"] = {}
Work = Callable[..., Message | None]


class Cancelled(Exception):
    """Raised in a task, by its `progress`."""


class _SteppedAside(Exception):
    """Likewise. The job waits again."""


@dataclass(frozen=True)
class Task:
    """Work that jobs can do. Jobs store its name, so changing that, or its arguments, needs a migration."""

    name: str
    work: Work
    cleanup: Callable[..., object] | None
    """Called with the job's arguments when it fails, is given up or is cancelled, even unstarted."""
    steps_aside: bool
    """For long work that goes on where it stopped: whatever else a person asks for in its lane goes first."""

    def __call__(self, progress: Progress, *arguments: Any, **named: Any) -> Message | None:
        return self.work(progress, *arguments, **named)


def task(name: str, cleanup: Callable[..., object] | None = None, steps_aside: bool = False) -> Callable[[Work], Task]:
    """Register a function of `progress` and of a job's arguments. A message that it returns is the job's outcome."""

    def register(work: Work) -> Task:
        _tasks[name] = Task(name, work, cleanup, steps_aside)
        return _tasks[name]

    return register


def registered() -> dict[str, Task]:
    """All tasks by name. Each is started from some page or endpoint, so loading the addresses registers them."""
    import_module(settings.ROOT_URLCONF)
    return _tasks


def start(
    task: Task,
    title: Message,
    project: Project | None,
    user: User | None = None,
    *,
    lane: Job.Lane = Job.Lane.LONG,
    link: str = "",
    **arguments: Any,
) -> Job:
    """Have a worker call `task(progress, **arguments)`. The arguments are JSON."""
    job = Job.objects.create(
        task=task.name, arguments=arguments, title=title.to_json(), project=project, user=user, lane=lane, link=link
    )
    transaction.on_commit(_ring)
    return job


def start_routine(task: Task, title: Message, project: Project, link: str) -> None:
    """Have `task(progress, project_id)` run soon, for short work that follows every word. One waiting job is enough.

    No batch holds these jobs up, and they are forgotten a day after they are done.
    """
    if not Job.objects.filter(state=Job.State.WAITING, task=task.name, project=project).exists():
        start(task, title, project, lane=Job.Lane.NEXT, link=link, project_id=project.pk)


def hurry(job: Job, lane: Job.Lane) -> None:
    """Move a batch's job to a lane with priority, as someone now waits for it. One under way stops giving way."""
    if Job.objects.filter(pk=job.pk, state__in=Job.OPEN, lane=Job.Lane.BATCH).update(lane=lane):
        transaction.on_commit(_ring)


def bell() -> bytes:
    """Something that changes whenever there is a new job. Reading it costs far less than asking the database."""
    try:
        return lock_path("bell").read_bytes()
    except OSError:
        return b""


def latest(task: Task, **arguments: Any) -> Job | None:
    """The last job started for a task with these among its arguments."""
    matching = {f"arguments__{name}": value for name, value in arguments.items()}
    return Job.objects.filter(task=task.name, **matching).order_by("pk").last()


def cancel(job: Job, user: User) -> None:
    if not access.may_cancel(user, job):
        raise PermissionDenied
    if Job.objects.filter(pk=job.pk, state__in=Job.OPEN).update(state=Job.State.CANCELLED):
        with contextlib.suppress(Timeout), FileLock(lock_path(f"job-{job.pk}"), blocking=False):
            _clean_up(job)  # Otherwise a worker has it, and will.


def run_next(lanes: Sequence[str] = Job.Lane.values, gives_way: bool = False) -> bool:
    """Run the oldest job that no living worker has, batches last. Return whether there was one.

    `gives_way` is for a caller that has other threads to run the lanes with priority.
    """
    waiting = Job.objects.filter(state__in=Job.OPEN, lane__in=lanes)
    ranked = waiting.alias(is_batch=Q(lane__in=Job.GOES_BEFORE), steps_aside=_steps_aside())
    for pk in ranked.order_by("is_batch", "steps_aside", "pk").values_list("pk", flat=True)[:MAX_TRIED]:
        try:
            lock = FileLock(lock_path(f"job-{pk}")).acquire(blocking=False)
        except Timeout:
            continue
        with lock:
            still_open = Job.objects.filter(pk=pk, state__in=Job.OPEN)
            if still_open.update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
                _run(Job.objects.get(pk=pk), gives_way)
        if not still_open.exists():  # One that has stepped aside needs its lock again.
            forget_lock(lock_path(f"job-{pk}"))
        return True
    return False


def ahead_of(job: Job) -> QuerySet[Job]:
    """What a job that waits is waiting for."""
    return Job.objects.filter(state=Job.State.RUNNING, lane=job.lane)


def run_all() -> None:
    while run_next():
        pass


def hand_back() -> None:
    """Before a worker stops on request: its jobs were not killed, so this attempt does not count against them."""
    Job.objects.filter(pk__in=list(_under_way), state=Job.State.RUNNING).update(attempts=F("attempts") - 1)


def _ring() -> None:
    with contextlib.suppress(OSError):  # Workers also look by themselves, now and then.
        lock_path("bell").write_bytes(uuid.uuid4().bytes)


def _run(job: Job, gives_way: bool) -> None:
    started = time.monotonic()
    state = Job.State.FAILED
    _under_way.add(job.pk)
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise InputError("The work was interrupted {count} times, and has been given up.", count=MAX_ATTEMPTS)
        with pausing.checking(_yielder(job) if gives_way else lambda: None):
            pausing.checkpoint()
            outcome = registered()[job.task](_reporter(job), **job.arguments)
        state = Job.State.DONE
    except _SteppedAside:
        _under_way.discard(job.pk)
        running = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)
        if not running.update(state=Job.State.WAITING, attempts=F("attempts") - 1):
            _clean_up(job)  # It was cancelled just now.
        return
    except Cancelled:
        outcome = None
        state = Job.State.CANCELLED
    except InputError as error:
        outcome = error.message
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        outcome = fault_of(error) or Message("The work failed on an error in Samesense. The server's log has more.")
    _under_way.discard(job.pk)
    if state != Job.State.DONE:
        _clean_up(job)
    finished = {"progress": 1} if state == Job.State.DONE else {}
    Job.objects.filter(pk=job.pk).update(state=state, outcome=outcome and outcome.to_json(), **finished)
    logger.info("Job %s, %s: %s in %.1f s", job.pk, Message.from_json(job.title), state, time.monotonic() - started)


def _clean_up(job: Job) -> None:
    """With the database away this raises, and the job stays open and is run again."""
    try:
        cleanup = registered()[job.task].cleanup
        if cleanup:
            cleanup(**job.arguments)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Cleaning up after job %s failed", job.pk)


def _reporter(job: Job) -> Callable[[float], None]:
    reported = time.monotonic()
    asked_for = Job.objects.filter(~_steps_aside(), state=Job.State.WAITING, lane=job.lane, user__isnull=False)

    def report(share: float) -> None:
        nonlocal reported
        pausing.checkpoint()
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            if not Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).update(progress=share):
                raise Cancelled
            if _tasks[job.task].steps_aside and asked_for.exists():
                raise _SteppedAside

    return report


def _steps_aside() -> Q:
    return Q(task__in=[name for name, it in registered().items() if it.steps_aside])


def _yielder(job: Job) -> Callable[[], None]:
    """What a job does at its checkpoints."""
    due = time.monotonic()

    def check() -> None:
        nonlocal due
        if time.monotonic() >= due:
            _give_way(job)
            due = time.monotonic() + PAUSE_SECONDS

    return check


def _give_way(job: Job) -> None:
    """Wait while lanes with priority have work. Never in a transaction, for which that work might be waiting."""
    if job.lane not in Job.GOES_BEFORE or connection.in_atomic_block:
        return
    urgent = Job.objects.filter(state__in=Job.OPEN, lane__in=Job.GOES_BEFORE[Job.Lane(job.lane)])
    unchanged = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, lane=job.lane)
    if urgent.exists():
        with pausing.paused():
            while urgent.exists() and unchanged.exists():
                time.sleep(PAUSE_SECONDS)
