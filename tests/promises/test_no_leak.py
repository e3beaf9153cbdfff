"""Each secret holds a marker. The Referee's outputs have it, and no output for players does."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawler import api
from tests.promises.play import of, one, resolve_all

NOTED = {
    "brackets": "{} ({})",
    "colon": "{}: {}",
    "dash": "{} — {}",
    "hyphen": "{} - {}",
    "sentence": "{}. It is {}.",
}
# A table, a row of it, and an action with the dice that lead to that table.
ROWS = {
    "stranger": ("Common", "1 peddler", "move E", [6]),
    "tale": ("Common", "A lost child with a long story", "move E", [6]),
    "creature": ("Common", "Wolf", "move E", [6]),
    "scene": ("Common", "Wyvern", "move E", [6]),
    "loot": ("Search", "2 Torch", "explore", [20]),
    "coin": ("Search", "3sp", "explore", [20]),
    "still": ("Still Watch", "A hush", "move E", [2]),
    "watched": ("Still Watch", "Watched", "move E", [2]),
    "event": ("Minor Event", "A rainbow", "move E", [1]),
    "glimpse": ("Minor Event", "Glimpse", "move E", [1]),
    "sign": ("Sign", "A bent twig", "referee wait 4", [3, 3]),
    "tracks": ("Sign", "Tracks", "referee wait 4", [3, 3]),
}
FORMATS = ("out.txt", "out.md", "out.html", "out.csv", "out.json", "out.md --lonelog")
SCENES = """
[creatures.Mole]
about = "zzabout"
[scenes.Clue.stages.start]
text = ["A clue."]
effects = [{ do = "lead", title = "a far light", table = "Lead" }]
"""


def markers(text):
    return set(re.findall(r"zz[a-z]+", str(text).lower()))


def table(name, rows):
    return f'[tables."{name}"]\nrows = {json.dumps(rows, ensure_ascii=False)}\n'


def exported(crawler, words, target):
    name, *more = target.split()
    crawler(*words, "-o", name, "--force", *more)
    return Path(name).read_text(encoding="utf-8")


def in_views(path):
    with closing(sqlite3.connect(path)) as db:
        views = ("journal", "danger_rolls", "encounters", "notes")
        return [db.execute(f"SELECT * FROM {view}").fetchall() for view in views]


def each_drawn(campaign, kind):
    """For each syntax, a game in which a row with such a note has just been drawn."""
    name, row, action, dice = ROWS[kind]
    rows = [form.format(row, f"zz{syntax}") for syntax, form in NOTED.items()]
    procedure = "wilds" if name == "Sign" else "sigil"
    loaded = campaign(toml=table(name, rows), procedure=procedure)
    for face in range(1, len(rows) + 1):
        game = api.Game(loaded, seed=1)
        if name == "Sign":
            game.do("move E")
        game.do(action, [*dice, face])
        yield game


@pytest.mark.parametrize("kind", ROWS)
def test_players_never_see_a_rows_note(campaign, kind):
    for game in each_drawn(campaign, kind):
        assert not markers([game.events(), game.status(), game.view.state])


@pytest.mark.parametrize(
    "kind",
    [
        *("creature", "scene", "watched", "glimpse"),
        "coin",
        "tracks",
    ],
)
def test_the_referee_sees_a_note_on_a_row_that_we_know(crawler, campaign, kind):
    next(each_drawn(campaign, kind)).save("a.db")
    assert markers(crawler("journal", "a.db", "--referee")) == {"zzbrackets"}


@pytest.mark.parametrize(
    "row",
    [
        "1 peddler; zznote",
        "1 peddler [zznote]",
        "1 peddler—zznote",
        "1 peddler -- zznote",
        "A scream! It is zznote",
        "A child calls “help.” It is zznote",
    ],
)
def test_a_note_is_known_however_it_is_punctuated(game, row):
    assert not markers(game(toml=table("Common", [row])).do("move E", [6]))


@pytest.mark.parametrize("do", ["meet", "attack", "pursuit"])
def test_a_note_on_a_creature_that_a_scene_brings_is_secret(game, do):
    toml = f'{SCENES}[scenes.Den.stages.start]\ntext = ["A den."]\n'
    played = game(toml=toml + f'effects = [{{ do = "{do}", creature = "Ogre (zznote)" }}]')
    assert not markers([played.do("referee meet Den"), played.status(), played.view.state])


@pytest.fixture
def secrets(world):
    """A world in which every table has notes, in every syntax."""
    rows = {"Lead": [], "Parley": []}
    for kind, (name, row, _, _) in ROWS.items():
        if kind in ("stranger", "tale", "loot", "still", "event", "sign"):
            rows.setdefault(name, []).extend(f.format(row, f"zz{kind}") for f in NOTED.values())
    rows["Lead"] = [form.format("zzhoard", "zzlead") for form in NOTED.values()]
    rows["Parley"] = ["zzintent"]
    rows["Encounter"] = ["Pilgrims"]
    toml = "".join(table(name, each) for name, each in rows.items()) + SCENES
    return world(toml=toml, procedure="both")


def test_no_journal_or_screen_for_players_holds_a_secret(crawler, secrets):
    settings = {"start": "0303", "weather": "clear", "procedure": "both"}
    game, seen = api.Game(api.load("own.toml", "land.txt", settings), seed=1), []
    for action, dice in [
        ("move E", [6, 1]),
        ("move W", [6, 7]),
        ("move E", [2, 3]),
        ("move W", [3, 3, 1, 4, 5]),
        ("explore", [20, 2]),
        ("referee meet Mole", []),
        ("referee meet Clue", []),
        ("referee meet Ogre (zzruling)", []),
        ("referee pursuit Ogre: zzchase", []),
        ("referee pursuit none", []),
        ("referee wilds encounter", []),
        ("referee wait 4", []),
        ("referee wilds rare-opportunity", []),
    ]:
        game.do(action, dice)
        seen += [game.status(), repr(game.view.state)]
        resolve_all(game)
    game.save("b.db")
    seen += [game.events(), in_views("b.db"), crawler("status", "b.db")]
    seen += [exported(crawler, ["journal", "b.db"], target) for target in FORMATS]
    typed = "journal\nlook\nthreads\nsheet\nmap\n" + "undo\n" * 10 + "redo\n" * 10 + "quit\n"
    seen += [crawler("play", "b.db", "--plain", input=typed)]
    seen += [crawler("do", "b.db", word) for word in ("undo", "redo")]
    seen += [crawler("do", "b.db", word, "--json") for word in ("undo", "redo")]
    seen += [crawler("do", "b.db", word) for word in ("referee meet Ogre (zzagain)", "reroll")]
    assert not markers(seen)
    assert not re.search("rare.opportunity", str(seen), re.IGNORECASE)
    assert not crawler.json("journal", "b.db", "--search", "zzstranger")["events"]

    planted = "stranger tale still event sign loot about hoard lead ruling chase again"
    for target in FORMATS:
        told = exported(crawler, ["journal", "b.db", "--referee"], target)
        assert markers(told) >= {f"zz{word}" for word in planted.split()}, target
        assert "rare-opportunity" in told
    assert "zzintent" in markers(crawler.json("journal", "b.db", "--referee"))


@pytest.mark.parametrize(("manner", "targets"), [([], FORMATS), (["--resolve"], FORMATS[2:5:2])])
def test_the_players_log_holds_no_secret(crawler, secrets, manner, targets):
    words = ["log", *secrets, "--seed", 1, "--days", 3, *manner]
    assert markers(crawler(*words)) >= {"zzstranger", "zzstill", "zzevent", "zzsign"}
    for target in targets:
        told = exported(crawler, [*words, "--players"], target)
        assert markers(told) <= ({"zzintent"} if manner else set()), target  # a parley tells it


def test_the_players_log_leaves_out_the_referees_own_words(crawler, game):
    played = game(toml=table("Omens", ["zzroll"]), procedure="both")
    for action in ("note zznote", "ask Is it zzask", "roll Omens", "referee goods zzgift 0"):
        played.do(action)
    played.save("a.db")
    words = ["log", "--from", "a.db", "--days", 1]
    assert markers(crawler(*words)) == {"zznote", "zzask", "zzroll", "zzgift"}
    for target in FORMATS[2:]:
        assert not markers(exported(crawler, [*words, "--players"], target)), target


def test_what_the_referee_hides_leaves_every_map(crawler, game):
    lines = '0505 tower "Zztower"\n0505-0605 trail "Zztrail"\n'
    played = game(lines=lines, revealed="0505,0605")
    played.save("before.db")
    assert markers(exported(crawler, ["map", "before.db"], "out.svg")) == {"zztower", "zztrail"}
    played.do("referee hide Zztower")
    played.save("a.db")
    seen = [played.events(), played.status(), played.view.state, in_views("a.db")]
    seen += [crawler("map", "a.db"), crawler.json("map", "a.db")]
    seen += [exported(crawler, ["map", "a.db"], target) for target in ("out.svg", "out.txt")]
    seen += [exported(crawler, ["journal", "a.db"], target) for target in FORMATS[2:5]]
    seen += [exported(crawler, ["log", "--from", "a.db", "--days", 1, "--players"], "out.html")]
    seen += [crawler("play", "a.db", "--plain", input="map\njournal\nundo\nquit\n")]
    assert not markers(seen)
    with pytest.raises(api.Refusal):
        played.view.place("Zztower")
    whole = exported(crawler, ["map", "a.db", "--referee"], "out.svg")
    assert markers(whole) == {"zztower", "zztrail"}


def test_a_view_does_not_change_with_a_secret_ruling(game):
    played = game(procedure="wilds")
    before = repr(played.view.state)
    assert one(played.do("referee wilds skip"), "referee")["ruling"] == "wilds"
    assert repr(played.view.state) == before


def test_a_log_leaves_a_challenge_to_the_players(crawler, write):
    toml = """
    map = "thornwood.txt"
    start = "0104"
    [scenes.Gift.stages.start]
    text = ["A gift."]
    effects = [{ do = "fragment" }]
    [[challenges]]
    name = "The Bridge"
    place = "0204"
    fragments = [{ type = "relic", name = "a key" }]
    victory = "zzvictory"
    reward = [{ do = "coin", cp = 50 }]
    trials = [{ text = "A troll.", label = "Argue", check = { guile = 13 } }]
    """
    game = api.Game(api.load(write("own.toml", toml)), seed=1)
    game.do("referee meet Gift")
    game.save("a.db")
    events = crawler.json("log", "--from", "a.db", "--to", "0204")["events"]
    assert [event["what"] for event in of(events, "quest")][-1] == "begun"
    assert not markers([event["text"] for event in events])
    assert 50 not in [event["change"] for event in of(events, "coin")]
    assert "5sp" in str([event.get("choices") for event in events])
