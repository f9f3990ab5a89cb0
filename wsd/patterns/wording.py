"""A pattern as an entry would print it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix

import numpy as np

from wsd.patterns.cues import Cue, Match
from wsd.patterns.roles import NUMBER, POSSESSIVE, Role
from wsd.patterns.surroundings import REACH, WIDTH, Surroundings
from wsd.predict.context import LOOSE_SPACE

READ = 500
"""So many of a pattern's hits are read for its spellings."""
FIXED = 0.8
"""A form or a capital belongs to a pattern if this share of its hits have it."""
LEAST_ANALOGIES = 2
"""So many other words must change their ending in one way, before a word is printed with that ending."""
SIGNS = {NUMBER: "#", POSSESSIVE: "…"}
"""What is printed for a class of words."""

Words = tuple[str, ...]


@dataclass
class Printer:
    around: Surroundings
    headword: str
    is_literal: bool = False
    """Whether to print only what a text could have: a real number for `#`, and real words for a gap."""

    def wording(self, cue: Cue, rows: np.ndarray) -> str:
        """The commonest spelling or, for a collocation that inflects, the one with the headword."""
        if cue.match is Match.PARTNER:
            return self._together(cue.after[0], rows) if self.is_literal else self._with_partner(cue.after[0])
        spelt = self.spellings(cue, rows)
        if not spelt:
            return text(tuple(SIGNS.get(it, it) for it in (*cue.before, cue.keyword or self.headword, *cue.after)))
        commonest = spelt.most_common(1)[0][0]
        governs = bool(cue.after) and self.around.roles[rows[0], REACH + len(cue.after)] != Role.CONTENT
        if governs or cue.match is Match.FORMS:
            return text(commonest)
        place = len(cue.before)
        same_form = sum(count for words, count in spelt.items() if words[place].lower() == commonest[place].lower())
        is_fixed = same_form >= FIXED * spelt.total()
        basic = [words for words, _ in spelt.most_common() if words[place].lower() == self.headword.lower()]
        if basic:
            return text(commonest if is_fixed else basic[0])
        cited = None if cue.after else self._cited(commonest)
        # A name that is always declined in the hits is still cited in its basic form; one that is plural is not.
        is_declined_name = cue.match is Match.NAME and cited is not None and cited[:-1] != commonest[:-1]
        return text(cited if cited and (is_declined_name or not is_fixed) else commonest)

    def as_written(self, cue: Cue, row: int) -> str:
        """As one hit has it."""
        if cue.match is Match.PARTNER:
            return self._with_partner(cue.after[0])
        return text(next(iter(self.spellings(cue, np.array([row])))))

    def spellings(self, cue: Cue, rows: np.ndarray) -> Counter[Words]:
        """How a run of words is written, in some of its hits. A capital stays only where nearly all have it."""
        some = rows[:: len(rows) // READ + 1]
        table = self.around.written[some, REACH - len(cue.before) : REACH + 1 + len(cue.after)]
        columns = []
        for wanted, numbers in zip((*cue.before, cue.keyword, *cue.after), table.T.tolist(), strict=True):
            is_sign = wanted == NUMBER and not self.is_literal
            column = [SIGNS[NUMBER] if is_sign else self.around.words[number] for number in numbers]
            has_capital = sum(not word.islower() for word in column) >= FIXED * len(column)
            columns.append(column if has_capital else [word.lower() for word in column])
        return Counter(zip(*columns, strict=True))

    def _cited(self, words: Words) -> Words | None:
        """Modifiers and keyword in the headword's form, by analogy: *druhé straně*, *druhá strana*."""
        *modifiers, keyword = words
        cited = []
        for word in modifiers:
            changes = Counter(self._changes[keyword.lower(), word[-1].lower()].values())
            fitting = [(change, count) for change, count in changes.most_common() if word.endswith(change[0])]
            if not fitting or fitting[0][1] < max(LEAST_ANALOGIES, FIXED * sum(count for _, count in fitting)):
                return None
            old, new = fitting[0][0]
            cited.append(word.removesuffix(old) + new)
        return *cited, self.headword.capitalize() if keyword[0].isupper() else self.headword

    @cached_property
    def _changes(self) -> defaultdict[tuple[str, str], dict[int, tuple[str, str]]]:
        """For a form of the keyword and the last letter before it: how each such word ends before the headword."""
        around = self.around
        rows = np.flatnonzero(around.roles[:, REACH - 1] == Role.CONTENT)
        rows = rows[:: len(rows) // (10 * READ) + 1]
        pairs = np.c_[around.lemmas[rows, REACH - 1], around.forms[rows, REACH - 1 : REACH + 1]]
        seen = Counter(map(tuple, pairs.tolist()))
        headword = around.ids.get(self.headword.lower())
        basic = {lemma: form for (lemma, form, keyword), _ in reversed(seen.most_common()) if keyword == headword}
        changes: defaultdict[tuple[str, str], dict[int, tuple[str, str]]] = defaultdict(dict)
        for lemma, form, keyword in seen:
            if lemma in basic:
                old = around.words[form]
                new = around.words[basic[lemma]]
                stem = len(commonprefix([old, new]))  # noqa: RUF071 (words, not paths)
                changes[around.words[keyword], old[-1]][lemma] = old[stem:], new[stem:]
        return changes

    def _together(self, lemma: str, rows: np.ndarray) -> str:
        """The keyword and a word near it as they most often stand, with only function words between them."""
        around = self.around
        some = rows[:: len(rows) // READ + 1]
        found = np.argwhere(around.lemmas[some] == around.ids.get(lemma, -1))
        hits = some[found[:, 0]]
        columns = found[:, 1]
        places = np.arange(WIDTH)
        between = (places > np.minimum(columns, REACH)[:, None]) & (places < np.maximum(columns, REACH)[:, None])
        parting = (around.roles[hits] == Role.MARK) | (around.roles[hits] == Role.CONTENT)
        joined = (columns != REACH) & ~(between & parting).any(1)
        if not joined.any():
            is_before = (columns < REACH).sum() > (columns > REACH).sum()
            return f"{lemma} … {self.headword}" if is_before else f"{self.headword} … {lemma}"
        cue, own = self._commonest_run(hits[joined], columns[joined], between[joined])
        spelt = self.spellings(cue, own)
        basic = [words for words, _ in spelt.most_common() if {lemma, self.headword} <= set(words)]
        return text(basic[0]) if basic and len(cue.words) > 1 else self.wording(cue, own)

    def _commonest_run(self, rows: np.ndarray, columns: np.ndarray, between: np.ndarray) -> tuple[Cue, np.ndarray]:
        """Of the lemmas from the keyword to each row's column, and the rows that have it. The earliest wins a tie."""
        lemmas = self.around.lemmas[rows]
        runs = list(map(bytes, np.c_[columns, lemmas * between]))
        commonest = Counter(runs).most_common(1)[0][0]
        own = np.flatnonzero([run == commonest for run in runs])
        column = columns[own[0]]
        words = tuple(self.around.words[word] for word in lemmas[own[0]].tolist())
        return Cue(Match.LEMMAS, words[column:REACH], after=words[REACH + 1 : column + 1]), rows[own]

    def _with_partner(self, lemma: str) -> str:
        partners = self.around.partners
        sides = partners[2, partners[1] == self.around.ids.get(lemma, -1)]
        return f"{lemma} … {self.headword}" if sides.sum() < 0 else f"{self.headword} … {lemma}"


def text(words: Words) -> str:
    return LOOSE_SPACE.sub("", " ".join(words)).replace(" - ", "-")
