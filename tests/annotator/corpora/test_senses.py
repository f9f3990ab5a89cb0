"""Search, a token's sense and the export agree, whatever a study does to the tags that came with the files."""

import re
from collections import Counter

import numpy as np
import pytest
from django.core.management import call_command
from django.utils import timezone

from annotator.core import access, jobs
from annotator.corpora import exporting, ledgers, searching, senses
from annotator.divisions import answers, editing, hints, publishing
from annotator.models.corpora import Corpus
from annotator.models.dictionaries import Alignment, Dictionary, EntrySense
from annotator.models.projects import Project
from annotator.samples import sampling
from annotator.studies import features
from annotator.teams import adjudication, reviews
from harness.key_corpora import key_conllu, make_corpus
from harness.people import browser_of
from tests.support.corpus_studies import KEY, divide
from wsd.division import edits, state
from wsd.messages import Message
from wsd.predict.hints import Hints


@pytest.fixture
def tagged(project, tmp_path):
    return make_corpus(project, tmp_path, key_conllu(with_senses=True).replace("WSD=", "WSD=key%"))


def written(corpus, kind="conllu", **options):
    return b"".join(next(iter(exporting.prepare(corpus, **options).files(kind).values()))).decode()


def agreed_counts(corpus, user):
    """How many tokens have each key, once search, lines and export are seen to say the same."""
    searched = ledgers.Reader(corpus, user).searchable()
    assert sorted(searched.positions.tolist()) == sorted(senses.at(corpus, user, np.arange(corpus.size)))
    counts = Counter(searched.keys())
    for kind in ("conllu", "vertical"):
        assert Counter(re.findall(r"key%\w+", written(corpus, kind))) == counts
    return {key.removeprefix("key%"): count for key, count in counts.items()}


def edit(study, user, change):
    division = access.own_division(user, study)
    return answers.record(division, user, "move", change)


def number(current, name):
    return next(it for it in current.senses if current.name(it) == f"key%{name}")


def merge(current):
    edits.describe(current, edits.merge(current, [number(current, "lock"), number(current, "music")]), state.Sense("x"))


def test_a_tag_of_the_files_is_found_by_its_name_after_a_study_is_made(tagged, annotator):
    sampling.create([tagged], annotator, KEY, size=20)
    assert len(searching.hits(tagged, annotator, '[sense="music"]')) == 10


def test_cleared_lines_and_those_set_aside_lose_the_tag_of_the_files(tagged, annotator):
    study = sampling.create([tagged], annotator, KEY)

    def change(current):
        lines = current.members(number(current, "music"))
        edits.clear(current, lines[:2])
        edits.set_aside(current, lines[2:3], state.Reason.UNSURE)

    answer = edit(study, annotator, change)
    assert agreed_counts(tagged, annotator) == {"lock": 10, "music": 7, "button": 10}
    answers.undo(access.own_division(annotator, study), annotator, answer.pk)
    assert agreed_counts(tagged, annotator)["music"] == 10


def test_an_agreed_division_and_its_published_copy_clear_the_tags_of_the_files_too(tagged, annotator, reviewer):
    study = sampling.create([tagged], annotator, KEY)
    own = access.own_division(annotator, study)
    music = own.load().members(number(own.load(), "music")).tolist()
    editing.edit(own, annotator, "clear", lines=music[:1])
    reviews.submit(own, annotator)
    agreed = adjudication.take_consensus(study, reviewer)
    editing.edit(agreed, reviewer, "clear", lines=music[1:2])
    editing.edit(agreed, reviewer, "aside", lines=music[2:3])
    reviews.publish(agreed, reviewer)
    assert agreed_counts(tagged, reviewer) == {"lock": 10, "music": 7, "button": 10}
    editing.edit(agreed, reviewer, "clear", lines=music[3:4])
    assert agreed_counts(tagged, reviewer)["music"] == 7
    reviews.publish(agreed, reviewer)
    assert agreed_counts(tagged, reviewer)["music"] == 6


def test_lines_that_a_division_never_took_in_keep_their_tags(tagged, annotator):
    study = sampling.create([tagged], annotator, KEY, size=9)
    publishing.publish(access.own_division(annotator, study))
    sampling.grow(study, annotator)
    assert study.divisions.filter(kind="published").exists()
    assert agreed_counts(tagged, annotator) == {"lock": 10, "music": 10, "button": 10}


def test_tags_follow_a_merge_outside_the_sample_and_into_new_lines(tagged, annotator):
    study = sampling.create([tagged], annotator, KEY, size=12)
    edit(study, annotator, merge)
    assert agreed_counts(tagged, annotator) == {"x": 20, "button": 10}
    sampling.grow(study, annotator)
    assert sorted(access.own_division(annotator, study).load().sizes().values()) == [10, 20]
    assert agreed_counts(tagged, annotator) == {"x": 20, "button": 10}


