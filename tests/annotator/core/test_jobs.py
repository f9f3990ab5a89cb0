import os
from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.contrib.auth.models import User
from filelock import FileLock

from annotator.core import jobs, processes
from annotator.models.jobs import Job
from annotator.models.studies import Study
from annotator.operations import upkeep
from harness.people import browser_of
from wsd import pausing
from wsd.messages import InputError, Message

calls = []


@jobs.task("test", cleanup=lambda fails: calls.append("cleaned"))
def task(progress, fails):
    calls.append("ran")
    if fails == "plainly":
        raise InputError("No good.")
    if fails:
        raise ZeroDivisionError("a secret")


@pytest.fixture
def start(project, annotator):
    calls.clear()
    return lambda fails="": jobs.start(task, Message("Working"), project, annotator, fails=fails)


def ended():
    jobs.run_all()
    job = Job.objects.get()
    return job.state, job.outcome and str(Message.from_json(job.outcome)), calls


def test_a_job_is_left_to_a_living_worker_and_taken_from_a_dead_one(start):
    job = start()
    Job.objects.update(state="running", attempts=1)
    with FileLock(jobs.lock_path(f"job-{job.pk}")):
        assert ended() == ("running", None, [])
    assert ended() == ("done", None, ["ran"])


def test_a_job_that_keeps_killing_its_worker_fails_visibly(start):
    start()
    Job.objects.update(state="running", attempts=jobs.MAX_ATTEMPTS)
    assert ended() == ("failed", "The work was interrupted 3 times, and has been given up.", ["cleaned"])


@pytest.mark.parametrize(("fails", "words"), [("plainly", "No good."), ("on a bug", "The work failed on an error")])
def test_a_failure_is_told_and_cleaned_up(start, fails, words):
    start(fails)
    state, outcome, called = ended()
    assert (state, outcome.startswith(words), called) == ("failed", True, ["ran", "cleaned"])


def test_a_job_cancelled_before_its_start_is_cleaned_up(start, annotator):
    jobs.cancel(start(), annotator)
    assert ended() == ("cancelled", None, ["cleaned"])


def test_tidying_takes_only_what_was_left_long_ago(study, home):
    Study.objects.create(project=study.project, lemma="killed long ago")
    Study.objects.update(created_at=datetime(2000, 1, 1, tzinfo=UTC))
    Study.objects.create(project=study.project, lemma="arriving")
    for name in ("tmp/old", "tmp/new", "backups/.backup-old", "backups/samesense-old.zip"):
        (home / name).mkdir(parents=True)
        if "old" in name:
            os.utime(home / name, (0, 0))
    upkeep.tidy()
    assert sorted(path.name for path in home.glob("[tb]*/*")) == ["new", "samesense-old.zip"]
    assert sorted(Study.objects.values_list("lemma", flat=True)) == ["arriving", "key"]


def test_every_job_of_the_first_release_has_a_task():
    names = import_module("annotator.migrations.0002_task_names").NAMES.values()
    assert set(names) <= jobs.registered().keys()


@jobs.task("test-named")
def named(progress, name):
    calls.append(name)


@jobs.task("test-batch")
def batch(progress):
    jobs.start(named, Message("Working"), None, lane=Job.Lane.QUICK, name="a person's study")
    progress(0.5)
    calls.append("the batch goes on")


@jobs.task("test-resumable", steps_aside=True)
def resumable(progress, user_id):
    if not calls:
        user = User.objects.filter(pk=user_id).first()
        jobs.start(named, Message("Working"), None, user, lane=Job.Lane.BATCH, name="other")
    calls.append("begun")
    progress(0.5)
    calls.append("ended")


def test_a_batch_goes_last_unless_someone_comes_to_wait_for_it(start):
    lanes = {"batch": Job.Lane.BATCH, "awaited": Job.Lane.BATCH, "own": Job.Lane.QUICK}
    started = {name: jobs.start(named, Message("Working"), None, lane=lane, name=name) for name, lane in lanes.items()}
    jobs.hurry(started["awaited"], Job.Lane.ENCODER)
    jobs.run_all()
    assert calls == ["awaited", "own", "batch"]


