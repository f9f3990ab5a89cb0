"""Writing an entry by keyboard."""

from playwright.sync_api import expect

from annotator.divisions import editing, publishing
from annotator.models.divisions import Division
from harness.lettered_divisions import divide
from tests.support.keyboard import press
from wsd.division.state import Kind, Sense


def stored():
    return Division.objects.get(kind="own").load()


def marks(page):
    return page.eval_on_selector_all(
        ".part", "rows => rows.map(row => row.querySelector('.mark').textContent + '=' + row.dataset.sense)"
    )


def fill(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Tab")


def save(page, typed=""):
    page.keyboard.type(typed)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_an_entry_is_worded_arranged_and_undone(visit, annotator, study, accessible):
    division = divide(annotator, study, "aaaaaabbbbcc", submit=False)
    page = visit(annotator, f"/divisions/{division.pk}/senses/")
    fill(page, "jeIt works a lock.", "lock", "", "inform", "~ to sth", "opener, latchkey")
    accessible(page)
    save(page, "tool")
    described = Sense(
        "lock", ("opener", "latchkey"), "tool", "It works a lock.", usage=("informal",), pattern="~ to sth"
    )
    assert stored().senses[2] == described
    expect(page.locator(".part.current")).to_contain_text("lock informal [~ to sth] It works a lock.")
    expect(page.locator("#offers")).to_contain_text("s2-key-opener-tool")

    press(page, "[")
    assert marks(page) == ["1=2", "2=1", "3=3"]
    page.keyboard.type("xjx")
    press(page, "u")
    assert marks(page) == ["1=4", "1a=2", "1b=1", "2=3"]
    page.keyboard.type("jjj")
    press(page, "i")
    assert marks(page)[-1] == "1c=3"
    press(page, "o")
    fill(page, "nshut up", "under lock and key", "ph")
    save(page)
    assert marks(page)[-2:] == ["2=3", "◆=5"]
    assert stored().senses[5].kind is Kind.PHRASE
    accessible(page)
    for _ in range(5):
        press(page, "z")
    assert marks(page) == ["1=1", "2=2", "3=3"]


def test_examples_are_chosen_ordered_and_shortened(visit, annotator, study, accessible):
    division = divide(annotator, study, "abcabcabcabc", submit=False)
    page = visit(annotator, f"/divisions/{division.pk}/senses/")
    page.keyboard.press("j")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-item]:focus")).to_have_count(1)
    press(page, "Space")
    page.keyboard.press("j")
    press(page, "Space")
    first, second = stored().examples()[2]
    press(page, "[")
    assert stored().examples() == {2: [second, first]}
    page.keyboard.press("s")
    page.locator(".shortening:visible textarea").fill("a key")
    page.keyboard.press("Enter")
    expect(page.locator("[data-cause]")).to_contain_text("quoted exactly")
    page.locator(".shortening:visible textarea").fill("the key")
    save(page)
    expect(page.locator(".part.current q").first).to_have_text("[…] the key […]")
    accessible(page)
    press(page, "w")
    assert stored().examples() == {2: [second, first]}


def test_a_stale_description_is_refused_and_stays_typed(visit, annotator, division):
    editing.edit(division, annotator, "split", lines=[0])
    page = visit(annotator, f"/divisions/{division.pk}/senses/")
    editing.edit(division, annotator, "describe", sense=1, label="lock", definition="It opens a door.")
    page.keyboard.type("eA tool.\n")
    expect(page.locator("[data-cause]")).to_contain_text("changed elsewhere")
    expect(page.locator("#editor [name=definition]")).to_have_value("A tool.")
    assert stored().senses[1] == Sense("lock", definition="It opens a door.")


def test_one_key_publishes_again(visit, reviewer, study):
    division = divide(reviewer, study, "aaaaaabbbbcc", submit=False)
    publishing.publish(division)
    page = visit(reviewer, f"/divisions/{division.pk}/senses/")
    press(page, "]")
    with page.expect_navigation():
        page.keyboard.press("p")
    study.refresh_from_db()
    assert study.published_id == division.pk


def test_a_phone_shows_every_tool(visit, annotator, division):
    editing.edit(division, annotator, "split", lines=[0, 3])
    page = visit(annotator, f"/divisions/{division.pk}/senses/")
    page.set_viewport_size({"width": 390, "height": 700})
    for button in page.locator(".entry-tools button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
