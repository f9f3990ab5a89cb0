"""A division as a file."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.formats import number_format

from annotator.core.errors import Conflict
from annotator.divisions import proposals, synsets
from annotator.models.divisions import Answer, Division
from annotator.studies import features
from wsd.division import state
from wsd.formats.concordance.exports import FORMATS
from wsd.formats.concordance.tagged import TaggedLines
from wsd.messages import Message

LOG = "log"
NAMES = (*FORMATS, LOG)


class File(NamedTuple):
    content: bytes | Iterable[bytes]
    name: str
    content_type: str
    proposed: int = 0
    """How many lines have a proposal for their sense."""
    shortfall: Message | None = None
    """Why none has, though proposals were asked for."""


def export(division: Division, name: str, min_confidence: float | None = None, ids: str = "label") -> File:
    """Every line in the format of that name, with the proposals that reach `min_confidence` if it is given.

    With `ids` as "synset", a sense that is linked to one synset is called by that.
    """
    study = division.study
    if name == LOG:
        return File(_log(division), f"{study.lemma}.answers.jsonl", FORMATS["jsonl"].content_type)
    current = division.load()
    chosen = FORMATS[name]
    found = {} if min_confidence is None else _proposals(division, current)
    proposed = {line: it for line, it in found.items() if it[1] >= (min_confidence or 0)}
    shortfall = None
    if min_confidence is not None and len(current.undecided()) and not proposed:
        shortfall = _shortfall(max((confidence for _, confidence in found.values()), default=None))
    current = synsets.with_synsets(division, current, as_ids=ids == "synset")
    tagged = TaggedLines(study.lemma, study.language, study.contents(), current, proposed, study.pos)
    return File(chosen.write(tagged), study.lemma + chosen.suffix, chosen.content_type, len(proposed), shortfall)


def _proposals(division: Division, current: state.Division) -> dict[int, tuple[int, float]]:
    undecided = current.undecided()
    if current.senses and len(undecided) and undecided[-1] >= len(features.load(division.study) or ()):
        raise Conflict("The study is not ready, so it has no proposals yet. Wait, or export without them.")
    lines, senses, confidences = (column.tolist() for column in proposals.for_lines(division, current, undecided))
    return dict(zip(lines, zip(senses, confidences, strict=True), strict=True))


def _shortfall(surest: float | None) -> Message:
    if surest is None:
        return Message("No line has a proposal yet. Decide some lines, or export without proposals.")
    return Message(
        "No proposal is that sure: the surest has a confidence of {confidence}. Lower it, or export without proposals.",
        confidence=number_format(f"{math.floor(100 * surest) / 100:.2f}"),
    )


def _log(division: Division) -> Iterator[bytes]:
    refs = list(division.study.all_lines().values_list("ref", flat=True))
    log = division.answers.filter(number__lte=division.version).select_related("user", "question").order_by("number")
    for answer in log.iterator(500):
        yield (json.dumps(_entry(answer, refs), ensure_ascii=False) + "\n").encode()


def _entry(answer: Answer, refs: list[str]) -> dict[str, Any]:
    changed = {change[0] for kind in ("tags", "notes") for change in answer.effects.get(kind, [])}
    judged = {line for _, old, new in answer.effects.get("verdicts", []) for line in (old or new)[:2]}
    return {
        "number": answer.number,
        "time": answer.created_at.isoformat(),
        "user": answer.user.get_username(),
        "kind": answer.kind,
        "question": answer.question.body if answer.question else None,
        "given": answer.given,
        "effects": answer.effects,
        "refs": {line: refs[line] for line in sorted(changed | judged)},
    }
