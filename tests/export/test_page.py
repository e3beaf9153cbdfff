"""The web page, in real Chromium."""

import re

import pytest

from tests.saves.helpers import STILL

PHONE = {"width": 360, "height": 640}
GROUND = '#map > g[data-from]:not(.gone) > use[href^="#c"]'
TRAIL = "#map > g[data-from]:not(.gone) > path"
UNSEEN = "#map > g[data-from]:not(.gone) > .unseen"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def visit(tab, crawler, tmp_path):
    """Open what a command writes. It must ask for nothing else, and raise no error."""
    file, requests, errors = tmp_path / "page.html", set(), []
    listeners = {"request": lambda r: requests.add(r.url), "pageerror": lambda e: errors.append(e)}
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(*words, size=None):
        crawler(*words, "-o", file)
        tab.set_viewport_size(size or {"width": 1280, "height": 800})
        tab.goto(file.as_uri())
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (requests, errors) == ({file.as_uri()}, [])


@pytest.fixture
def played(new):
    """Five passages: the start, 0303/2, a step into the next hex, a recursion and a note."""
    do = new("plains", lines='0606 forest tower "Far Tower"\n0101 swamp\n0505 hills\n0403/6 ruin\n')
    do("move E", STILL)
    do("move E", STILL)
    do("recursion")
    do("note <b>Bold</b> <img src=x.png> " + "W" * 200)
    return "journal", "a.db"


def step(page):
    return int(page.input_value("#timeline"))


def test_the_timeline_replays_the_path_the_fog_and_a_recursion(visit, played):
    page, seen = visit(*played), []
    assert step(page) == 0
    for n in range(4):
        page.fill("#timeline", str(n))
        marker = page.get_attribute("#marker", "transform")
        seen.append((page.locator(GROUND).count(), page.locator(TRAIL).count(), marker))
    ground, trail, markers = zip(*seen, strict=True)
    assert ground == (1, 2, 3, 1)  # a recursion spares only the party's hex
    assert trail == (0, 2, 4, 4)  # a step is two paths: its dots, and their halo
    assert len(set(markers)) == 3 and markers[2] == markers[3]


def test_play_runs_from_the_start_to_the_end(visit, played):
    page = visit(*played)
    page.evaluate("void (window.setInterval = (tick) => (window.tick = tick, 1))")
    page.fill("#timeline", "4")
    page.click("#play")
    assert (step(page), page.inner_text("#play")) == (0, "Pause")
    page.evaluate("for (let n = 0; n < 4; n++) tick()")
    assert (step(page), page.inner_text("#play")) == (4, "Play")


def test_the_referee_sees_the_land_as_it_lay_at_each_step(visit, played):
    page, lands = visit(*played, "--referee"), []
    for n in (0, 2, 3):
        page.fill("#timeline", str(n))
        lands.append(page.inner_html(UNSEEN))
    assert lands[0] == lands[1] != lands[2]
    assert "Far Tower" in page.text_content("#map")
    assert "Far Tower" not in visit(*played).content()


def test_a_click_on_a_hex_shows_what_happened_there(visit, played):
    page = visit(*played)
    page.click("text=Whole map")
    before = page.locator('[data-hex="0303"]').bounding_box()
    page.click('[data-hex="0303"]')
    assert page.locator('[data-hex="0303"]').bounding_box() == pytest.approx(before, abs=5)
    assert page.locator("#here a").all_inner_texts() == ["Day 1, 06:00", "Day 1, 07:00"]
    page.click("#here a >> nth=1")
    assert step(page) == 1 and "07:00" in page.inner_text("article.now")
    page.click('[data-hex="0602"]')
    assert page.inner_text("#here") == "Nothing happened in 0602."


def test_it_works_by_keyboard_alone(visit, played):
    page = visit(*played)
    page.keyboard.press("ArrowRight")
    assert step(page) == 1
    for key in (*["Tab"] * 6, "End", "ArrowLeft"):
        page.keyboard.press(key)
    assert step(page) == 3
    for key in ("Tab", "ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    assert (page.input_value("#picker"), step(page)) == ("0303", 0)


def test_the_map_follows_the_reading_and_each_day_has_a_link(visit):
    page = visit("log", "--seed", 1, "--days", 4)
    page.click("nav >> text=3")
    assert page.inner_text("#now").startswith("Day 3")
    page.mouse.wheel(0, 100_000)
    page.wait_for_function("document.getElementById('now').value.startsWith('Day 4')")


def test_the_legend_has_just_what_the_map_has(visit, played):
    names = visit(*played).locator(".legend span").all_inner_texts()
    assert names == ["plains", "unknown", "ruin", "path walked", "party"]


def test_a_creatures_choices_stand_one_to_a_line(visit):
    lines = visit("log", "--seed", 1, "--days", 2).locator("main li").all_inner_texts()
    fights = [line for line in lines if "Fight (" in line]
    assert fights and all(line.startswith("Fight (") for line in fights)


def test_a_note_stays_text(visit, played):
    page = visit(*played)
    page.select_option("#picker", index=2)
    assert "<b>Bold</b> <img" in page.inner_text(".note") and "<b>" in page.inner_text("#here")
    assert page.locator("b, img").count() == 0


@pytest.mark.parametrize("words", [("journal", "a.db"), ("log", "--seed", 1, "--days", 2)])
def test_a_phone_never_scrolls_sideways_and_has_room_to_read(visit, played, words):
    page = visit(*words, size=PHONE)
    assert page.locator("#atlas").bounding_box()["height"] < PHONE["height"] / 2
    page.select_option("#picker", index=2)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.fill("#timeline", "2")
    atlas, passage = (page.locator(part).bounding_box() for part in ("#atlas", "article.now"))
    assert atlas["y"] + atlas["height"] <= passage["y"] + 1 < PHONE["height"]


def test_a_search_with_no_results_is_still_a_page(visit, played):
    assert "Nothing in the journal fits" in visit(*played, "--search", "jam").inner_text("body")


@pytest.mark.parametrize("manner", ["a Referee's log", "a journal"])
def test_it_prints_at_about_a_page_a_day(visit, crawler, manner):
    words = ("log", "--seed", 1, "--days", 10, "--set", "party.vitality=900")
    if manner == "a journal":
        crawler(*words, "--resolve", "--save", "a.db")
        words = ("journal", "a.db")
    pages = len(re.findall(rb"/Type\s*/Page\b", visit(*words).pdf(format="A4")))
    assert 5 <= pages <= 16  # with the map, and a log's spare encounters
