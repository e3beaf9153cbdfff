"""What a menu, a hint, `odds` or `route` promises is what play then does."""

import re
from collections import Counter
from itertools import product
from statistics import fmean

import pytest

from crawler import api
from crawler.state import Meeting
from tests.promises.play import WAYS, at_random, of, one, resolve_all

HOUSE = """
[house]
travel = { scouting_marks = 3, road_marks = 2 }
rest = { usual = 7 }
explore = { marks = 2, target = 11 }
forage = { marks = 3, skill = "wits", target = 17 }
meetings = { watch_marks = 2, avoid_marks = 3, delay_marks = 4, edge = 3, tolls = { common = 7 } }
[tables]
Mood.rows = ["Uncertain"]
"""
SPELL = """
[scenes.Spell.stages.start]
text = ["The land turns."]
effects = [{ do = "boon", name = "Spell", on = { danger = 1 }, watches = "1" }]
"""


def menu(crawler, game):
    """Each action that `play --plain` offers, with what it says of it."""
    name = f"turn{len(game.events())}.db"
    game.save(name)
    shown = crawler("play", name, "--plain", input="look\nquit\n").split("> ")[-2]
    return dict(re.findall(r"^  (\w[\w ]*): (.*)$", shown, re.MULTILINE))


def marks_in(hint):
    return int(re.search(r"(\d+) Marks?", hint)[1])


def step(game, way):
    """The pool that was foretold, and the one that was rolled."""
    likely = game.view.pool(WAYS.index(way)).size
    return likely, of(game.do(f"move {way}"), "danger")[0]["pool"]


@pytest.mark.parametrize(
    ("settings", "rulings", "pool"),
    [
        ({}, [], 1),
        ({"hour": 21}, [], 2),
        ({"hour": 21}, ["light off"], 3),
        ({"hour": 21, "party__torches": 0}, [], 3),
        ({"hour": 21, "party__torches": 0}, ["referee light 1"], 2),
        ({"terrain": "bleak-forest", "party__evasion": 2, "party__torches": 0}, [], 3),
        ({}, ["referee fatigue 6"], 1),
        ({}, ["referee fatigue 7"], 2),
        ({"house__travel__days_march": 1, "terrain": "hills"}, ["referee fatigue 6"], 2),
        ({}, ["referee condition Lamed severe"], 2),
        ({}, ["referee pursuit Wolf"], 2),
        ({"weather": "fog", "hour": 23}, ["referee pursuit Wolf", "light off"], 4),
        ({"weather": "downpour", "terrain": "forest"}, [], 1),
        ({"toml": SPELL}, ["referee meet Spell"], 2),
        ({"toml": SPELL}, ["referee meet Spell", "referee wait 4"], 1),
        ({"hour": 5, "party__rations": 0}, ["referee fatigue 6"], 2),
    ],
)
def test_a_steps_pool_is_foretold(game, settings, rulings, pool):
    played = game(fog="off", **settings)
    for ruling in rulings:
        played.do(ruling)
    assert step(played, "E") == (pool, pool)


def test_pools_and_checks_are_foretold_throughout_play():
    settings = {"fog": "off", "weather": "clear", "party.vitality": 200, "party.torches": 1}
    settings |= {"recursion.every_days": 1000, "party.rations": 40, "party.slots": 40}
    reasons = Counter()
    for game, action in at_random(api.load("bleak-forest", settings=settings), 400, seed=1):
        view, (verb, *words) = game.view, action.split()
        scene = view.state.scenes[0] if view.state.scenes else None
        if verb == "move":
            likely, before = view.pool(WAYS.index(words[0])).size, game.status()["effects"]
            for roll in of(game.do(action), "danger")[:1]:
                lapsed = {"Hostile Land", "Warned"} & set(before) - set(game.status()["effects"])
                assert roll["pool"] == likely or lapsed, roll  # a lapse has its own case above
                reasons.update(list(roll["modifiers"]))
        elif isinstance(scene, Meeting) and view.allows(scene, action):
            check, made = view.check(scene, action), of(game.do(action), "check")
            assert bool(check) == bool(made)
            for roll in made[:1]:
                wins = sum(face + roll["bonus"] >= roll["target"] for face in range(1, 21))
                assert (check.skill, check.target) == (roll["skill"], roll["target"])
                assert check.chance == pytest.approx(wins / 20)
        else:
            game.do(action)
    assert {"night", "at-risk", "pursued", "forest"} <= reasons.keys()


def test_a_directions_hint_gives_its_terrain_marks_and_pool(crawler, campaign):
    lines = "0303/1 swamp\n0303/2 forest\n0303/3 bleak-forest\n0303-0304 road\n0202-0303 river\n"
    loaded = campaign(lines=lines, toml=HOUSE, fog="off", hour=17, party__torches=0)

    def scouting():
        game = api.Game(loaded, seed=1)
        game.do("pace scouted")
        return game

    hints = menu(crawler, scouting())
    for way in WAYS:
        events = scouting().do(f"move {way}")
        move, pool = one(events, "move"), one(events, "danger")["pool"]
        assert hints[f"move {way}"] == f"{move['terrain']}; {move['marks']} Marks, {pool}d6"


