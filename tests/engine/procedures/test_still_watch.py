"""The eight rows of the Still Watch, and the count that feeds them."""

import pytest

from tests.engine.play import GRUE, table

NAMES = (
    "True quiet", "Old passage", "Shifting sky", "Distant sound", "Watched",
    "Sign of the pattern", "Too still", "The silence breaks",
)  # fmt: skip


@pytest.fixture
def still(start):
    """Step east into a Still Watch of some total."""

    def still(total, terrain="plains", dice=None, **settings):
        game = start(terrain, still=True, **settings)
        game.state.sigil.still_count = max(0, total - 6)
        return game, game.do("move E", Still_Watch=min(total, 6), **dice or {})

    return still


@pytest.mark.parametrize(("total", "name"), [*enumerate(NAMES, 1), (13, NAMES[-1])])
def test_each_total_has_its_row_and_only_the_last_opens_a_scene(still, total, name):
    game, turn = still(total)
    assert (turn.one("still")["total"], turn.one("still")["name"]) == (total, name)
    assert turn.one("still")["text"]
    assert bool(game.state.scenes) == (total >= 8)


def test_the_count_grows_by_one_with_each_still_watch(start):
    turn = start(still=True).pace(4, Still_Watch=1)
    assert [still["total"] for still in turn.of("still")] == [1, 2, 3, 4]


@pytest.mark.parametrize("faces", ["1,1,1,5", "2,2,2", "4,4,4", "6,6,6,3"])
def test_any_encounter_or_special_event_clears_the_count(still, faces):
    game, _ = still(4, "dead-forest")
    game.do("move W", faces)
    assert game.state.sigil.still_count == 0


def test_the_count_carries_over_a_night(still):
    game, _ = still(4, hour=20)
    assert game.do("camp", Still_Watch=3).one("still")["total"] == 4
    assert game.do("move W", Still_Watch=2).one("still")["total"] == 4


def test_the_count_and_the_extra_die_outlast_reopening_a_save(crawler, write):
    write("map.txt", "0101 plains\n")
    crawler("new", "a.db", "--map", "map.txt", "--set", "weather=clear")
    crawler("do", "a.db", "move", "E", "--dice", "2,5")
    events = crawler.json("do", "a.db", "move", "W", "--dice", "2,2,3")["events"]
    assert [(e["name"], e["total"]) for e in events if e["kind"] == "still"] == [(NAMES[3], 4)]


def test_true_quiet_adds_one_vitality_to_one_rest(still):
    game, _ = still(1)
    game.do("referee vitality 5")
    game.do("rest 6", Still_Watch=3, healing=2)
    assert game.party.vitality == 8
    game.do("rest 6", Still_Watch=2, healing=2)
    assert game.party.vitality == 10


def test_true_quiet_lapses_on_leaving(still):
    game, _ = still(1)
    game.do("referee vitality 5")
    game.do("move W", Still_Watch=3)
    game.do("move E", Still_Watch=2)
    game.do("rest 6", Still_Watch=1, healing=2)
    assert game.party.vitality == 7


def test_old_passage_gives_advantage_to_the_next_explore(still):
    game, _ = still(2)
    check = game.do("explore", d20=11).one("check")
    assert (check["bonus"], check["success"]) == (2, True)
    assert "Old passage" not in game.state.here


def test_old_passage_does_not_help_foraging_and_lapses_on_leaving(still):
    game, _ = still(2)
    assert game.do("forage", d20=1).one("check")["bonus"] == 0
    game.do("move W", Still_Watch=3)
    game.do("move E", Still_Watch=2)
    assert game.do("explore", d20=1).one("check")["bonus"] == 0


def test_a_shifting_sky_holds_through_this_watch_and_the_next(still):
    sky = table("Weather after clear", "clear", "drizzle") + table("Weather after drizzle", "fog")
    game, turn = still(3, toml=sky, weather="")
    assert (turn.one("weather")["hour"], game.state.weather) == (7, "drizzle")
    game.state.sigil.still_count = 0
    change = game.do("rest 8", Still_Watch=4).one("weather")
    assert (change["hour"], change["weather"]) == (14, "fog")


def test_a_shifting_sky_leaves_held_weather_alone(still):
    assert still(3, weather="drizzle")[0].state.weather == "drizzle"


def test_a_distant_sound_changes_nothing(still):
    game, turn = still(4)
    assert [event["kind"] for event in turn] == ["move", "danger", "still"]
    assert game.do("move W").one("danger")["pool"] == 1


@pytest.mark.parametrize("total", [5, 7])
def test_the_extra_die_serves_one_roll(still, total):
    game, _ = still(total)
    assert game.special(2, 5, way="W").one("danger")["pool"] == 2
    assert game.do("move E").one("danger")["pool"] == 1


def test_the_extra_die_falls_on_a_rest_too(still):
    assert still(5)[0].do("rest 2").one("danger")["pool"] == 2


def test_the_extra_die_is_spent_even_when_the_cap_swallows_it(still):
    game, _ = still(7, "bleak-forest", toml=GRUE)
    assert game.special(4, 5, way="W").one("danger")["pool"] == 4
    assert game.do("move E", "2,2,2,2").one("danger")["result"] == "common"


@pytest.mark.parametrize(
    ("total", "faces", "result"),
    [
        (5, "3,3", "common"),
        (7, "3,2", "still"),
        (7, "3,3", "uncommon"),
        (7, "4,5", "uncommon"),
        (7, "6,6", "uncommon"),
        (7, "1,6", "special"),
    ],
)
def test_only_too_still_promotes_and_only_a_common_sum(still, total, faces, result):
    assert still(total)[0].do("move W", faces).one("danger")["result"] == result


def test_a_sign_of_the_pattern_gives_a_lead_with_nothing_to_prepare(still):
    [lead] = still(6)[0].threads("lead")
    assert lead.place is not None


@pytest.mark.parametrize(
    ("anima", "faces", "surprised"),
    [(0, [11, 10], False), (0, [10, 10], True), (0, [9, 10], True), (2, [9, 10], False)],
)
def test_the_silence_breaks_with_surprise_unless_anima_wins(still, anima, faces, surprised):
    toml = GRUE + table("Uncommon", "Grue")
    game, turn = still(8, toml=toml, party__anima=anima, dice={"d20": faces})
    assert turn.one("check")["skill"] == "anima"
    assert (turn.one("encounter")["surprise"] == "party") == surprised
    assert game.state.sigil.still_count == 0


def test_the_silence_breaks_on_the_uncommon_table(start):
    game = start(still=True)
    game.state.sigil.still_count = 2
    turn = game.do("move E", "2,6,17")
    met = turn.one("encounter")
    assert (met["name"], met["rarity"]) == ("Troll", "uncommon")
    assert turn.index(turn.one("still")) < turn.index(met)
