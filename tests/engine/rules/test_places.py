"""What a key does in play."""

import pytest

from crawler.base.errors import Illegal
from crawler.engine.chart import Chart
from crawler.engine.rules.places import finding
from crawler.engine.view import View


@pytest.fixture
def keyed(walk, write):
    """On plains at 0303/0, where no step brings an encounter."""

    def keyed(text, lines="", **settings):
        write("key.md", text)
        settings = {"procedure": "wilds", "region": "safe", "safe_regions": "skip"} | settings
        return walk(lines=lines, toml='key = "key.md"', **settings)

    return keyed


def told(turn, what):
    return [event["told"] for event in turn.of("place") if event["what"] == what]


OAK = "## 0403 Gall Oak\nLandmark: An oak.\nHidden: A purse.\nTreasure: 4sp\nSecret: A troll."


@pytest.mark.parametrize("part", range(7))
def test_a_landmark_is_told_once_on_entering_by_any_sub_hex(keyed, part):
    game = keyed(OAK)
    assert told(game.do(f"referee place 0403/{part}"), "landmark") == ["An oak."]
    assert "0403/0" in game.revealed
    game.do("referee place 0303")
    assert told(game.do("referee place 0403"), "landmark") == []


@pytest.mark.parametrize(
    ("at", "die", "found"), [("0403/0", 1, True), ("0403/2", 20, True), ("0403/2", 1, False)]
)
def test_exploring_finds_what_is_hidden(keyed, at, die, found):
    game = keyed(OAK, start=at)
    purse = game.party.purse
    assert told(game.do("explore", str(die)), "hidden") == ["A purse."] * found
    assert game.party.purse - purse == 40 * found


def test_what_was_found_is_not_there_again(keyed):
    game = keyed(OAK, start="0403/0")
    game.do("explore")
    game.do("referee place 0403/1")
    assert told(game.do("explore", "20"), "hidden") == []


def test_a_secret_is_the_referee_s_until_it_is_revealed(keyed):
    game = keyed(OAK + "\n\nIt snores.")
    game.do("referee place 0403")
    game.do("explore")
    game.do("referee note The reeve knows")
    for word in "troll", "snores", "reeve":
        assert word not in game.journal() + repr(game.view.key()) and word in game.journal(True)
    assert told(game.do("referee secret Gall Oak"), "secret") == ["A troll."]
    assert game.view.key()[0].secret == "A troll."
    assert told(game.do("read"), "read") == ["It snores."] and "read" not in game.actions


@pytest.mark.parametrize("fog", ["true", "false"])
def test_a_hidden_site_and_line_are_on_no_map_until_found(keyed, fog):
    lines = '0403 hidden cave "Den"\n0403-0503 hidden trail "Goat Walk"'
    game = keyed("## 0101 Elm\nLandmark: An elm.", lines, fog=fog)
    game.do("referee reveal 0403")
    game.do("referee place 0403")

    def shown(view):
        chart = Chart.of_view(view)
        drawn = chart.drawn(game.journey.atlas.drawn if view.sees_all else None)
        return [word for word in ("Den", "Goat Walk") if word in repr((chart.stretches, drawn))]

    assert shown(game.view) == [] and "Den" not in game.journal()
    assert shown(View(game.journey, referee=True)) == ["Den", "Goat Walk"]
    assert [e["name"] for e in game.do("explore", "1").of("place")] == ["Den", "Goat Walk"]
    assert shown(game.view) == ["Den", "Goat Walk"]


def test_a_hidden_trail_is_quick_only_once_it_is_found(walk):
    game = walk("swamp", "0303-0304 hidden trail")
    [(_, [_, second, *_])] = game.journey.atlas.hidden_lines
    way = next(n for n in range(6) if game.view.step(game.state.at, n).to == second)
    game.do("referee reveal 0303")
    assert game.view.step(game.state.at, way).marks == 3
    game.do("explore")
    assert game.view.step(game.state.at, way).marks == 1


def test_an_entry_with_nothing_to_be_seen_keeps_its_name_to_itself(keyed):
    game = keyed("## 0403 Troll Hole\nHidden: A hole.", start="0403")
    assert "Troll" not in game.journal() and game.view.sites() == {}


LAIR = "## 0403 Den\nLandmark: Bones.\nLair: 2 Wolf\nHidden: A hoard.\nTreasure: 1sp"
TOWN = (
    "## 0303 Town\nInn: The Crow, kept by Ned. (A spy)\nWares: 2 Bandage; Pie 3cp\n"
    "Rumour: Wolves at the Den.\nRumour: Gold at 0505. (False)\n"
    "Work: Clear the Den. Pays 5sp.\n## 0505 Elm\nLandmark: An elm.\n"
)


