"""The Danger Die: the size of its pool, and what its faces mean."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest

from crawler.engine import actions, turns
from crawler.engine.procedures.sigil import pool
from tests.engine.play import GRUE, table

RESULTS = ("special", "still", "common", "uncommon", "rare")
WAYS_TO_FALL = {
    1: (1, 4, 1, 0, 0),
    2: (6, 6, 18, 6, 0),
    3: (36, 4, 51, 70, 55),
    4: (216, 1, 69, 230, 780),
}
TERRAIN_FOR_POOL = {1: "plains", 2: "forest", 3: "dead-forest", 4: "bleak-forest"}
NO_SCENES = GRUE + "".join(
    table(name, "Grue")
    for name in ("Uncommon", "Rare", "Minor Event", "Moderate Event", "Major Event")
)


def rolled(game, action="move E"):
    danger = game.do(action).one("danger")
    assert len(danger["dice"]) == danger["pool"]
    return danger["pool"], danger["modifiers"]


@pytest.mark.parametrize(
    ("terrain", "size"),
    [
        ("settlement", 1), ("plains", 1), ("hills", 1), ("forest", 2), ("desert", 2),
        ("swamp", 2), ("mountains", 2), ("dead-forest", 3), ("bleak-forest", 4),
    ],
)  # fmt: skip
def test_terrain_adds_its_dice(start, terrain, size):
    assert rolled(start(terrain)) == (size, {terrain: size - 1} if size > 1 else {})


def test_the_pool_is_that_of_the_terrain_entered(start):
    assert rolled(start("plains", "0303/2 dead-forest\n"))[0] == 3


@pytest.mark.parametrize(
    ("weather", "size"),
    [("clear", 2), ("overcast", 2), ("drizzle", 2), ("fog", 3), ("downpour", 1), ("high-winds", 1)],
)
def test_weather_adds_or_takes_a_die(start, weather, size):
    assert rolled(start("forest", weather=weather))[0] == size


@pytest.mark.parametrize(("hour", "size"), [(20, 1), (21, 2), (1, 2), (4, 2), (5, 1)])
def test_night_counts_at_the_hour_of_arrival(start, hour, size):
    assert rolled(start(hour=hour))[0] == size


def test_weather_counts_as_it_is_on_arrival(start):
    game = start(toml=table("Weather after clear", "fog"), weather="", hour=9)
    assert rolled(game) == (2, {"fog": 1})


@pytest.mark.parametrize(("rank", "size"), [(1, 3), (2, 2), (3, 1), (9, 1)])
def test_each_rank_of_evasion_takes_a_die(start, rank, size):
    assert rolled(start("bleak-forest", party__evasion=rank))[0] == size


def test_arriving_while_pursued_adds_a_die(start):
    game = start()
    game.do("referee pursuit Wolf")
    assert rolled(game) == (2, {"pursued": 1})


def test_modifiers_are_totalled_before_the_one_clamp(start):
    # 1 + 3 + 1 + 1 - 2, and 1 - 1 - 1 + 1 + 1
    assert rolled(start("bleak-forest", weather="fog", hour=22, party__evasion=2))[0] == 4
    low = start(weather="downpour", hour=22, party__evasion=1, party__torches=0)
    assert rolled(low)[0] == 1
    assert rolled(start(weather="high-winds"))[0] == 1
    assert rolled(start("bleak-forest", weather="fog", hour=22))[0] == 4


@pytest.mark.parametrize(
    ("ruling", "at_risk"),
    [
        ("fatigue 6", False),
        ("fatigue 7", True),
        ("condition Wounded minor", False),
        ("condition Wounded severe", True),
        ("condition Wounded extreme", True),
    ],
)
def test_fatigue_and_conditions_put_the_party_at_risk(start, ruling, at_risk):
    game = start()
    game.do(f"referee {ruling}")
    assert rolled(game) == ((2, {"at-risk": 1}) if at_risk else (1, {}))


def test_an_immobile_party_is_at_risk(start):
    game = start()
    game.give("Boar Spear", 9)
    assert rolled(game, "rest 2") == (2, {"at-risk": 1})


def test_the_bleak_forest_is_dark_by_day(start):
    assert "at-risk" in rolled(start("bleak-forest", party__torches=0))[1]
    assert "at-risk" not in rolled(start("dead-forest", party__torches=0))[1]


def test_resting_in_the_dark_is_not_a_risk(start):
    assert rolled(start(hour=22, party__torches=0), "rest 2") == (2, {"night": 1})


def test_at_risk_is_one_die_for_all_its_causes(start):
    game = start(hour=22, party__torches=0)
    game.do("referee fatigue 9")
    game.do("referee condition Cursed extreme")
    assert rolled(game) == (3, {"night": 1, "at-risk": 1})


def test_the_start_is_no_entry_but_a_return_to_it_is(start):
    game = start()
    assert game.journey.dice.position == 0
    assert len(game.pace(2).of("danger")) == 2


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ("1,6,6", "special"), ("2,1,1", "still"), ("2,2,1", "still"), ("2,2,2", "common"),
        ("3,3,3", "common"), ("4,3,3", "uncommon"), ("6,5,1", "uncommon"), ("6,6,1", "rare"),
    ],
)  # fmt: skip
def test_the_wyrd_die_comes_first_and_counts_in_the_sum(start, faces, result):
    turn = start("dead-forest").do("move E", faces)
    assert turn.one("danger")["result"] == result
    assert bool(turn.of("special")) == (result == "special")
    assert bool(turn.of("still")) == (result == "still")


@pytest.mark.parametrize("size", WAYS_TO_FALL)
def test_every_fall_of_the_dice_gives_the_printed_counts(size):
    counts = Counter(map(pool.read, product(range(1, 7), repeat=size)))
    assert tuple(counts[result] for result in RESULTS) == WAYS_TO_FALL[size]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_every_fall_played_as_a_move_gives_the_printed_counts(start, size):
    game, counts = start(TERRAIN_FOR_POOL[size], toml=NO_SCENES), Counter()
    for n, faces in enumerate(product("123456", repeat=size)):
        game.state.scenes.clear()
        game.state.clock = game.party.marched = 0
        counts[game.do(f"move {'EW'[n % 2]}", ",".join(faces)).one("danger")["result"]] += 1
    assert tuple(counts[result] for result in RESULTS) == WAYS_TO_FALL[size]


@pytest.mark.parametrize("too_still", [False, True])
@pytest.mark.parametrize("size", WAYS_TO_FALL)
def test_the_odds_agree_with_icepool(size, too_still):
    def read(wyrd, others):
        bands = {5: "still", 9: "uncommon" if too_still else "common", 12: "uncommon", 24: "rare"}
        return "special" if wyrd == 1 else next(v for k, v in bands.items() if wyrd + others <= k)

    die = icepool.map(read, icepool.d6, (size - 1) @ icepool.d6)
    expected = {name: Fraction(die.quantity(name), die.denominator()) for name in RESULTS}
    assert pool.odds(size, too_still) == expected


@pytest.mark.parametrize(
    ("size", "shares"),
    [
        (1, (16.667, 56.136, 3.109, 19.115, 4.974, 0)),
        (2, (16.667, 16.165, 0.046, 49.100, 17.239, 0.783)),
        (3, (16.667, 1.846, 0.000, 23.554, 32.362, 25.571)),
    ],
)
def test_a_long_walk_matches_the_long_run_figures(start, size, shares):
    """Each share must lie within four standard errors, and two rolls, of its exact figure."""
    steps, counts = 40_000, Counter()

    def listen(event):
        kind = type(event).__name__
        if kind == "Danger" and event.result != "still":
            counts[event.result] += 1
        elif kind == "Still":
            counts["breaks" if event.total >= 8 else "still"] += 1

    campaign = start(TERRAIN_FOR_POOL[size], toml=NO_SCENES, still=True).journey.campaign
    game = turns.begin(campaign, "long walk", listen)
    state = game.state
    for n in range(steps):
        turns.play(game, actions.Move("W" if n % 2 else "E"))
        state.clock = state.party.marched = 0  # always morning, and always fresh
        state.scenes.clear()
        state.threads.clear()
    names = ("special", "still", "breaks", "common", "uncommon", "rare")
    for name, share in zip(names, shares, strict=True):
        p = share / 100
        assert abs(counts[name] - steps * p) <= 4 * sqrt(steps * p * (1 - p)) + 2, name