def test_menus_read_the_rules_numbers(crawler, campaign):
    loaded = campaign(toml=HOUSE, hour=20)
    hints = menu(crawler, api.Game(loaded, seed=1))
    assert "+3 Marks" in hints["pace scouted"]
    assert hints["explore"].startswith("Wits 11, 60%")
    assert hints["forage"].startswith("Wits 17, 30%")
    for action, marks in {"explore": 2, "forage": 3, "rest": 7, "camp": 10}.items():
        game = api.Game(loaded, seed=1)
        before = game.view.state.clock
        game.do(action, [2, 2])
        assert marks_in(hints[action]) == game.view.state.clock - before == marks


def test_a_meetings_choices_cost_what_the_menu_says(crawler, campaign):
    loaded = campaign(toml=HOUSE)

    def met():
        game = api.Game(loaded, seed=1)
        game.do("referee meet 1 Goblin", [1, 5, 3])
        return game

    hints = menu(crawler, met())
    for action, face, marks in ("watch", [], 2), ("avoid", [20], 3), ("pass", [2], 4):
        game = met()
        game.do(action, face)
        assert marks_in(hints[action]) == game.view.state.clock == marks
    assert "7cp" in hints["pay"]
    assert one(met().do("pay"), "coin")["change"] == -7
    game, hits = met(), int(re.search(r"(\d) hits? to win", hints["fight"])[1])
    told = [one(game.do("fight", [20]), "outcome")["what"] for _ in range(hits)]
    assert told == ["hit"] * (hits - 1) + ["won"]


def test_wares_cost_what_the_menu_says(crawler, game):
    played = game(party__purse="9gp", party__slots=40)
    played.do("move E", [1, 1])
    played.do("haggle", [20])
    wares = {key: hint for key, hint in menu(crawler, played).items() if key.startswith("buy ")}
    assert wares
    for action, hint in wares.items():
        sums = re.findall(r"(\d+)([gsc])p", hint.partition(";")[0])
        cp = sum(int(number) * {"g": 100, "s": 10, "c": 1}[coin] for number, coin in sums)
        before = played.view.party.purse
        played.do(action)
        assert before - played.view.party.purse == cp > 0


@pytest.mark.parametrize(
    ("flags", "settings", "ways"),
    [
        ([], {}, {"special": 1, "still": 4, "common": 1}),
        (["--night"], {"hour": 23}, {"special": 6, "still": 6, "common": 18, "uncommon": 6}),
    ],
)
def test_odds_are_those_of_every_way_that_a_step_can_fall(crawler, campaign, flags, settings, ways):
    told, loaded = crawler.json("odds", *flags), campaign(**settings)
    throws = list(product(range(1, 7), repeat=told["pool"]))
    rolls = (one(api.Game(loaded, 1).do("move E", faces), "danger") for faces in throws)
    assert Counter(roll["result"] for roll in rolls) == ways
    assert {result: round(p * len(throws)) for result, p in told["odds"].items() if p} == ways


@pytest.mark.parametrize(
    ("region", "pace"), [("safe", "normal"), ("haunted", "scouted"), ("ordinary", "noisy")]
)
def test_odds_are_those_of_every_way_that_the_wilds_can_fall(crawler, campaign, region, pace):
    told = crawler.json("odds", "--region", region, "--pace", pace)["odds"]
    loaded, ways = campaign(procedure="wilds", region=region, hour=9), Counter()
    for total in range(2, 13):
        game = api.Game(loaded, 1)
        if pace != "normal":
            game.do(f"pace {pace}")
        roll = one(game.do("move E", [total // 2, total - total // 2]), "wilds")
        ways[roll["result"]] += 6 - abs(total - 7)
    assert {result: round(p * 36) for result, p in told.items() if p} == ways


def test_a_known_route_brings_the_encounters_that_it_states(crawler):
    settings = {"fog": "off", "procedure": "both", "party.vitality": 500}
    loaded, place = api.load("starter", settings=settings), "Charcoal End"
    api.Game(loaded, seed=0).save("a.db")
    told = crawler.json("route", "a.db", place)
    met = []
    for seed in range(25):
        game = api.Game(loaded, seed)
        while game.view.address(game.view.state.at) != told["to"]:
            game.do(f"travel {place}")
            resolve_all(game)
        met.append(len(of(game.events(), "encounter")))
    assert told["routes"][0]["encounters"] == pytest.approx(fmean(met), rel=0.1)


def test_a_route_through_fog_says_how_unsure_it_is(crawler, world):
    crawler("new", "a.db", *world("forest"), "--seed", 1)
    told = " ".join(crawler("route", "a.db", "0603").split())
    mean, low, high = re.search(r"([\d.]+) encounters \((\d+) to (\d+)\)", told).groups()
    assert int(low) < float(mean) < int(high)
    assert re.search(r"a guess, as \d+ steps? (is|are) unmapped", told)