def test_a_lair_is_met_until_it_is_beaten_and_then_gives_up_its_hoard(keyed):
    game = keyed(LAIR)
    assert game.do("referee place 0403").one("encounter")["number"] == 2
    assert told(game.do("resolve lost"), "hidden") == []
    turn = game.do("explore")
    assert (turn.one("encounter")["name"], told(turn, "hidden")) == ("Wolf", [])
    assert told(game.do("resolve"), "hidden") == ["A hoard."]
    game.do("referee place 0303")
    assert game.do("referee place 0403").of("encounter") == []


def test_a_lair_feeds_half_the_encounters_beside_it_until_it_is_cleared(keyed):

    game = keyed(LAIR)

    def share():
        return [finding.encounter(game.journey) for _ in range(600)].count("2 Wolf") / 600

    assert share() == pytest.approx(0.5, abs=0.07)
    game.do("referee place 0101")
    assert share() == 0
    game.do("referee place 0403")
    game.do("resolve")
    assert share() == 0


def test_an_entry_s_own_encounters(keyed):
    game = keyed("## 0303 Heath\nEncounters: 3 drovers", procedure="sigil")
    assert game.do("move E", "6").one("encounter")["told"] == "3 drovers"


def test_a_scene_plays_on_the_first_visit(keyed):
    game = keyed("## 0403 Mound\nLandmark: A mound.\nScene: The Barrow")
    assert game.do("referee place 0403").of("beat")[0]["name"] == "The Barrow"
    game.resolve_all()
    game.do("referee place 0303")
    assert game.do("referee place 0403").of("beat") == []


def test_an_inn_is_a_haven_whose_keeper_is_met(keyed):
    game = keyed(TOWN + LAIR)
    assert game.view.here().haven and "The Crow, kept by Ned." in game.journal()
    assert "spy" not in game.journal()


def test_a_place_sells_its_own_wares_and_remembers_what_was_bought(keyed):
    game = keyed(TOWN + LAIR, party__purse="1gp", house__trade__local_wares=0)
    trade = game.do("market").one("trade")
    assert trade["prices"] == {"Ration": 2, "Torch": 1, "Bandage": 4, "Pie": 3}
    game.do("buy Bandage 2")
    game.do("buy Pie")
    game.do("leave")
    assert game.party.purse == 100 - 8 - 3
    assert set(game.do("market").one("trade")["stock"]) == {"Ration", "Torch", "Pie"}


def test_rumours_point_at_hexes_and_only_the_referee_knows_the_false_one(keyed):
    game = keyed(TOWN + "## 0403 Den\nLandmark: Bones.")
    places = [game.do("listen").one("thread")["place"] for _ in range(2)]
    assert places == ["0403/0", "0505/0"] and "False" not in game.journal()
    with pytest.raises(Illegal, match="no more news"):
        game.do("listen")
    assert [game.do(f"referee place {at}").one("thread")["what"] for at in places] == [
        "closed",
        "false",
    ]


def test_work_is_paid_where_it_was_offered_once_it_is_done(keyed):
    game = keyed(TOWN + LAIR)
    purse = game.party.purse
    game.do("work")
    game.do("referee place 0403")
    game.do("resolve lost")
    game.do("referee place 0303")
    assert game.party.purse == purse and "work" not in game.actions
    game.do("referee place 0403")
    game.do("resolve")
    assert [thread.title for thread in game.state.threads] == ["Collect 5sp at Town"]
    game.do("referee place 0303")
    assert (game.party.purse - purse, game.state.threads) == (10 + 50, [])


@pytest.mark.parametrize(
    ("between", "left"), [("referee wait 1", {"Ration": 2}), ("recursion", {})]
)
def test_goods_lie_where_they_are_left_unless_the_hex_is_remade(keyed, between, left):
    game = keyed(OAK)
    game.do("drop Ration 2")
    game.do("referee place 0101")
    assert game.state.ground == {}
    game.do(between)
    game.do("referee place 0303")
    assert game.state.ground == left


def test_an_entry_of_plain_prose_is_the_referee_s_name_and_all_until_it_is_read(keyed):
    game = keyed("## 0403 Troll Tomb\nOnly trees, to the eye.", start="0403")
    assert "Troll" not in game.journal() and game.view.sites() == {}
    assert told(game.do("read"), "read") == ["Only trees, to the eye."]
    assert str(game.view.site(game.state.at)) == "Troll Tomb"
