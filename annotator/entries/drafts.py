"""A division's whole entry, for its page and for the writers of files."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from annotator.divisions import frequencies, synsets, usage
from annotator.entries import heads, offers, quoting
from annotator.models.divisions import Division
from annotator.models.studies import Study
from wsd.division import state
from wsd.division.entry import Heading, headings, signpost
from wsd.division.frequencies import Portion
from wsd.division.state import Kind
from wsd.formats.dictionary.draft import Citation, Draft, DraftSense, Label

UNCHOSEN = 2
"""How many examples a sense gets where nobody has chosen any. Only a line that a person placed can be one."""
LACKS = {"definition": _("a definition"), "examples": _("chosen examples"), "name": _("the words of a phrase")}
"""What `wsd.division.entry.lacks` can find."""


@dataclass(frozen=True)
class Part:
    """A class of lines as the entry shows it."""

    heading: Heading
    sense: state.Sense
    written: DraftSense
    """Without its children, its synset, and the kinds of its usage labels."""
    portion: Portion
    is_chosen: bool
    """Whether a person chose its examples."""
    is_parent: bool

    @property
    def number(self) -> int:
        return self.heading.number

    @property
    def is_printed(self) -> bool:
        """Another word never is, a name once it is defined, and a sense or phrase unless it is quite empty."""
        if not self.sense.kind.is_use:
            return self.sense.kind is Kind.NAME and bool(self.written.label and self.sense.definition)
        return bool(self.portion.decided or self.is_parent or self.sense.definition or self.written.label)


def parts(division: Division, current: state.Division) -> list[Part]:
    """Every class, in reading order."""
    portions = frequencies.portions(division, current)
    outline = headings(current.senses, {number: portion.own for number, portion in portions.items()})
    parents = {heading.parent for heading in outline}
    chosen = chosen_examples(division.study, current)
    wanting = [number for number, sense in current.senses.items() if number not in chosen and sense.kind.is_use]
    best = offers.examples(division, current, wanting, UNCHOSEN, proposed=False)
    found = []
    for heading in outline:
        number = heading.number
        sense = current.senses[number]
        examples = list(chosen.get(number, {}).values()) or [offer.citation for offer in best.get(number, [])]
        written = DraftSense(
            number,
            round(portions[number].own),
            signpost(sense) or (division.study.lemma if sense.kind is Kind.PHRASE else ""),
            sense.definition,
            sense.synonyms,
            sense.hyperonym,
            examples=tuple(examples),
            kind=sense.kind,
            mark=heading.mark,
            usage=tuple(map(Label, sense.usage)),
            pattern=sense.pattern,
            collocations=tuple(collocation.text for collocation in sense.collocations),
        )
        found.append(Part(heading, sense, written, portions[number], number in chosen, number in parents))
    return found


def chosen_examples(study: Study, current: state.Division) -> dict[int, dict[int, Citation]]:
    """For each sense that has any, its examples by their lines, shortened as they were."""
    chosen = current.examples()
    if not chosen:
        return {}
    whole = quoting.citations(study, (example.line for held in chosen.values() for example in held))
    return {
        number: {example.line: quoting.shortened(whole[example.line], example) for example in held}
        for number, held in chosen.items()
    }


def draft(division: Division) -> Draft:
    study = division.study
    linked = synsets.synsets(division)
    kinds = usage.kinds(study)
    senses = [looked_up(sense, linked, kinds) for sense in printed(division)]
    pos = heads.pos_of(study)
    return Draft(study.lemma, study.language, pos, senses, study.project.name, heads.pos_name(study, pos))


def printed(division: Division) -> list[DraftSense]:
    """The top senses with all below them, as far as the division alone tells."""
    below: dict[int, list[DraftSense]] = {}
    for part in reversed(parts(division, division.load())):
        if part.is_printed:
            children = tuple(reversed(below.pop(part.number, [])))
            lines = part.written.lines + sum(child.lines for child in children)
            below.setdefault(part.heading.parent, []).append(replace(part.written, lines=lines, children=children))
    return below.get(0, [])[::-1]


def looked_up(sense: DraftSense, linked: Mapping[int, str], kinds: Mapping[str, str]) -> DraftSense:
    """With its synset, and the kinds of its usage labels; and likewise its children."""
    return replace(
        sense,
        synset=linked.get(sense.number, ""),
        usage=tuple(Label(label.text, kinds.get(label.text, "")) for label in sense.usage),
        children=tuple(looked_up(child, linked, kinds) for child in sense.children),
    )