def test_tags_outside_the_sample_follow_an_agreed_division(tagged, annotator, reviewer):
    study = sampling.create([tagged], annotator, KEY, size=12)
    own = access.own_division(annotator, study)
    numbers = {name: number(own.load(), name) for name in ("lock", "music")}
    editing.edit(own, annotator, "describe", sense=numbers["lock"], label="door")
    editing.edit(own, annotator, "split", lines=own.load().members(numbers["music"])[1:].tolist(), label="scale")
    split = own.load().sizes()[own.last_number]
    reviews.submit(own, annotator)
    agreed = adjudication.take_consensus(study, reviewer)
    reviews.publish(agreed, reviewer)
    apart = {"door": 10, "music": 10 - split, "scale": split, "button": 10}
    assert agreed_counts(tagged, reviewer) == apart

    both = [it for it in agreed.load().senses if agreed.load().name(it) in ("door", "key%button")]
    merged = editing.edit(agreed, reviewer, "merge", senses=both)
    renamed = editing.edit(agreed, reviewer, "describe", sense=min(both), label="x")
    assert agreed_counts(tagged, reviewer) == apart
    reviews.publish(agreed, reviewer)
    together = {"x": 20, "music": 10 - split, "scale": split}
    assert agreed_counts(tagged, reviewer) == together
    for answer in (renamed, merged):
        answers.undo(agreed, reviewer, answer.pk)
    assert agreed_counts(tagged, reviewer) == together
    reviews.publish(agreed, reviewer)
    assert agreed_counts(tagged, reviewer) == apart


def test_a_line_that_was_moved_takes_no_other_token_along(tagged, annotator, reviewer):
    study = sampling.create([tagged], annotator, KEY, size=12)
    own = access.own_division(annotator, study)
    music = own.load().members(number(own.load(), "music")).tolist()
    editing.edit(own, annotator, "move", lines=music, sense=number(own.load(), "lock"))
    reviews.submit(own, annotator)
    reviews.publish(adjudication.take_consensus(study, reviewer), reviewer)
    assert agreed_counts(tagged, reviewer) == {"lock": 10 + len(music), "music": 10 - len(music), "button": 10}


def test_an_admin_extends_a_colleagues_study_without_a_division_of_their_own(tagged, annotator, admin):
    study = sampling.create([tagged], annotator, KEY, size=9)
    browser_of(admin).post(f"/studies/{study.pk}/sample/", {"all": "true"})
    jobs.run_all()
    assert [(it.owner, it.done_count) for it in study.divisions.filter(version__gt=0)] == [(annotator, 30)]
    assert not exporting.prepare(tagged).left_out


def test_a_study_with_only_hints_exports_its_proposals_and_reports_the_rest(corpus, annotator):
    study = sampling.create([corpus], annotator, KEY)
    jobs.run_all()
    edit(study, annotator, lambda current: [edits.add_sense(current, state.Sense(label)) for label in "ab"])
    study.refresh_from_db()
    proposed = Hints(np.arange(30, dtype=np.int32) % 2 + 1, np.full(30, 0.8, np.float32), [Message("x")] * 30)
    hints.store(access.own_division(annotator, study), proposed, "synonyms")
    assert written(corpus, min_confidence=0).count("WSDSource=proposed") == 30
    assert exporting.prepare(corpus, 1).report() == [f"Hits left untagged: 30 of study {study.pk}, key."]


def test_the_export_page_names_each_division_and_its_undecided_lines(corpus, annotator, admin):
    division = divide(sampling.create([corpus], None, KEY), annotator, most=21)
    assert browser_of(admin).get(f"/corpora/{corpus.pk}/export/").context["export"].studies == [(division, 9)]


def test_the_command_names_a_linked_sense_by_its_synset(corpus, annotator, tmp_path):
    division = divide(sampling.create([corpus], None, KEY), annotator)
    wordnet = Dictionary.objects.create(project=corpus.project, name="w", language="en", is_wordnet=True, is_ready=True)
    target = EntrySense.objects.create(dictionary=wordnet, headword="key", lemma="key", position=0, synset="wn-1-n")
    Alignment.objects.create(division=division, dictionary=wordnet, confirmed={"1": [target.pk]})
    for options, expected in (([], "key%lock"), (["--synsets"], "wn-1-n")):
        call_command("export_corpus", "keys", "--output", tmp_path / "out.conllu", *options)
        keys = re.findall(r"WSD=([^|\n]+)", (tmp_path / "out.conllu").read_text("utf-8"))
        assert Counter(keys) == {expected: 10, "key%music": 10, "key%button": 10}
        assert f"\n{expected}\tkey\t" in (tmp_path / "out.senses.tsv").read_text("utf-8")


def test_a_sense_shows_its_lines_in_every_corpus(project, corpus, annotator, tmp_path):
    other = make_corpus(project, tmp_path, key_conllu(12), "other")
    division = divide(sampling.create([corpus, other], annotator, KEY), annotator)
    client = browser_of(annotator)
    address = f"/divisions/{division.pk}/senses/2/occurrences/"
    sections = client.get(address).context["sections"]
    assert [(it["corpus"], it["count"]) for it in sections] == [(corpus, 10), (other, 4)]
    assert [client.get(it["address"]).context["count"] for it in sections] == [10, 4]
    Corpus.objects.filter(pk=corpus.pk).update(deleted_at=timezone.now())
    assert client.get(address, follow=True).context["corpus"] == other


def test_a_study_that_is_enough_is_offered_with_all_its_proposals(project, corpus, annotator, admin):
    study = sampling.create([corpus], None, KEY)
    jobs.run_all()
    study.refresh_from_db()
    divide(study, annotator, only=features.load(study).opening.tolist())
    for target, least in ((1, 0.9), (0.5, 0)):
        Project.objects.update(target=target)
        assert browser_of(admin).get(f"/corpora/{corpus.pk}/export/").context["least"] == least
    assert written(corpus, min_confidence=0).count("WSD=") == 30
