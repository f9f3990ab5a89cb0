"""The agreement among the divisions of a word that a user may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from django.contrib.auth.models import User

from annotator.core import access
from annotator.divisions import estimates
from annotator.models.divisions import Division
from annotator.models.studies import Study
from annotator.models.teams import ImportedJudgements
from annotator.teams import reviews
from wsd.division import agreement, judgements
from wsd.division.agreement import Agreement, Figure
from wsd.division.judgements import Judgement
from wsd.messages import Message


@dataclass(frozen=True)
class Comparison:
    first: Division
    second: Division
    agreement: Agreement


@dataclass(frozen=True)
class Report:
    comparisons: list[Comparison]
    implied_alpha: Figure
    judged_alpha: Figure
    judgement_count: int
    shared_pairs: int
    """How many pairs two people or more have judged."""


def started(user: User, study: Study) -> list[Division]:
    """The divisions with answers in them that the user may see."""
    found = list(access.divisions(user).filter(study=study, version__gt=0).select_related("owner").order_by("pk"))
    for division in found:
        division.study = study
    return found


def report(user: User, study: Study) -> Report:
    """Agreed and clustered divisions are made from the others, so they count toward no figure."""
    reviews.require_unblinded(user, study)
    divisions = [it for it in started(user, study) if it.kind == Division.Kind.OWN]
    states = {division: division.load() for division in divisions if division.done_count}
    least = agreement.lines_needed(study.line_count)
    comparisons = [
        Comparison(a, b, estimates.compare(study, states[a], states[b], least)) for a, b in combinations(states, 2)
    ]
    if not comparisons:
        implied = Figure(None, Message("It takes two divisions."))
    elif all(it.agreement.lines < least for it in comparisons):
        implied = max(comparisons, key=lambda it: it.agreement.lines).agreement.adjusted_rand
    else:
        extra = estimates.stand_ins(study, *states.values())
        implied = agreement.implied_alpha([agreement.extended(it.labels, extra) for it in states.values()])
    given = pooled(study, divisions)
    shared = judgements.shared_grades(given)
    return Report(comparisons, implied, judged_alpha(study, shared), len(given), len(shared))


def judged_alpha(study: Study, shared: Sequence[Sequence[float]]) -> Figure:
    """It takes as many pairs that two people judged as two divisions need lines."""
    count = len(shared)
    least = agreement.lines_needed(study.line_count)
    if 0 < count < least:
        why = Message(
            "Too few pairs were judged by two people: {count}, of the {least} needed.", count=count, least=least
        )
        return Figure(None, why)
    return judgements.judged_alpha(shared)


def pooled(study: Study, divisions: Sequence[Division]) -> list[Judgement]:
    """The imported judgements, and the verdicts of these divisions."""
    imported = ImportedJudgements.objects.filter(study=study).values_list("rows", flat=True).first() or []
    own = (it for it in divisions if it.kind == Division.Kind.OWN)
    return [*map(Judgement._make, imported), *(judgement for it in own for judgement in verdicts(it))]


def verdicts(division: Division) -> list[Judgement]:
    return judgements.of_verdicts(division.load(), division.owner.get_username())
