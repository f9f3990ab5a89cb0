import pytest

from wsd.corpus import frequency_list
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