@pytest.mark.parametrize(
    ("is_asked_for", "order"), [(True, ["begun", "other", "begun", "ended"]), (False, ["begun", "ended", "other"])]
)
def test_a_pass_steps_aside_for_what_a_person_asks_for(start, project, admin, monkeypatch, is_asked_for, order):
    monkeypatch.setattr(jobs, "REPORT_SECONDS", 0)
    user_id = admin.pk if is_asked_for else None
    job = jobs.start(resumable, Message("Tagging"), project, admin, lane=Job.Lane.BATCH, user_id=user_id)
    jobs.run_all()
    job.refresh_from_db()
    assert (calls, job.state, job.attempts) == (order, "done", 1)


def test_a_job_that_steps_aside_keeps_its_lock_file_until_it_ends(start, project, admin, monkeypatch):
    """Two workers could each hold the lock if its file were deleted between their openings."""
    forgotten = []
    monkeypatch.setattr(jobs, "REPORT_SECONDS", 0)
    monkeypatch.setattr(jobs, "forget_lock", forgotten.append)
    job = jobs.start(resumable, Message("Tagging"), project, admin, lane=Job.Lane.BATCH, user_id=admin.pk)
    jobs.run_next()
    job.refresh_from_db()
    assert (job.state, forgotten) == ("waiting", [])
    jobs.run_all()
    assert forgotten.count(jobs.lock_path(f"job-{job.pk}")) == 1


def test_a_waiting_job_names_what_it_waits_for_to_those_who_may_see_that(project, admin, annotator):
    ahead = jobs.start(named, Message("Working"), project, admin)
    Job.objects.filter(pk=ahead.pk).update(state="running")
    address = jobs.start(named, Message("Later"), project, annotator).get_absolute_url()
    boxes = [browser_of(user).get(address, headers={"HX-Request": "true"}).text for user in (admin, annotator)]
    assert ["waits for “Working”" in box for box in boxes] == [True, False]


def test_a_batch_under_way_waits_for_a_persons_study(start, transactional_db, monkeypatch):
    monkeypatch.setattr(jobs, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(jobs.time, "sleep", lambda seconds: jobs.run_next([Job.Lane.QUICK]))  # The other thread.
    jobs.start(batch, Message("Working"), None, lane=Job.Lane.BATCH)
    jobs.run_next([Job.Lane.BATCH], gives_way=True)
    assert calls == ["a person's study", "the batch goes on"]


def test_a_batchs_processes_are_paused_while_it_waits(start, transactional_db, monkeypatch):
    def other_thread(seconds):
        calls.append(pausing.switch().value)
        jobs.run_next([Job.Lane.QUICK])

    monkeypatch.setattr(jobs, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(jobs.time, "sleep", other_thread)
    jobs.start(batch, Message("Working"), None, lane=Job.Lane.BATCH)
    jobs.run_next([Job.Lane.BATCH], gives_way=True)
    assert (calls[0], pausing.switch().value) == (True, False)


def test_routine_work_waits_once_and_is_forgotten_a_day_after_it_is_done(project, admin):
    for _ in range(2):
        jobs.start_routine(named, Message("Working"), project, "")
    assert Job.objects.update(state="done", created_at=datetime(2000, 1, 1, tzinfo=UTC)) == 1
    jobs.start_routine(named, Message("Working"), project, "")
    assert [job.state for job in browser_of(admin).get(f"/projects/{project.pk}/jobs/").context["page"]] == ["waiting"]
    upkeep.tidy()
    assert Job.objects.get().state == "waiting"


def test_the_list_says_who_started_a_job_and_when(project, admin):
    jobs.start(named, Message("Working"), project, admin)
    Job.objects.update(state="done", created_at=datetime(2000, 6, 15, tzinfo=UTC))
    assert "<bdi>admin</bdi> · June 15, 2000" in browser_of(admin).get(f"/projects/{project.pk}/jobs/").text


def test_a_new_job_rings_the_bell_once_it_is_committed(start, django_capture_on_commit_callbacks):
    assert not processes.has_worker()
    before = jobs.bell()
    with django_capture_on_commit_callbacks(execute=True):
        start()
        assert jobs.bell() == before
    assert jobs.bell() != before
