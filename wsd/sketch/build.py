"""Run a grammar over a corpus, and store every word's sketch. `sketches.Sketches` says what the files hold."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsd.corpus.arrays import ascending
from wsd.corpus.index import Index
from wsd.messages import InputError, LimitError, Progress, no_progress
from wsd.sketch.arrays import pack, run_starts, sorted_with_order, unpack
from wsd.sketch.grammar import THIRD, Definition, Grammar, parse_grammar
from wsd.sketch.rules import Bindings, bindings, windows
from wsd.sketch.sketches import ARRAYS, FORMAT, Sketches

MAX_RELATIONS = 20_000
MAX_THIRDS = 1_000
"""The commonest third words of a trinary relation that are kept. Beyond them a large corpus has tagging errors."""
MAX_MATCHES_PER_TOKEN = 20
LEAST_TOKENS = 100_000
"""A smaller corpus is allowed as many matches as one of this size."""
TRIAL_TOKENS = 100
"""How many tokens a rule is run on to check it."""
SECONDS = 120
"""For one rule in one window."""


class Found(NamedTuple):
    """Some matches of one relation: the positions of the headword, the collocate and any third word."""

    heads: np.ndarray
    partners: np.ndarray
    thirds: np.ndarray


class Instances(NamedTuple):
    """All matches of one relation, each pair of tokens once."""

    name: str
    shared_name: str
    template: str
    """The name in the grammar, before a third word is put into it."""
    unary: bool
    heads: np.ndarray
    partners: np.ndarray


def check_grammar(index: Index, text: str) -> Grammar:
    """The grammar, if its rules can run on this corpus."""
    grammar = parse_grammar(text)
    for rule in grammar.rules:
        bindings(index, rule, grammar.limit, range(min(len(index), TRIAL_TOKENS)), SECONDS)
    for definition in grammar.definitions:
        for attribute in THIRD.findall(" ".join(definition.names)):
            if attribute and attribute not in index.attributes:
                raise InputError(
                    "Line {line}: the corpus has no attribute {name}.", line=definition.line, name=attribute
                )
    return grammar


def build_sketches(index: Index, text: str, folder: Path, progress: Progress = no_progress) -> Sketches:
    """Write the sketches by the grammar `text` into a new folder, one relation at a time."""
    grammar = check_grammar(index, text)
    folder.mkdir(parents=True)
    for name in ARRAYS:
        (folder / name).touch()
    rank = {name: i for i, name in enumerate(grammar.order)}
    relations: list[tuple[str, str, int]] = []
    written = 0
    for instances in find_relations(index, grammar, progress):
        if len(relations) == MAX_RELATIONS:
            raise LimitError("The trinary rules give more than {limit} relations.", limit=MAX_RELATIONS)
        for name, array in _arrays(index, instances, len(relations), written).items():
            with (folder / name).open("ab") as file:
                array.astype(ARRAYS[name], copy=False).tofile(file)
        relations.append((instances.name, instances.shared_name, rank.get(instances.template, len(grammar.order))))
        written += len(instances.heads)
    description = {"format": FORMAT, "grammar": text, "relations": relations}
    (folder / "sketches.json").write_text(json.dumps(description), "utf-8")
    return Sketches(index, folder)


def find_relations(index: Index, grammar: Grammar, progress: Progress = no_progress) -> Iterator[Instances]:
    """Each relation that has matches, as soon as the last definition that adds to it has run."""
    last = {name: definition for definition in grammar.definitions for name in definition.names}
    found: dict[str, list[Found]] = defaultdict(list)
    parts = windows(index)
    step = 0
    steps = len(grammar.rules) * len(parts)
    total = 0
    for definition in grammar.definitions:
        for rule in definition.rules:
            for window in parts:
                for name, some in _directions(definition, bindings(index, rule, grammar.limit, window, SECONDS)):
                    found[name].append(some)
                    total += len(some.heads)
                if total > MAX_MATCHES_PER_TOKEN * max(len(index), LEAST_TOKENS):
                    raise LimitError(
                        "Line {line}: the rules so far match more than {limit} times a token. Make them more specific.",
                        line=rule.line,
                        limit=MAX_MATCHES_PER_TOKEN,
                    )
                step = step + 1
                progress(step / steps)
        for name, shared_name in dict(zip(definition.names, definition.shared_names, strict=True)).items():
            if last[name] is definition:
                whole = Found(*map(np.concatenate, zip(*found.pop(name), strict=True)))
                yield from _instances(index, name, shared_name, definition, whole)


def _directions(definition: Definition, bound: Bindings) -> Iterator[tuple[str, Found]]:
    complete = np.all([bound[label] >= 0 for label in definition.labels], axis=0)
    first = bound[1][complete]
    second = bound[2][complete] if 2 in definition.labels else first
    third = bound[3][complete] if 3 in definition.labels else first
    yield definition.names[0], Found(first, second, third)
    if "SYMMETRIC" in definition.kinds:
        yield definition.names[0], Found(second, first, third)
    if "DUAL" in definition.kinds:
        yield definition.names[1], Found(second, first, third)


def _instances(index: Index, name: str, shared_name: str, definition: Definition, found: Found) -> Iterator[Instances]:
    pairs = pack(found.heads, found.partners)
    if not len(pairs):
        return
    if "TRINARY" not in definition.kinds:
        yield Instances(name, shared_name, name, "UNARY" in definition.kinds, *unpack(ascending(pairs)))
        return
    column = index.attributes.get(THIRD.findall(name)[0], index.lemmas)
    third_ids, order = sorted_with_order(column.ids[found.thirds])
    parts = np.split(order, run_starts(third_ids)[1:])
    for rows in sorted(parts, key=len, reverse=True)[:MAX_THIRDS]:
        third = column.at(found.thirds[rows[:1]])[0].replace("\\", r"\\")
        heads, partners = unpack(ascending(pairs[rows]))
        yield Instances(THIRD.sub(third, name), THIRD.sub(third, shared_name), name, False, heads, partners)


def _arrays(index: Index, instances: Instances, number: int, written: int) -> dict[str, np.ndarray]:
    lemmas = index.lemmas
    partners = np.full(len(instances.heads), len(lemmas.lexicon)) if instances.unary else lemmas.ids[instances.partners]
    collocates, by_collocate = sorted_with_order(partners)
    headwords, by_headword = sorted_with_order(lemmas.ids.take(instances.heads).take(by_collocate))
    pairs = pack(headwords, collocates.take(by_headword))
    starts = run_starts(pairs)
    counts = np.diff(starts, append=len(pairs))
    headwords, collocates = unpack(pairs[starts])
    return {
        "keys": pack(np.array(number), headwords),
        "collocates": collocates,
        "counts": counts,
        "totals": np.bincount(collocates, counts)[collocates],
        "starts": starts + written,
        "heads": instances.heads.take(by_collocate).take(by_headword),
    }
