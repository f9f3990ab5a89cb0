"""The words of which a corpus may hold a new sense."""

from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.core.inputs import about, checked
from annotator.core.views.base import Request, page, paged
from annotator.corpora import corpora
from annotator.models.projects import Role
from annotator.models.tagging import Finding
from annotator.tagging import deciding, findings, inputs, tagging, words
from wsd.formats.text import nfc

PAGE_WORDS = 10


def ranked(request: Request, pk: int) -> HttpResponse:
    corpus = corpora.corpus(request.user, pk, Role.REVIEWER)
    if request.method == "POST":
        if "look" in request.POST:
            findings.start(corpus, request.user)
        else:
            given = checked(inputs.GroupDecisionSerializer, request.POST)
            with about("label"):
                deciding.decide(
                    corpus, request.user, given["finding"], given["action"], given["positions"], given["label"]
                )
        return redirect(request.get_full_path())
    found = findings.of_corpus(corpus)
    lists = {
        "groups": found.filter(state=Finding.State.OPEN, score__gt=0),
        "shares": found.filter(largest_move__gt=0).order_by("-largest_move", "study"),
        "decided": found.exclude(state=Finding.State.OPEN).order_by("-decided_at"),
    }
    view = request.GET.get("show", "")
    view = view if view in lists else "groups"
    beginning = nfc(request.GET.get("word", "").strip())
    current = paged(request, lists[view].filter(words.begins("study__lemma", beginning)), PAGE_WORDS)
    shown = {
        "corpus": corpus,
        "job": tagging.unfinished(findings.run, corpus),
        "is_searched": found.exists(),
        "view": view,
        "beginning": beginning,
        "page": current,
        "rows": findings.shown(corpus, list(current)),
        "last": lists["decided"].first(),
    }
    return page(request, "tagging/new_senses.html", corpus.project, 200, **shown)
