import json
import re
from pathlib import Path

import pytest

from crawler import api
from crawler.files import rulebooks
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import menus
from tests.files.reading import markdown, says
from tests.harness import map_text

# Danger faces on forest, where the pool is 2.
COMMON, STILL, SPECIAL = "3,5", "2,3", "1,3"


@pytest.fixture
def replacing(walk, write):
    """A walk in which each of some tables of ours is a file with one row."""

    def replacing(rows, toml="", terrain="forest", **settings):
        files = {
            ours: write(f"{n}.csv", f"d1,Result\n1,{rows[ours]}") for n, ours in enumerate(rows)
        }
        pairs = "".join(f'"{ours}" = "{file}"\n' for ours, file in files.items())
        return walk(terrain, toml=f"[replace]\n{pairs}{toml}", **settings)

    return replacing


def met(turn):
    return [event["name"] for event in turn.of("encounter")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "# Mine\n" + markdown("d2 | Result", "1 | Newt", "2 | Yeti")),
        ("t.csv", "Mine\nd2,Result\n1,Newt\n2,Yeti"),
        ("t.toml", '[tables.Mine]\nrows = ["Newt", "Yeti"]'),
        (
            "t.yml",
            "name: Mine\nresults: [{range: [1, 1], name: Newt}, {range: [2, 2], name: Yeti}]",
        ),
    ],
)
def test_a_terrain_s_encounters_come_from_a_file_of_any_kind(walk, write, name, text):
    party = walk("forest", toml=f'[encounters]\nforest = "{write(name, text)}#Mine"')
    assert met(party.do("move E", f"{COMMON},2")) == ["Yeti"]
    assert {"fight", "resolve"} <= set(party.actions)


def test_other_terrains_keep_our_table(walk):
    party = walk("forest", toml='[encounters]\nswamp = "t"\n[tables]\nt = ["Yeti"]')
    assert met(party.do("move E", f"{COMMON},5,12")) == ["Ghoul"]


@pytest.mark.parametrize(("terrain", "creature"), [("forest", "Yeti"), ("desert", "Newt")])
def test_two_files_may_each_have_a_table_of_one_name(walk, write, terrain, creature):
    write("a.toml", '[tables]\nMeet = ["[[Beast]]"]\nBeast = ["Yeti"]')
    write("b.toml", '[tables]\nMeet = ["[[Beast]]"]\nBeast = ["Newt"]')
    party = walk(terrain, toml='[encounters]\nforest = "a.toml#Meet"\ndesert = "b.toml#Meet"')
    assert met(party.do("move E", COMMON)) == [creature]


def test_taking_one_table_from_a_file_replaces_no_other(walk, write):
    write("a.toml", '[tables]\nCommon = ["Yeti"]')
    party = walk("forest", toml='[encounters]\nswamp = "a.toml#Common"')
    assert met(party.do("move E", f"{COMMON},5,12")) == ["Ghoul"]


def test_a_table_brings_the_creatures_of_its_file(walk, write):
    write("a.toml", '[tables]\nt = ["Yeti"]\n[creatures.Yeti]\nnumber = "7"')
    party = walk("forest", toml='[replace]\nCommon = "a.toml"')
    assert party.do("move E", COMMON).one("encounter")["number"] == 7


def test_a_row_may_say_how_many(replacing):
    turn = replacing({"Common": "2d4 newts"}).do("move E", f"{COMMON},1,3,4")
    assert turn.one("encounter")["number"] == 7


@pytest.mark.parametrize("text", ["d1,Creature,Notes\n1,Yeti,hungry", "d1,Result\n1,Yeti (hungry)"])
def test_a_note_beside_a_creature_does_not_make_it_a_stranger(walk, write, text):
    toml = f'[replace]\nCommon = "{write("t.csv", text)}"\n[creatures.Yeti]\nnumber = "7"'
    event = walk("forest", toml=toml).do("move E", COMMON).one("encounter")
    assert (event["name"], event["number"]) == ("Yeti", 7)


def test_a_rare_creature_known_only_by_name_can_be_fought(replacing):
    party = replacing({"Rare": "Moon Kraken"}, terrain="bleak-forest", hour=22)
    assert met(party.do("move E", "6,6,6,6")) == ["Moon Kraken"]
    assert party.do("fight", "20").of("check")


def test_a_row_may_name_a_scene(replacing):
    scene = '[scenes.Well.stages.start]\ntext = ["Deep."]\neffects = [{ do = "coin", cp = 7 }]'
    party = replacing({"Common": "well"}, scene, party__purse="0cp")
    party.do("move E", COMMON)
    assert party.party.purse == 7


def test_mood(replacing):
    turn = replacing({"Common": "2 yetis", "Mood": "HELPFUL"}).do("move E", COMMON)
    assert turn.one("encounter")["mood"] == "Helpful"


