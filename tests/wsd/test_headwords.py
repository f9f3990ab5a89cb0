"""A headword in running text. The sentences are model-written; the keywords expected stand in square brackets."""

import pytest

from wsd.headwords import Headword


@pytest.mark.parametrize(
    ("lemma", "language", "marked"),
    [
        ("anrufen", "de", "Sie [ruft] ihre Mutter jeden Sonntag an. Er [rief] an. Ich habe ihn [angerufen]."),
        ("anrufen", "de", "Vergiss nicht, mich [anzurufen]. Sie ruft an der Tür. Er ruft, und sie kommt an."),
        ("sich freuen", "de", "Heute [freut] der Mann sich. Ich habe mich sehr [gefreut]. Das freut ihn."),
        ("give up", "en", "She [gave] it up last year. He [gave up] smoking. Never [give] the idea up."),
        ("give up", "en", "She gave in and looked up. Give, up there. They gave a talk up the hill."),
        ("look up", "en", "[Look] it up."),
        ("take care", "en", "She [took] good care of it. [Take care]! Take it, with care."),
        ("make up one's mind", "en", "She [made up her mind]."),
        ("leave", "en", "He [left] the room. [Leave] it on the left."),
        ("car", "en", "Caring for [cars]."),
        ("bank", "en", "The river-[bank], the [bank]'s banker."),
        ("long-term", "en", "A [long-term] plan, in the [long term], for a long time."),
        ("C++", "en", "In [C++] and C."),
        ("klíč", "cs", "[Klíče] jsou na stole. Klíčový problém."),
        ("krém", "cs", "Natřete [krémem], má krémový odstín."),
        ("stav", "cs", "Firma staví dům. Je v dobrém [stavu]."),
        ("Čáslav", "cs", "Projeli [Čáslaví]."),
        ("vést", "cs", "Spor byl [veden] dlouho a [nevedl] k ničemu. Vedení firmy."),
        ("být", "cs", "Malý byt [není] drahý."),
        ("moc", "cs", "Nemoc nemá [moc]."),
        ("snažit se", "cs", "Firma se o to dlouho [nesnažila]. [Snažil] jsem se."),
        ("stát se", "cs", "Co se včera [stalo]? Státu se daří. Stál se sestrou u okna. Usmál se a stál."),
        ("se souvenir", "fr", "Je ne me [souviens] pas. Un souvenir. Il s'est [souvenu]."),
        ("quejarse", "es", "No se [queja]. Quiere [quejarse]. La queja."),
        ("فَوضَى", "ar", "عمت [الفوضى] المدينة. كانت هناك [فوضى] في السوق."),
        ("فوضى", "ar", "كانت هناك [فَوضَى]."),
        ("かける", "ja", "母に電話を[かけ]た。壁に絵を[かける]。眼鏡を[かけ]ている。"),
        ("書く", "ja", "本を[書い]た。書店。"),
        ("வங்கி", "ta", "அவன் [வங்கிக்கு] சென்றான்."),
        ("", "en", "Nothing."),
    ],
)
def test_a_headword_finds_its_occurrences_and_no_others(lemma, language, marked):
    text = marked.replace("[", "").replace("]", "")
    found = text
    for start, end in reversed(list(Headword(lemma, language).spans(text))):
        found = f"{found[:start]}[{found[start:end]}]{found[end:]}"
    assert found == marked
