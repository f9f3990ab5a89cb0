"""Watching and cancelling long work."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from annotator.core import access, processes
from annotator.core.jobs import ahead_of, cancel
from annotator.core.views.base import Request, page, paged
from annotator.models.jobs import Job


def jobs(request: Request, pk: int) -> HttpResponse:
    project = access.project(request.user, pk)
    found = access.jobs(request.user).filter(project=project) | access.jobs(request.user).filter(project=None)
    notable = found.exclude(lane=Job.Lane.NEXT, state=Job.State.DONE)  # Two follow every word.
    return page(
        request, "core/jobs.html", project, page=paged(request, notable.select_related("user").order_by("-pk"), 30)
    )


def job(request: Request, pk: int) -> HttpResponse:
    """A job's page, or the box that other pages poll. When the job ends, the page with the box reloads."""
    found = access.job(request.user, pk)
    if request.method == "POST":
        cancel(found, request.user)
        found.refresh_from_db()
    if "HX-Request" in request.headers:
        return _box(request, found) if found.is_open else HttpResponseClientRefresh()
    if request.method == "POST":
        return redirect(found)
    return page(request, "core/job.html", found.project, job=found)


def _box(request: Request, found: Job) -> HttpResponse:
    ahead = (ahead_of(found) & access.jobs(request.user)).first() if found.state == Job.State.WAITING else None
    return render(request, "core/job_box.html", {"job": found, "ahead": ahead, "no_worker": not processes.has_worker()})