def test_weather(replacing):
    after = {f"Weather after {weather}": "High winds" for weather in ("clear", "high-winds")}
    party = replacing(after | {"Still Watch": "Hush"}, weather="", hour=9)
    party.state.weather = "clear"
    party.do("move E")
    assert party.state.weather == "high-winds"


@pytest.mark.parametrize(("table", "faces"), [("Still Watch", STILL), ("Moderate Event", SPECIAL)])
def test_a_row_of_one_s_own_is_told_as_it_stands(replacing, table, faces):
    turn = replacing({table: "A kite with no string"}).do("move E", faces)
    assert any("kite with no string" in event["text"] for event in turn)


def test_a_still_watch_row_of_ours_keeps_its_effect(replacing):
    party = replacing({"Still Watch": "watched"}, terrain="plains")
    party.do("move E", "2")
    assert party.do("move W", "2,3").one("danger")["pool"] == 2


def test_loot(replacing):
    rows = {"Moderate Event": "loot cache", "Loot I": "4sp", "Loot II": "3 glass eyes"}
    party = replacing(rows, party__purse="0cp")
    party.do("move E", f"{SPECIAL},1,1,1")
    assert (party.party.purse, party.party.pack["glass eyes"]) == (40, 3)


def test_wilds(replacing):
    rows = {"Dangerous Encounter": "Yeti"}
    party = replacing(rows, terrain="plains", procedure="wilds", region="dangerous", hour=9)
    assert met(party.do("move E", "1,3")) == ["Yeti"]


def test_a_save_plays_on_without_its_files(crawler, write):
    files = [write("m.txt", map_text("forest")), write("t.csv", "d1,Result\n1,Yeti")]
    crawler("new", "s", "--map", "m.txt", "--set", "replace.common=t.csv", "--set", "weather=clear")
    for file in files:
        Path(file).unlink()
    assert "Yeti" in crawler("do", "s", "move E", "--dice", COMMON)


@pytest.mark.parametrize("procedure", ["sigil", "wilds"])
def test_a_journey_goes_on_with_every_open_table_replaced(write, procedure):
    rows = ["Yeti", "2d4 newts", "3sp", "", "Roll twice", "{party} <a|b>", "0 rats", "Portal", "."]
    ours = (table.name for table in rulebooks.our_tables())
    pairs = "".join(f'"{n}" = "t"\n' for n in ours if not n.startswith(("Mood", "Weather")))
    file = write("c.toml", f"[tables]\nt = {json.dumps(rows)}\n[replace]\n{pairs}")
    settings = {"procedure": procedure, "party.vitality": 9999}
    campaign = api.load(file, write("m.txt", map_text("forest")), settings)
    game, pilot = api.Game(campaign, 1), api.autopilot("random", campaign)
    assert all(game.do(pilot(game.view)) for _ in range(150))


def test_a_log_survives_a_scene_that_would_kill(crawler, write):
    ours = ["Common", "Uncommon", "Rare", "Minor Event", "Moderate Event", "Major Event"]
    tables = "".join(f'"{name}" = ["Pit"]\n' for name in ours)
    scene = '[scenes.Pit.stages.start]\neffects = [{ do = "harm", dice = "999" }]'
    world = "--campaign", write("c.toml", f"[tables]\n{tables}{scene}")
    assert "PIT" in crawler(
        "log", *world, "--map", write("m.txt", map_text("forest")), "--days", 3, "--seed", 1
    )


def test_a_row_s_note_is_the_referee_s_and_its_number_may_come_last(walk):
    met = walk(toml='[tables]\nCommon = ["Goblins x 3"]').do("move E", "6").one("encounter")
    assert (met["name"], met["number"]) == ("Goblin", 3)
    met = (
        walk(toml='[tables]\nCommon = ["Bog Hag: wants teeth"]').do("move E", "6").one("encounter")
    )
    assert (met["name"], met["about"]) == ("Bog Hag", "wants teeth")
    assert "wants teeth" not in met["detail"] + met["text"]


def test_a_row_that_is_a_sentence_is_told_and_not_fought(walk):
    party = walk(toml='[tables]\nCommon = ["A broken cart with a dead mule"]')
    assert party.do("move E", "6").one("beat")["text"] == "A broken cart with a dead mule"
    assert not party.state.scenes


@pytest.mark.parametrize(
    ("row", "faces", "told"),
    [
        ("St. Bega's pilgrims", [], "St. Bega's pilgrims"),
        ("Dame Orrin and 2d6 squires", [2, 3], "Dame Orrin and 5 squires"),
        ("1d6 carters with 2d4 guards", [3, 1, 4], "3 carters with 5 guards"),
        ("Orcs 2d4", [1, 2], "Orcs 3"),
        ("2-8 orcs", [4, 4], "8 orcs"),
        ('"Hound, grey (1d4)"', [4], "Hound, grey (4)"),
        ("1d4 horses", [1], "1 horses"),
        ("Skein of geese (2d4)", [3, 4], "Skein of geese (7)"),
        ("[[1d6]]+2 raiders", [4], "6 raiders"),
    ],
)
def test_a_row_is_told_as_written_with_its_dice_rolled(replacing, row, faces, told):
    party = replacing({"Common": row})
    turn = party.do("move E", ",".join([COMMON, "1", *map(str, faces)]))
    assert turn.one("encounter")["told"] == told
    assert told in party.journal()


