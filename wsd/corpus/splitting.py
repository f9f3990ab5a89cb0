"""Plain text as sentences, tokens and lemmas. What stands between two spaces is looked into once, however often it
comes; all else is done on arrays."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate

import numpy as np
import polars as pl

from wsd.corpus.arrays import ranges
from wsd.formats.corpus.blocks import Block, distinct, with_look_ahead
from wsd.language import ONE_WORD, lemmatise_all, sentences, tokens

_MAY_END_INSIDE = r"[\p{Sentence_Terminal};\x{37e}]."
"""A paragraph without this is one sentence. The semicolons are Greek question marks."""
_MOST_REMEMBERED = 1_000_000
"""How many lemmas are kept from one block to the next."""


def split(batches: Iterable[list[str]], language: str) -> Iterator[Block]:
    """A block with `word` and `lemma` for each batch of paragraphs, whose words are parted by single spaces."""
    lemmas: dict[str, str] = {}
    series = (pl.Series(batch, dtype=pl.String) for batch in batches)
    for paragraphs, (words, rows, glued) in with_look_ahead(partial(_tokens, language=language), series):
        if len(lemmas) > _MOST_REMEMBERED:
            lemmas.clear()
        forms = words.to_list()
        unseen = [form for form in forms if form not in lemmas]
        lemmas.update(zip(unseen, lemmatise_all(unseen, language), strict=True))
        token_ends = words.str.len_chars().to_numpy().take(rows).cumsum(dtype=np.int64)
        positions, tags = _tags(paragraphs, token_ends, language)
        columns = {"word": words, "lemma": pl.Series([lemmas[form] for form in forms], dtype=pl.String)}
        yield Block(columns, positions, tags, glued, rows=rows)


def _tokens(paragraphs: pl.Series, language: str) -> tuple[pl.Series, np.ndarray, np.ndarray]:
    """The distinct words, which of them each token is, and the tokens that no space follows."""
    chunks, chunk_ids = distinct(paragraphs.str.split(" ").explode())
    mixed = (~chunks.str.contains(ONE_WORD)).arg_true()
    spaced = [" ".join(tokens(chunk, language)) for chunk in chunks.gather(mixed).to_list()]
    parts = chunks.scatter(mixed, pl.Series(spaced, dtype=pl.String)).str.split(" ")
    words, word_ids = distinct(parts.explode())
    counts = parts.list.len().to_numpy().astype(np.int64)
    ends = counts.cumsum()
    places = ranges((ends - counts).take(chunk_ids), ends.take(chunk_ids))
    is_glued = np.ones(len(word_ids), bool)
    is_glued[ends - 1] = False
    return words, word_ids.take(places), np.flatnonzero(is_glued.take(places))


def _tags(paragraphs: pl.Series, token_ends: np.ndarray, language: str) -> tuple[np.ndarray, pl.Series]:
    """Where each `<p>` and `<s>` stands. Until the end, places count the characters that are not spaces."""
    lengths = (paragraphs.str.len_chars() - paragraphs.str.count_matches(" ", literal=True)).to_numpy()
    starts = lengths.cumsum(dtype=np.int64) - lengths
    several = paragraphs.str.contains(_MAY_END_INSIDE).to_numpy()
    sentence_starts = starts[~several].tolist()
    for start, paragraph in zip(starts[several].tolist(), paragraphs.filter(several).to_list(), strict=True):
        sizes = [len(sentence) - sentence.count(" ") for sentence in sentences(paragraph, language)[:-1]]
        sentence_starts += accumulate(sizes, initial=start)
    token_starts = np.r_[0, token_ends]
    positions = token_starts.searchsorted(np.r_[starts, np.sort(sentence_starts)])
    order = positions.argsort(kind="stable")
    return positions[order], pl.Series(["<p>", "<s>"]).gather((order >= len(starts)).astype(np.uint8))
