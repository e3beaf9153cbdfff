"""The table's screens, in real Chromium."""

from contextlib import ExitStack

import pytest

from tests.browsing import LAPTOP, PHONE, Tab, served
from tests.saves.helpers import STILL

KEY = "## 0505 Old Mill\nLandmark: A wheel.\nSecret: zzmiller\n"


@pytest.fixture
def table(browser):
    """Serve something, and give a way to open its links."""
    tabs = []
    with ExitStack() as stack:

        def table(*words):
            links = stack.enter_context(served(*words))

            def open_(link="url", size=LAPTOP):
                tabs.append(Tab(browser, links[link], size))
                stack.callback(tabs[-1].page.close)
                return tabs[-1]

            return open_

        yield table
    assert not [error for tab in tabs for error in tab.errors]


def test_a_party_is_made_and_a_journey_is_left_and_taken_up_again(table, crawler):
    tab = table()()
    tab.press("1")
    tab.click("text=A party of your own")
    tab.type("<b>Ash</b> & Co")
    tab.type("nine")
    assert "nine" in tab.text("#notice")
    tab.page.fill("input", "")
    tab.type("1")
    tab.page.keyboard.insert_text("Maren")
    tab.page.reload()
    assert tab.page.input_value("input") == "Maren"
    tab.press("Enter", "1", "1", "1", "i")
    assert "<b>Ash</b> & Co" in tab.text() and tab.page.locator("b").count() == 0
    tab.press("Escape", "q")
    tab.click("text=Continue starter")
    assert "Millbrook" in tab.text("#panel")
    assert crawler.json("status", "starter")["party"]["members"][0]["name"] == "Maren"


def test_a_step_is_pointed_at_rolled_with_ones_own_dice_and_undone(table, new):
    new("plains", "revealed=0303")
    tab = table("a.db")()
    tab.press(".", "d", "Escape")
    tab.page.hover('.way[data-key="d"]')
    assert tab.text("#tip") == "E plains 1h 1d6"
    tab.click('.way[data-key="d"]')
    assert "d6 for Danger" in tab.text()
    tab.press("Escape")
    assert "0303/0" in tab.text("#panel")
    tab.press("d")
    tab.type("9")
    tab.type("2")
    tab.click("text=Roll the rest")
    assert "0303/2" in tab.text("#panel") and "Still Watch" in tab.text("#page")
    assert "path walked" in tab.text(".legend")
    tab.press("u")
    assert "0303/0" in tab.text("#panel") and "path walked" not in tab.text(".legend")


def test_a_far_place_has_its_routes_drawn_and_is_travelled_to(table, new, crawler):
    new("plains")
    tab = table("a.db")()
    tab.point_at("0101")
    tab.point_at("0505")
    assert tab.text("h2") == "0505/0" and tab.page.locator(".route").count() >= 1
    tab.press("1")
    assert crawler.json("journal", "a.db", "--kind", "move")["events"]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_every_page_opens_and_fits(table, crawler, size):
    crawler("new", "a.db", "--seed", 1)
    tab = table("a.db")(size=size)

    def read(*keys):
        tab.press(*keys)
        wide = (
            "Math.max(...[document.body, document.querySelector('main')].map(e => e.scrollWidth))"
        )
        assert tab.page.evaluate(wide) <= size["width"]
        return tab.text()

    pages = {"i": "Survival", "l": "Fever", "P": "People", "m": "Millbrook", "j": "Day 1"}
    for key, words in (pages | {"?": "Danger", "t": "Harrow Ford", ".": "Standing"}).items():
        assert words in read(key), key
        tab.press("Escape")
    assert "Buy Ration" in read("k")
    read("1", "n"), tab.type("<img src=x> " + "W" * 200)
    read("o"), tab.type("Is it far?")
    assert "Is it far?" in read("1")
    read(":"), tab.type("referee meet Grue")
    assert "%" in tab.text("#choices") and not tab.page.locator(".way").count()
    assert "<img src=x>" in read("j") and not tab.page.locator("img").count()


def test_the_referee_reads_rules_and_looks_ahead_and_the_players_follow(table, new, write, crawler):
    new("plains", f"key={write('key.md', KEY)}")
    open_ = table("a.db", "--referee")
    tab, players = open_(), open_("players_url", PHONE)
    assert "the party's fog" in tab.text(".legend")
    tab.point_at("0505")
    assert "Secret: zzmiller" in tab.text() and "Old Mill" not in players.page.content()
    with players.changing():
        tab.click("text=Reveal 0505")
    assert "Old Mill" in players.page.content()
    tab.point_at("0505")
    tab.click("text=A private note")
    tab.type("zzplan")
    before = crawler.json("journal", "a.db", "--referee")
    assert "zzplan" in tab.page.text_content("main") and "zzplan" in str(before)
    tab.press("A", "2")
    assert "Day 3" in tab.text() and crawler.json("journal", "a.db", "--referee") == before
    players.press("j")
    assert "Day 1" in players.text() and "zz" not in players.page.content()
    tab.click("#seat")
    assert "the party's fog" not in tab.text(".legend")


def test_a_tab_catches_up_with_a_terminal_and_with_another_tab(table, new):
    do, open_ = new("plains"), table("a.db")
    first, second = open_(), open_()
    with first.changing(), second.changing():
        do("move E", STILL)
    assert "0303/2" in first.text("#panel") and "elsewhere" in first.text("#notice")
    with second.changing():
        first.press("u")
    assert "0303/0" in second.text("#panel")
    first.press("n")
    with second.changing():
        do("move W", STILL)
    first.page.wait_for_timeout(600)
    first.page.keyboard.type("dusk")  # as keys, these would be four turns
    first.press("Enter")
    assert "not done" in first.text("#notice") and "0303/5" in first.text("#panel")


def test_the_map_is_dragged_and_zoomed_and_its_names_keep_their_size(table, crawler):
    crawler("new", "a.db", "--seed", 1)
    page = table("a.db")().page
    name = page.locator('.names text:text-is("Millbrook")')
    was, version = name.bounding_box(), page.get_attribute("body", "data-version")
    page.mouse.move(300, 300), page.mouse.down(), page.mouse.move(340, 330), page.mouse.up()
    assert name.bounding_box()["x"] == pytest.approx(was["x"] + 40, abs=2)
    assert page.get_attribute("body", "data-version") == version  # a drag is no click
    page.click("text=Whole map")
    page.wait_for_selector('.names text:text-is("Harrow Ford")')
    town = page.locator(".names .town:not(.away)").first
    assert town.bounding_box()["height"] == pytest.approx(was["height"], abs=3)


def test_the_choices_stay_in_sight_under_a_long_story(table, new):
    new("plains")("note " + "The rain went on. " * 200)
    tab = table("a.db")()
    tab.page.evaluate("document.querySelector('main').scrollTop = 0")
    first = tab.page.locator("#choices button").first.bounding_box()
    assert first["y"] + first["height"] < tab.page.locator("nav").bounding_box()["y"]
