import pytest

from wsd.formats.headword_list import read_list, read_typed
from wsd.formats.xlsx import write_sheets
from wsd.messages import InputError

WORDS = [("žába", "NOUN"), ("stát se", ""), ("item", "")]


@pytest.mark.parametrize(
    "content",
    [
        "```\nžába, NOUN\nstát se\nitem\n```\n".encode(),
        "žába, NOUN\nstát  se\nitem\n".encode(),
        "žába\tNOUN\r\n\r\nstát se\r\nitem\r\nžába\tNOUN".encode("utf-16"),
        "1;žába;NOUN;12,5\n2;stát se;;3\n3;item;;1\n".encode("utf-8-sig"),
        'corpus,news\n\nFrequency,Lemma,POS,note\n5,žába,NOUN,x\n4,"stát se",,y\n1,item,,z\n'.encode(),
        write_sheets({"list": [["Headword", "Part of speech"], *WORDS]}),
        "Rank,Word,PoS,Count\n1,žába,NOUN,5\n2,stát se,,4\n3,item,,1\n".encode(),
        "word;lemma;pos\nžáby;žába;NOUN\nstal se;stát se;\nitems;item;\n".encode(),
        "# Exported: 2021, July\nžába, NOUN.\nstát se\nitem\n".encode(),
    ],
    ids=["fenced", "typed", "utf-16", "ranked", "titled", "xlsx", "words", "forms and lemmas", "commented"],
)
def test_a_list_is_read_as_people_save_it(content):
    assert list(read_list(content)) == WORDS


def test_a_line_with_more_than_a_headword_is_named():
    with pytest.raises(InputError, match="Line 2"):
        read_list(b"key\tnoun\nkey\tnoun\ta tool\n")


@pytest.mark.parametrize(
    ("text", "headwords"),
    [
        ("Lemma\tFrequency\r\nkey\t1,200\r\nbank\t90", [("key", ""), ("bank", "")]),
        ("1\tkey\tn.\t1,200\n2\tbank\tv.\t90", [("key", "n"), ("bank", "v")]),
        ("item\nkey, NOUN\nbank\tVERB\n1984", [("item", ""), ("key", "NOUN"), ("bank", "VERB"), ("1984", "")]),
        ("", []),
    ],
)
def test_a_list_is_read_as_people_type_or_paste_it(text, headwords):
    assert list(read_typed(text)) == headwords