def test_what_may_not_be_a_creature_has_no_mood_or_habit(replacing):
    event = replacing({"Common": "Mudslide"}).do("move E", COMMON).one("encounter")
    assert (event["told"], event["mood"], event["activity"]) == ("Mudslide", None, "")


def test_a_row_s_note_is_whole_and_the_referee_s(replacing):
    party = replacing({"Common": '"1 boar (the reeve, cursed)"'})
    party.do("move E", COMMON)
    assert "reeve" not in party.journal()
    assert "the reeve, cursed" in party.journal(referee=True)


def test_an_encounter_fits_the_hour(walk, write):
    write("t.md", markdown("d1 | Day | Night", "1 | 1 drover | 1 sleepwalker"))
    party = walk("forest", toml='[encounters]\nforest = "t.md"')
    assert party.do("move E", COMMON).one("encounter")["told"] == "1 drover"
    party.do("resolve")
    party.state.clock = 15
    assert party.do("move E", "3,5,2").one("encounter")["told"] == "1 sleepwalker"


@pytest.mark.parametrize(
    ("row", "faces", "copper"),
    [("2d6 gp", "6,6", 1200), ("2d6sp", "1,2", 30), ("10 gold", "", 1000)],
)
def test_coin_goes_to_the_purse(replacing, row, faces, copper):
    party = replacing({"Common": "Mudslide", "Loot I": row})
    before, pack = party.party.purse, dict(party.party.pack)
    party.do("move E", COMMON)
    party.do(f"resolve loot {row}", faces)
    assert (party.party.purse - before, party.party.pack) == (copper, pack)


def test_typed_loot_keeps_its_words(replacing):
    party = replacing({"Common": "Mudslide"})
    party.do("move E", COMMON)
    party.do("resolve loot 3 darts, 2 otter pelts")
    assert says(party.journal(), "3 darts", "2 otter pelts") and "ses" not in party.journal()


def test_any_table_or_file_is_rolled_in_play_by_part_of_its_name(walk, write):
    write("mine.md", "# Tavern Talk\n" + markdown("d1 | Talk", "1 | 1d4 ships are late"))
    write("other.csv", "d1,Result\n1,A sprat")
    party = walk("forest", toml='include = ["mine.md"]')
    assert party.do("roll tavern", "1,3").one("roll")["result"] == "3 ships are late"
    assert party.do("roll other.csv").one("roll")["result"] == "A sprat"


def test_roll_on_names_a_table_of_the_same_file_without_brackets(crawler, write):
    write(
        "t.md",
        "## Fen (d2)\n1. Roll on Undead\n2. roll on the undead table.\n"
        "## Undead (d2)\n1. Ghoul\n2. Ghoul",
    )
    assert all("Ghoul" in crawler("roll", "t.md#Fen", "--dice", face) for face in "12")


def test_after_roll_twice_no_creature_is_given_the_others_row(new, write):
    write("t.md", "## Wood (d3)\n1. 2 wolves\n2. 3 bandits\n3. Roll twice")
    do = new("plains", "encounters.plains=t.md#Wood")
    [met] = [event for event in do("move E", "6,3,1,2") if event["kind"] == "encounter"]
    assert met["detail"].startswith("Wolf (Wood 3)")


def test_a_choice_that_curses_for_good_says_so(new, crawler, write):
    write(
        "s.toml",
        """[scenes.Hag.stages]
        start.choices = [
            { word = "spit", label = "Spit", then = "cursed" },
            { word = "bow", label = "Bow", then = "free" },
        ]
        cursed.effects = [{ do = "boon", name = "Hex", on = { survival = -2 } }]
        free.text = ["She nods."]
        """,
    )
    new("plains", "include=s.toml")("referee meet Hag")
    with SavedGame.open(Path("a.db")) as game:
        (spit, *_), pointed = menus.main(Seat(game))
    assert (spit.hint, pointed) == ("a curse, for good", "bow")


@pytest.mark.parametrize(
    ("row", "told"), [("3 eel-fishers", r"[A-Z].*: 3 eel-fishers\."), ("Rockslide", "Rockslide")]
)
def test_a_row_with_a_number_is_told_in_a_sentence(new, write, row, told):
    write("t.csv", f"d2,Result\n1-2,{row}")
    do = new("plains", "encounters.plains=t.csv")
    [met] = [event for event in do("move E", "6") if event["kind"] == "encounter"]
    assert re.fullmatch(told, met["text"])
