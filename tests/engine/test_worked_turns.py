"""Turns worked by hand from the rules, played through the command."""

import pytest

from tests.harness import Turn, map_text


@pytest.fixture
def start(crawler, write):
    def start(terrain, *settings):
        write("map.txt", map_text(terrain))
        sets = [word for pair in ("weather=clear", *settings) for word in ("--set", pair)]
        crawler("new", "a.db", "--map", "map.txt", "--start", "0303/0", "--seed", "1", *sets)

        def do(action, faces=""):
            played = crawler.json("do", "a.db", *action.split(), "--dice", faces)
            return Turn(played["events"]), played["state"]

        return do

    return start


def cells(crawler, *flags):
    return {cell["at"]: cell for cell in crawler.json("map", "a.db", *flags)["cells"]}


def test_a_ghoul_in_the_forest(start):
    turn, state = start("forest")("move E", "3,5,5,12")
    assert (state["hour"], state["at"]) == (8, "0303/2")
    danger = turn.one("danger")
    assert (danger["pool"], danger["dice"], danger["result"]) == (2, [3, 5], "common")
    assert danger["modifiers"] == {"forest": 1}
    assert turn.one("encounter")["name"] == state["pending"]["name"] == "Ghoul"


def test_a_troll_in_the_fog_at_night(start):
    turn, _ = start("plains", "weather=fog", "hour=22")("move E", "2,4,4,17")
    assert (turn.one("danger")["pool"], turn.one("danger")["result"]) == (3, "uncommon")
    assert turn.one("encounter")["name"] == "Troll"


@pytest.mark.parametrize(
    ("terrain", "settings", "pool"),
    [
        ("plains", ["hour=22", "party.torches=0"], 3),
        ("bleak-forest", ["weather=downpour"], 3),
        ("bleak-forest", ["weather=downpour", "hour=22"], 4),
        ("forest", ["party.evasion=3"], 1),
    ],
)
def test_pools(start, terrain, settings, pool):
    turn, _ = start(terrain, *settings)("move E")
    assert turn.one("danger")["pool"] == pool


def test_watched_adds_a_die_and_the_count_is_added(start):
    do = start("plains")
    turn, state = do("move E", "2,5")
    assert (turn.one("still")["name"], state["still_count"]) == ("Watched", 1)
    turn, _ = do("move W", "2,3,1")
    assert turn.one("danger")["pool"] == 2
    assert (turn.one("still")["total"], turn.one("still")["name"]) == (2, "Old passage")


def test_too_still_makes_a_common_sum_uncommon(start):
    do = start("plains")
    assert do("move E", "2,4")[0].one("still")["name"] == "Distant sound"
    still = do("move W", "2,6")[0].one("still")
    assert (still["total"], still["name"]) == (7, "Too still")
    turn, state = do("move E", "3,4,13")
    assert (turn.one("danger")["pool"], turn.one("danger")["result"]) == (2, "uncommon")
    assert (turn.one("encounter")["name"], state["still_count"]) == ("Abomination Ape", 0)


def test_a_glimpse_shows_the_sub_hex_straight_ahead(start, crawler):
    turn, state = start("plains")("move E", "1,5")
    assert (turn.one("special")["name"], state["pending"]) == ("Glimpse", None)
    assert set(cells(crawler)) == {"0303/0", "0303/2", "0403/6"}


def test_an_oracle_shows_49_sub_hexes(start, crawler):
    start("forest")("move E", "1,6,5")
    assert len(cells(crawler)) == 49


def test_an_obelisk_anchors_49_sub_hexes_through_a_recursion(start, crawler):
    do = start("dead-forest")
    assert do("move E", "1,2,2,2,1")[0].one("special")["name"] == "Obelisk"
    do("recursion")
    anchored = [cell for cell in cells(crawler, "--referee").values() if cell["anchored"]]
    assert [cell["terrain"] for cell in anchored] == ["dead-forest"] * 49


def test_an_unguarded_rest_rolls_every_mark(start):
    turn, _ = start("plains")("rest 3 unguarded", "2,2,1,2,2,1,2,2,1")
    assert [danger["pool"] for danger in turn.of("danger")] == [2, 2, 2]
    assert [still["total"] for still in turn.of("still")] == [1, 2, 3]


def test_a_lone_traveller_cannot_rest_in_the_dead_forest(start, crawler):
    do = start("dead-forest", "party.size=1")
    assert "guard" in crawler.refuses("do", "a.db", "rest")
    assert do("move E")[1]["at"] == "0303/2"


def test_a_watch_in_a_dangerous_region(start):
    turn, state = start("plains", "procedure=wilds", "region=dangerous", "hour=9")("move E", "1,3")
    wilds = turn.one("wilds")
    assert (wilds["hour"], wilds["dice"], wilds["result"]) == (10, [1, 3], "dangerous-encounter")
    assert not turn.of("danger")
    assert state["pending"]
