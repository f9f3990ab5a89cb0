"""The judgement graph, and DWUG files in and out."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language

from annotator.core import access, jobs
from annotator.core.downloads import download
from annotator.core.inputs import checked
from annotator.core.views.base import Request, page
from annotator.models.divisions import Division
from annotator.models.projects import Role
from annotator.models.studies import Study
from annotator.teams import agreement, graphs, wug
from annotator.teams.inputs import WugExportSerializer
from annotator.teams.uploads import import_uploads
from annotator.teams.views.forms import named_division, number
from wsd.division import clustering, judgements
from wsd.division.agreement import Labels
from wsd.division.layout import layout
from wsd.language import language_names

DRAWN_LINES = 1000
DRAWN_PAIRS = 20_000
LISTED = 10
SCALE = 20


def graph(request: Request, pk: int) -> HttpResponse:
    study = access.study(request.user, pk)
    if request.method == "POST":
        graphs.start_clustering(study, request.user)
        return redirect("graph", pk)
    last = jobs.latest(graphs.cluster_job, study_id=pk)
    if last and last.is_open and access.jobs(request.user).filter(pk=last.pk).exists():
        return page(request, "teams/graph.html", study, job=last)
    found = graphs.graph(request.user, study, _chosen(request, study), graphs.PAGE_PAIRS)
    seen = agreement.started(request.user, study)
    has_open = any(it.kind == "own" and not it.submitted_at and it.owner != request.user for it in seen)
    context: dict[str, Any] = {"graph": found, "seen": seen, "has_open": has_open, "last": last}
    if found.labels is None:
        context["job"] = found.job
    elif found.weights:
        context |= _shown(request, study, found, found.labels)
    return page(request, "teams/graph.html", study, **context)


def import_wug(request: Request, pk: int) -> HttpResponse:
    project = access.project(request.user, pk, Role.REVIEWER)
    if request.method == "POST":
        study, _job = import_uploads(project, request.user, request.POST.dict() | request.FILES.dict())
        return redirect("graph", study.pk)
    return page(request, "teams/import_wug.html", project, languages=language_names(get_language() or "en"))


def export_wug(request: Request, pk: int) -> HttpResponse | StreamingHttpResponse:
    study = access.study(request.user, pk)
    archive = wug.export(request.user, study, _chosen(request, study), **checked(WugExportSerializer, request.GET))
    return download(archive, f"{study.lemma}-wug.zip", "application/zip")


def _chosen(request: Request, study: Study) -> Division | None:
    return named_division(request, study, request.GET) if request.GET.get("division") else None


def _shown(request: Request, study: Study, found: graphs.Graph, labels: Labels) -> dict[str, Any]:
    """The picture, the largest clusters, the lines most at odds with theirs, and the chosen line's judgements."""
    of = labels.tolist()
    broken = clustering.violated(found.weights, labels)
    strain: Counter[int] = Counter()
    for pair, weight in broken.items():
        strain.update(dict.fromkeys(pair, abs(weight)))
    chosen = number(request.GET["line"]) if request.GET.get("line") else -1
    grades: defaultdict[int, list[Any]] = defaultdict(list)
    for it in found.judgements:
        if chosen in (it.a, it.b):
            grades[it.b if it.a == chosen else it.a].append(it)
    sizes = Counter(filter(None, of)).most_common()
    examples = {sense: of.index(sense) for sense, _size in sizes[:LISTED]}
    strained = strain.most_common(LISTED)
    lines = study.lines_by_number([*examples.values(), *dict(strained), *grades, chosen])
    name = found.division.load().name if found.division else "s{}".format
    partners = sorted(grades, key=lambda n: -found.weights.get((min(n, chosen), max(n, chosen)), -2))
    return {
        "alpha": agreement.judged_alpha(study, judgements.shared_grades(found.judgements)),
        "picture": _picture(found.weights, broken, labels, chosen),
        "line_link": f"?division={found.division.pk}&line=" if found.division else "?line=",
        "broken_count": len(broken),
        "cluster_count": len(sizes),
        "clusters": [(sense, name(sense), size, lines[examples[sense]]) for sense, size in sizes[:LISTED]],
        "strained": [(lines[n], of[n], name(of[n]), weight) for n, weight in strained],
        "chosen": lines.get(chosen),
        "partners": [(lines[n], of[n], name(of[n]) if of[n] else "", grades[n]) for n in partners],
    }


def _picture(
    weights: clustering.Weights, broken: clustering.Weights, labels: Labels, chosen: int
) -> dict[str, Any] | None:
    """SVG paths for each kind of pair, and the lines by sense. Unrelated pairs that are kept apart are not drawn."""
    drawn = sorted({line for pair in weights for line in pair})
    if len(drawn) > DRAWN_LINES or len(weights) > DRAWN_PAIRS:
        return None
    place = {line: index for index, line in enumerate(drawn)}
    points = layout(labels[drawn], {(place[a], place[b]): weight for (a, b), weight in weights.items()})
    points = np.round((points - points.min(0) + 1) * SCALE).astype(int)
    at = {line: f"{x} {y}" for line, (x, y) in zip(drawn, points.tolist(), strict=True)}
    paths: dict[str, list[str]] = {"related": [], "cut": [], "joined": [], "chosen": []}
    for (a, b), weight in weights.items():
        kind = ("cut" if weight > 0 else "joined") if (a, b) in broken else "related" if weight > 0 else ""
        for name in filter(None, (kind, "chosen" if chosen in (a, b) else "")):
            paths[name].append(f"M{at[a]}L{at[b]}")
    width, height = (points.max(0) + SCALE).tolist()
    return {
        "size": (str(width), str(height)),
        "paths": {kind: "".join(parts) for kind, parts in paths.items()},
        "nodes": [(str(line), *at[line].split(), int(labels[line]), line == chosen) for line in drawn],
    }
