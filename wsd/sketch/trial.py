"""Trying one rule on the start of a corpus, fast enough to follow typing."""

from typing import NamedTuple

import numpy as np

from wsd.corpus.arrays import ascending
from wsd.corpus.context import lines
from wsd.corpus.index import Index
from wsd.lines import Line
from wsd.sketch.arrays import pack, unpack
from wsd.sketch.grammar import Grammar
from wsd.sketch.rules import bindings, parse_rule, windows

TOKENS = 300_000
SECONDS = 3
SHOWN = 15


class Trial(NamedTuple):
    tokens: int
    matches: int
    pairs: list[tuple[str, str, int]]
    """The commonest headwords and collocates, with their counts."""
    lines: list[Line]
    """Each has the stretch from one labelled token to the other as its keyword."""


def try_rule(index: Index, grammar: Grammar, text: str) -> Trial:
    """What a rule would find as a part of the grammar."""
    rule = parse_rule(text.replace("\\\n", " "), grammar.default_attribute, 1, {1})
    window = windows(index, TOKENS)[0]
    bound = bindings(index, rule, grammar.limit, window, SECONDS)
    heads = bound[1]
    partners = bound.get(2, bound[1])
    heads, partners = unpack(ascending(pack(heads, partners)[(heads >= 0) & (partners >= 0)]))
    keys, counts = np.unique(pack(index.lemmas.ids[heads], index.lemmas.ids[partners]), return_counts=True)
    best = np.argsort(-counts, kind="stable")[:SHOWN]
    headwords, collocates = map(index.lemmas.lexicon.take, unpack(keys[best]))
    some = slice(None, None, len(heads) // SHOWN + 1)
    shown = lines(index, np.minimum(heads, partners)[some], np.maximum(heads, partners)[some] + 1)
    return Trial(len(window), len(heads), list(zip(headwords, collocates, counts[best].tolist(), strict=True)), shown)
