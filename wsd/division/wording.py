"""Groups' marks in the words of their lines. They are found as lemmas, and two lemmas seldom agree in grammar."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from wsd.division.groups import COUNTED, SHOWN_NUMBER, Mark
from wsd.division.kinds import Group, Screen
from wsd.lines import Parts, spaced
from wsd.predict.context import NUMBER, context_words
from wsd.predict.features import Features
from wsd.predict.settings import MAX_WINDOW

READ = 30
"""A mark's commonest form is sought in so many of the lines that have it."""

Occurrence = tuple[int, int]
"""A line, and a column of `Context.words`."""


def as_written(screen: Screen, features: Features, read: Callable[[set[int]], Mapping[int, Parts]]) -> Screen:
    """The screen with each mark in the form that its group most often has, and a relation as its collocate.

    `read` gives lines by their numbers.
    """
    found = {(group.key, name): _find(features, group, name) for group in screen.groups for name in group.marks}
    lines = read({line for _place, occurrences in found.values() for line, _column in occurrences})

    def commonest(group: Group, name: str) -> str:
        place, occurrences = found[group.key, name]
        forms = Counter(_form(lines[line], column, place) for line, column in occurrences)
        return forms.most_common(1)[0][0] if forms else name.rpartition(": ")[2]

    def worded(group: Group) -> Group:
        return replace(group, marks=list(dict.fromkeys(commonest(group, name) for name in group.marks)))

    return replace(screen, groups=list(map(worded, screen.groups)))


def _find(features: Features, group: Group, name: str) -> tuple[int, list[Occurrence]]:
    """A mark's place, and where it stands in some of its group's lines. A relation stands nowhere."""
    place, feature = _mark_named(features, name)
    members = np.flatnonzero(features.clusters == features.clusters[group.lines[0]])[:COUNTED]
    rows, columns = np.nonzero(features.context.words[members] == feature)
    if place:
        is_beside = columns == MAX_WINDOW - (place < 0)
        rows = rows[is_beside]
        columns = columns[is_beside]
    return place, list(zip(members[rows[:READ]].tolist(), columns[:READ].tolist(), strict=True))


def _mark_named(features: Features, name: str) -> Mark:
    """The inverse of `groups.name_of`. No word has a space in it."""
    before = name.removesuffix(f" {features.lemma}")
    after = name.removeprefix(f"{features.lemma} ")
    if before != name:
        return -1, _feature(features, before)
    return int(after != name), _feature(features, after)


def _feature(features: Features, word: str) -> int:
    return features.context.ids.get(word.replace(SHOWN_NUMBER, NUMBER), -1)


def _form(line: Parts, column: int, place: int) -> str:
    left, right = context_words(line)
    word = [*left, *right][column - MAX_WINDOW + len(left)]
    if word[0].isdigit():
        word = SHOWN_NUMBER
    if place < 0:
        _, _, between = line.left.rpartition(left[-1])
        is_attached = not spaced(line)[0] and len(between) <= 1
        return word + (between if is_attached else " ") + line.kwic
    if place > 0:
        between, _, _ = line.right.partition(right[0])
        is_attached = not spaced(line)[1] and len(between) <= 1
        return line.kwic + (between if is_attached else " ") + word
    return word
