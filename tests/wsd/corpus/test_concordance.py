import re
from math import log2

import numpy as np
import pytest

from wsd.corpus import concordance, context, keywords, statistics
from wsd.corpus.engine import search
from wsd.corpus.senses import SenseTags

SENTENCES = ["chata má klíč", "Čaj má klíče", "hora nemá klíč", "cena má klíč", "čaj má cenu"]
KEY = '[lemma="klíč"]'


@pytest.fixture(scope="module")
def index(indexed):
    text = ""
    for number, sentence in enumerate(SENTENCES):
        tokens = "".join(f"{word}|{word.lower().replace('klíče', 'klíč')}\n" for word in sentence.split())
        text += f'<doc year="{2000 - number // 3}">\n' * (number % 3 == 0) + f"<s>\n{tokens}</s>\n"
    return indexed(text, "cs", attributes=["word", "lemma"])


@pytest.mark.parametrize(
    ("query", "by", "expected"),
    [
        ("<s> []", "kwic", [9, 3, 12, 6, 0]),
        (KEY, "left", [11, 5, 2, 8]),
        (KEY, "right", [8, 11, 2, 5]),
        (KEY, "doc.year", [11, 2, 5, 8]),
    ],
)
def test_sorting_follows_the_language(index, query, by, expected):
    starts = concordance.sort(index, search(index, query), by).starts.tolist()
    assert starts == expected


def test_a_larger_sample_begins_with_the_smaller(index):
    hits = search(index, "[]")
    small, large, other = (concordance.sample(hits, *how).starts.tolist() for how in ((4, 1), (99, 1), (99, 2)))
    assert small == large[:4] and sorted(large) == list(range(15)) and other != large


def test_lines_are_whole_sentences_inside_the_document(index):
    assert [(it.left, it.right) for it in context.lines(index, [4, 8], [5, 9], around=0)] == [
        ("Čaj", "klíče"),
        ("hora nemá", ""),
    ]
    assert context.lines(index, [8], [9])[0].left == "chata má klíč Čaj má klíče hora nemá"
    assert context.lines(index, [8], [9])[0].right == ""


@pytest.mark.parametrize(
    ("query", "by", "expected"),
    [
        (KEY, "word", [("klíč", 3), ("klíče", 1)]),
        ('".*má" []', "lemma", [("má klíč", 3), ("má cenu", 1), ("nemá klíč", 1)]),
        (KEY, "doc.year", [("2000", 3), ("1999", 1)]),
    ],
)
def test_frequencies_lead_back_to_their_hits(index, query, by, expected):
    rows, distinct = statistics.frequencies(index, search(index, query), query, by, 10)
    assert [(row.value, row.count) for row in rows] == expected and distinct == len(expected)
    assert [len(search(index, row.query)) for row in rows] == [row.count for row in rows]
    assert rows[0].per_million == pytest.approx(3e6 / (9 if "." in by else 15))


@pytest.mark.parametrize("seed", range(10))
def test_each_senses_frequency_is_what_its_query_finds(index, seed):
    rng = np.random.default_rng(seed)
    names = [("a%x", "x"), ("a%y", "y", "a%x"), ("b%x", "x"), ("b%x", "z"), ("c%z", "z")]
    tags = SenseTags(rng.integers(0, 15, 12), rng.integers(0, len(names), 12), names, np.full(12, np.nan))
    query = rng.choice(["[]", "[] []", "<s/>"])
    rows, distinct = statistics.sense_frequencies(index, search(index, query), query, tags, 10)
    assert {row.value for row in rows} == set(tags.keys()) and distinct == len(rows)
    assert [len(search(index, row.query, lambda: tags)) for row in rows] == [row.count for row in rows]
    assert rows == sorted(rows, key=lambda row: (-row.count, row.value))


def test_collocations(index):
    (row,) = statistics.collocations(index, search(index, KEY), KEY, "lemma", 1, 0, 10)
    assert (row.value, row.count, row.frequency, len(search(index, row.query))) == ("má", 3, 4, 3)
    assert (row.log_dice, row.mutual_information) == pytest.approx((14 + log2(6 / 8), log2(3 * 15 / 16)))


def test_a_phrase_is_narrowed_to_its_headword(index):
    hits = search(index, f"[] [] {KEY}")
    assert keywords.lemmas(index, hits, f"[] [] {KEY}") == ["klíč"]
    assert keywords.narrowed(index, hits, "klíč").starts.tolist() == [2, 5, 8, 11]


@pytest.mark.parametrize("text", ["He said, “Come in,” and left.", "Řekl: „Pojď dál,“ a odešel."])
def test_quotation_marks_lean_as_the_corpus_uses_them(indexed, text):
    tokens = re.findall(r"\w+|\S", text)
    unglued = indexed("\n".join(tokens) + "\n", attributes=["word"])
    assert context.texts(unglued, np.array([0]), np.array([len(tokens)])) == [text]
