"""The predictors' proposals for a division, and their reasons in words."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.core.errors import say
from annotator.divisions import hints
from annotator.models.divisions import Division
from annotator.models.studies import Line, LineText
from annotator.studies import features
from wsd.division import state
from wsd.lines import joined
from wsd.messages import Message
from wsd.predict.combined import Proposal, likeliest
from wsd.predict.context import LOOSE_SPACE
from wsd.predict.settings import Settings

CITED_WORDS = 4
"""On each side of the keyword, when a reason quotes a line."""


class Likeliest(NamedTuple):
    """Lines, each with its proposed sense and the confidence in it."""

    lines: np.ndarray
    senses: np.ndarray
    confidences: np.ndarray

    def where(self, kept: np.ndarray) -> "Likeliest":
        return Likeliest(self.lines[kept], self.senses[kept], self.confidences[kept])


def for_lines(division: Division, current: state.Division, lines: NDArray[np.intp]) -> Likeliest:
    """Current proposals, without reasons. Lines that have none, or no features yet, are left out."""
    known = features.load(division.study)
    if known is None:
        return Likeliest(lines[:0], np.zeros(0, int), np.zeros(0))
    lines = lines[lines < len(known)]
    settings = Settings.from_json(division.settings)
    outside = hints.load(division, current)
    found = Likeliest(lines, *likeliest(known, current.labels[: len(known)], lines, settings, outside))
    return found.where(found.senses > 0)


def cited_lines(proposals: Iterable[Proposal | None]) -> list[int]:
    """The lines that `reason` will quote."""
    return [proposal.reason.values["line"] for proposal in proposals if proposal and "line" in proposal.reason.values]


def reason(proposal: Proposal, current: state.Division, lines: Mapping[int, Line | LineText]) -> str:
    """The reason in the reader's language, with the sense's name and a few words of any line that it cites."""
    values = dict(proposal.reason.values)
    if "sense" in values:
        values["sense"] = current.name(values["sense"])
    if "line" in values:
        values["line"] = _cited(lines[values["line"]])
    return say(Message(proposal.reason.template, **values))


def _cited(line: Line | LineText) -> str:
    left = " ".join(line.left.split()[-CITED_WORDS:])
    right = " ".join(line.right.split()[:CITED_WORDS])
    near = LineText(line.number, line.ref, left, line.kwic, right, line.spaces)
    return LOOSE_SPACE.sub("", joined(near).text).lstrip(",.;: ")
