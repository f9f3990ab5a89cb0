import pytest

from wsd.corpus import frequency_list, occurrences
from wsd.corpus.importing import import_corpus


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("cs", "Během roku kvůli dvěma zákonům, avšak včetně místa.", {"rok", "zákon", "místo"}),
        ("en", "Despite two laws, nobody walked towards the house.", {"law", "walk", "house"}),
    ],
)
def test_untagged_text_gives_its_content_words_alone(tmp_path, language, text, lemmas):
    (tmp_path / "text.txt").write_text(text, "utf-8")
    index = import_corpus([tmp_path / "text.txt"], tmp_path / "index", language)
    assert {it.lemma for it in frequency_list.commonest([index], 100)} == lemmas


@pytest.mark.parametrize(("names", "more"), [(False, []), (True, [("London", "PROPN")])])
def test_every_listed_word_is_found_under_its_class(tmp_path, names, more):
    rows = ["will\twill\tAUX"] * 4 + ["dogs\tdog\tNOUN"] * 3 + ["ran\trun\tVERB"] * 2 + ["London\tLondon\tPROPN"]
    (tmp_path / "text.vert").write_text("\n".join(["<s>", *rows, "</s>"]), "utf-8")
    index = import_corpus([tmp_path / "text.vert"], tmp_path / "index", "en", attributes=["word", "lemma", "upos"])
    listed = frequency_list.commonest([index], 100, names=names)
    assert listed == [("dog", "noun"), ("run", "verb"), *more]
    assert frequency_list.frequencies([index], listed) == [len(occurrences.find(index, *it)) for it in listed]
