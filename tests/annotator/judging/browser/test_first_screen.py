"""The word at a glance, and the way from there to "enough", in Chromium."""

from playwright.sync_api import expect

from annotator.core import access, jobs
from annotator.models.divisions import Division
from annotator.studies import studies
from harness import key_studies
from tests.support.keyboard import places, press, readable, shown_lines, sort_truly
from wsd.division.state import Reason


def stored():
    return Division.objects.get().load()


def palette(page):
    script = "items => items.map(it => [it.dataset.senseKey, it.querySelector('.name').textContent])"
    return dict(page.eval_on_selector_all("#palette > li", script))


def test_24_lines_in_ten_groups_fit_a_laptop(glance, accessible):
    for width, height in ((1440, 900), (1366, 680)):
        glance.set_viewport_size({"width": width, "height": height})
        overflows = "all => all.map(it => it.scrollHeight - it.clientHeight)"
        assert glance.eval_on_selector_all("html, .question, #palette", overflows) == [0, 0, 0]
        expect(glance.locator(".sorted").last).to_be_in_viewport(ratio=1)
    expect(glance.locator(".head").first).to_contain_text("10\N{NO-BREAK SPACE}%")
    expect(glance.locator(".text b")).to_have_count(24)
    accessible(glance)


def test_the_hint_is_whole_on_a_small_laptop(glance):
    glance.set_viewport_size({"width": 1280, "height": 720})
    assert glance.eval_on_selector(".hint", "it => it.scrollHeight - it.clientHeight") <= 1


def test_groups_are_joined_named_and_corrected_and_keep_their_keys(glance):
    glance.keyboard.type(" lock\n")  # Names the first group, and goes on to the second.
    glance.keyboard.type("1")
    glance.keyboard.type(" music\n")
    glance.keyboard.type("b3")
    glance.keyboard.type("cx2")
    glance.keyboard.type("113313")
    glance.keyboard.type(" button\n")
    before = palette(glance)
    assert before == {"1": "lock", "3": "music", "0": "button"}
    press(glance, "Enter")
    assert palette(glance) == before
    division = stored()
    assert division.labels[:24].tolist() == [1, 3, 0, 1, 1, 1, 3, 3, 3, 1, 1, 1, 1, 1, 3, 3, 3, 3, 1, 1, 3, 3, 10, 10]
    assert division.reasons[2] == Reason.WRONG_LEMMA
    assert not division.sources[24:].any()


def test_a_word_with_one_sense_takes_one_key(glance):
    glance.keyboard.type("=")
    press(glance, "Enter")
    assert stored().sizes() == {1: 24}


def test_undo_brings_back_the_first_screen_as_it_was_left(open_screen):
    page = open_screen("guided")
    page.keyboard.type(" lock\n1a3")
    before = places(page), palette(page)
    press(page, "Enter")
    press(page, "z")
    assert (places(page), palette(page)) == before
    press(page, "Enter")
    assert palette(page).keys() == before[1].keys()


def test_a_new_study_waits_for_its_groups_and_opens_on_them(visit, project, annotator):
    study = studies.create(project, None, "key", "en", key_studies.key_lines(30))
    page = visit(annotator, f"/studies/{study.pk}/")
    expect(page.locator("#work")).to_contain_text("Looking for groups")
    assert page.url.endswith(f"/divisions/{access.own_division(annotator, study).pk}/guided/")
    jobs.run_all()
    expect(page.locator("#palette > li").first).to_contain_text("group 1")


def test_enough_is_said_and_the_user_may_go_on(open_screen, project, accessible):
    project.target = 0.8
    project.save()
    page = open_screen("guided")
    truth = [line % 3 for line in range(90)]
    keys = {}
    while shown_lines(page):
        sort_truly(page, truth, keys)
    expect(page.locator(".ending h2")).to_have_text("Enough")
    expect(page.locator(".shares tbody tr")).to_have_count(3)
    assert len(stored().undecided())
    accessible(page)
    for key in ("c", "Shift+O", "Shift+P"):
        with page.expect_navigation():
            page.keyboard.press(key)
        readable(page)
        assert shown_lines(page)
        expect(page.locator("#estimate.enough")).to_contain_text("Likely")
    page.goto(project.get_absolute_url())
    expect(page.locator("tbody .badge")).to_have_text(["open", "enough"])
