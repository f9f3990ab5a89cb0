"""A word's model, on running text; and new senses."""

import re
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import pytest

from harness.key_studies import key_lines
from tests.support import tiny_models
from tests.support.tagged_corpora import key_model
from wsd import tagging
from wsd.corpus import engine
from wsd.corpus.importing import import_corpus
from wsd.headwords import Headword
from wsd.lines import Line
from wsd.messages import InputError
from wsd.predict import models
from wsd.predict.arrays import normalise
from wsd.tagging import Model, model, novelty, text


def one_sense(lemma, language):
    return Model.fit([Line("", lemma, "")] * 9, [1] * 9, lemma, language)


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("models-en.zip", "w") as archive:
        archive.writestr("key.1.safetensors", key_model().named({1: "lock", 2: "music", 3: "button"}).to_bytes())
    manual = (Path(__file__).parents[3] / "docs" / "tagging.md").read_text("utf-8")
    for code, printed in re.findall(r"```python\n(.*?)```\s+prints\s+```\n(.*?)```", manual, re.DOTALL):
        exec(code, {})
        assert capsys.readouterr().out == printed
    assert Path("key.safetensors").exists()


def test_offsets_are_code_points_of_the_text_as_it_was_given():
    given = "😀 " + unicodedata.normalize("NFD", "Žil ve VAZBĚ.\r\n\r\n") + "A tak dál. " * 40 + "Vazby 😀 vazbou"
    (tags,) = tagging.tag([one_sense("vazba", "cs")], [given])
    assert [unicodedata.normalize("NFC", given[it.start : it.end]) for it in tags] == ["VAZBĚ", "Vazby", "vazbou"]


@pytest.mark.parametrize(
    ("language", "lemmas", "sentence"),
    [
        ("en", ["leave", "give up", "mouse", "be", "e-mail"], "The mice left, gave it up, and were sent an e-mail."),
        ("cs", ["vést", "snažit se", "člověk", "dobrý"], "Lidé se nesnažili, vedli lepší život a byl veden."),
        ("de", ["anrufen", "Haus", "gehen"], "Er rief die Häuser an und ging."),
        ("zh", ["银行"], "我去银行了。"),
    ],
)
def test_looking_first_for_likely_words_loses_none(language, lemmas, sentence):
    expected = {(lemma, span) for lemma in lemmas for span in Headword(lemma, language).spans(sentence)}
    assert len(expected) >= len(lemmas)
    assert {(it.lemma, it.span) for it in text.find(lemmas, [sentence], language)} == expected


def test_a_phrasal_verb_takes_its_occurrences_from_the_bare_one():
    (tags,) = tagging.tag([one_sense("give", "en"), one_sense("give up", "en")], ["Give it up. Give me that."])
    assert [it.lemma for it in tags] == ["give up", "give"]


def test_confidence_grows_with_the_decided_lines_and_is_low_without_a_clue():
    texts = ["The rusty key opened the gate.", "A key."]
    few, many = (tagging.tag([key_model(count=count)], texts) for count in (3, 60))
    assert few[0][0].confidence < 0.6 < 0.9 < many[0][0].confidence < 1
    assert many[1][0].confidence < 0.7


def test_a_large_study_teaches_with_all_its_rare_senses():
    labels = np.ones(20_000, int)
    labels[[5, 19_999]] = 2
    taken = model.teaching(labels)
    assert len(taken) == model.MOST_LINES and {5, 19_999} <= set(taken)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"keys", b"kees")]
)
def test_a_damaged_model_is_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        Model.from_bytes(damage(key_model().to_bytes()))


def compared(old, new, encoder=""):
    labels = np.array([{"lock": 1, "music": 2, "button": 3}[line.ref.split(".")[0]] for line in old])
    return novelty.compare(novelty.Comparison("key", "en", encoder, old, labels, np.ones(len(old), bool), new))


def test_a_sense_that_the_study_lacks_stands_out():
    new = key_lines(60, seed=2)
    whole = key_lines(60)
    lacking = compared([line for line in whole if "music" not in line.ref], new)
    assert lacking.score > 2 > 0.7 > compared(whole, new).score
    assert [new[line].ref[:5] for line in lacking.lines] == ["music"] * 5


def test_it_stands_out_with_an_encoder_too(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "default_cache", lambda: tmp_path / "cache")
    encoder = str(tiny_models.checkpoint(tmp_path / "source"))
    new, whole = key_lines(60, seed=2), key_lines(60)
    lacking = compared([line for line in whole if "music" not in line.ref], new, encoder)
    assert lacking.score > compared(whole, new, encoder).score > 0


def test_copies_of_one_line_are_no_sense_and_a_moved_share_is_named():
    whole = key_lines(60)
    assert (
        compared(whole, [*key_lines(60, seed=2), *[Line("All rights to the", "key", "are reserved.")] * 20]).score < 0.7
    )
    assert compared(whole, whole[:2]) == novelty.Novelty(0, [], [])
    assert not compared(whole, key_lines(60, seed=2)).moves
    rising = compared(whole, key_lines(150, seed=2)[1::3]).moves[0]
    assert (rising.sense, round(rising.old, 2), rising.new) == (2, 0.33, 1)


def strangeness(new_senses, genre=0.0, decided=40, unit=1.0):
    """Made-up vectors of a study with senses 1 and 2. A sense moves the keyword and its mask, and a genre all three."""
    random = np.random.default_rng(0)
    senses = np.r_[[1, 2] * 20, new_senses]
    new = np.arange(40, len(senses))
    directions = random.normal(size=(4, 1, 96))
    encoded = directions[senses] * [[0.6], [0.1], [0.6]] + random.normal(size=(len(senses), 3, 96)) * [[1], [0.5], [1]]
    encoded[new] += genre * directions[0] * [[1], [0.6], [1]]
    vectors = normalise((encoded - encoded.mean(0)).reshape(len(senses), -1))
    return novelty.strangeness(vectors, unit * encoded, np.where(np.arange(len(senses)) < decided, senses, 0), new)


@pytest.mark.parametrize("new_senses", [[3] * 60, [3] * 16 + [1, 2] * 22], ids=["all lines", "a quarter"])
def test_a_new_sense_outranks_a_greater_change_of_genre(new_senses):
    only_genre = strangeness([1, 2] * 30, genre=0.8)[0]
    for genre in 0, 0.8:
        score, shown = strangeness(new_senses, genre)
        assert score > only_genre
        assert [new_senses[line] for line in shown] == [3] * 5


def test_a_known_sense_that_takes_over_is_not_new():
    assert strangeness([2] * 60)[0] < 0.7 < 2 < strangeness([3] * 60)[0]


def test_the_score_needs_no_particular_scale_of_the_encoder_and_few_lines():
    assert strangeness([3] * 9, unit=20)[0] == pytest.approx(strangeness([3] * 9)[0], rel=0.01)
    assert np.isfinite(strangeness([3] * 3, decided=1)[0])


@pytest.mark.parametrize(("unit", "expected"), [("s", [0, 3, 34]), ("p", [0, 34])])
def test_hits_that_share_their_context_count_once(tmp_path, unit, expected):
    parts = ["key a key", "key" + " a" * 30, "key"]
    rows = [row for part in parts for row in (f"<{unit}>", *part.split(), f"</{unit}>")]
    (tmp_path / "a.vert").write_text("\n".join(rows) + "\n", "utf-8")
    index = import_corpus([tmp_path / "a.vert"], tmp_path / "index", "en", ["word"], "vertical")
    assert sorted(novelty.sampled(index, engine.search(index, '"key"'), 1).starts) == expected
