"""The Wilds procedure, alone and beside the Danger Die."""

from collections import Counter
from fractions import Fraction

import pytest

from crawler.engine.procedures.wilds import odds
from tests.engine.play import GRUE, table

DANGER, MEETING, SIGN, QUIET = "dangerous-encounter", "encounter", "sign", "uneventful"
FROM_FIVE = [SIGN, SIGN, QUIET, "shift", "shift", "opportunity", "opportunity", "rare-opportunity"]
BY_REGION = {
    "safe": [QUIET, MEETING, MEETING, *FROM_FIVE],
    "ordinary": [DANGER, MEETING, MEETING, *FROM_FIVE],
    "dangerous": [DANGER, DANGER, DANGER, *FROM_FIVE],
    "haunted": [DANGER, DANGER, DANGER, *FROM_FIVE],
}
CAST = {
    "Dangerous Encounter": "Grue",
    "Encounter": "Tinker",
    "Haunted Dangerous Encounter": "Spectre",
    "Haunted Encounter": "Mourner",
}
FOLK = GRUE + "".join(table(name, row) for name, row in CAST.items())


def faces(total):
    return [total // 2, total - total // 2]


@pytest.fixture
def wilds(start):
    """Start an hour before a Watch ends."""

    def wilds(terrain="plains", lines="", toml=FOLK, **settings):
        return start(terrain, lines, toml, **{"procedure": "wilds", "hour": 9} | settings)

    return wilds


def watch(game, total):
    """Travel through the end of this Watch. Returns its Wilds roll, with its scenes closed."""
    rolls = []
    while not rolls:
        way = "W" if game.at == "0303/2" else "E"
        game.party.marched = 0
        rolls = game.do(f"move {way}", Wilds=faces(total)).of("wilds")
    game.state.scenes.clear()
    game.state.threads.clear()
    game.state.boons.clear()
    return rolls[0]


@pytest.mark.parametrize("region", BY_REGION)
def test_each_total_in_each_region(wilds, region):
    game = wilds(region=region)
    assert [watch(game, total)["result"] for total in range(2, 13)] == BY_REGION[region]


@pytest.mark.parametrize("region", BY_REGION)
def test_the_odds_in_each_region(region):
    ways = Counter(BY_REGION[region][a + b] for a in range(6) for b in range(6))
    assert {k: v for k, v in odds(region).items() if v} == {
        k: Fraction(n, 36) for k, n in ways.items()
    }


@pytest.mark.parametrize(
    ("terrain", "region"),
    [
        ("settlement", "safe"), ("plains", "ordinary"), ("hills", "ordinary"),
        ("forest", "ordinary"), ("desert", "ordinary"), ("swamp", "dangerous"),
        ("mountains", "dangerous"), ("dead-forest", "haunted"), ("bleak-forest", "haunted"),
    ],
)  # fmt: skip
def test_the_terrain_being_entered_gives_the_region(wilds, terrain, region):
    assert watch(wilds("swamp", f"0303/2 {terrain}\n"), 7)["region"] == region


def test_a_road_is_safe_and_a_map_can_name_a_region(wilds):
    assert watch(wilds("swamp", "0303-0403 road\n"), 7)["region"] == "safe"
    assert watch(wilds("plains", "0303 haunted\n"), 7)["region"] == "haunted"


def test_a_safe_region_can_be_rolled_only_when_danger_is_likely(wilds):
    settings = {"region": "safe", "safe_regions": "skip"}
    assert not wilds(**settings).do("move E").of("wilds")
    hunted = wilds(**settings)
    hunted.do("referee pursuit Grue")
    assert hunted.do("move E", "1,1").one("wilds")["result"] == DANGER


@pytest.mark.parametrize(
    ("region", "total", "name"),
    [("dangerous", 2, "Grue"), ("ordinary", 3, "Tinker"), ("haunted", 2, "Spectre")],
)
def test_regions_differ_in_what_is_met(wilds, region, total, name):
    game = wilds(region=region)
    met = game.do("move E", Wilds=faces(total)).one("encounter")
    assert met["name"] == name and met["paces"] > 0
    assert game.choices - {"fight"}


def test_a_dangerous_encounter_is_about_one_of_five_things(wilds):
    met = [wilds().do("move E", "1,1", d5=face).one("encounter") for face in range(1, 6)]
    assert {m["activity"] for m in met} == {"hunting", "guarding", "fleeing", "feeding", "waiting"}


def test_the_intent_of_an_encounter_is_what_a_parley_brings(wilds):
    alms = '[scenes.Alms.stages.start]\ntext = ["Alms."]\neffects = [{ do = "coin", cp = 5 }]\n'
    game = wilds(toml=FOLK + alms + table("Parley", "Alms"))
    assert game.do("move E", "1,2").one("encounter")["intent"] == "Alms"
    game.do("parley", d20=20)
    assert game.party.purse == 35


def test_an_uneventful_watch_brings_nothing(wilds):
    assert [event["kind"] for event in wilds().do("move E", "3,4")] == ["wilds", "move"]


@pytest.mark.parametrize("action", ["move E", "explore"])
def test_a_watch_is_rolled_for_once_if_the_party_travelled_or_explored_in_it(wilds, action):
    game = wilds(hour=6)
    assert not game.do(action, d20=1).of("wilds")
    assert [roll["hour"] for roll in game.do("camp").of("wilds")] == [10]


def test_a_watch_of_rest_has_no_roll(wilds):
    game = wilds()
    game.do("move E")
    assert not game.do("camp").of("wilds")


def test_a_move_that_spans_two_watches_earns_a_roll_for_each(wilds):
    game = wilds("swamp")
    assert game.do("move E").one("wilds")["hour"] == 10
    assert game.do("rest 4").one("wilds")["hour"] == 14


@pytest.mark.parametrize(
    ("pace", "region", "total", "first", "second"),
    [
        ("scouted", "ordinary", 2, MEETING, DANGER),
        ("scouted", "ordinary", 3, SIGN, MEETING),
        ("scouted", "dangerous", 4, MEETING, DANGER),
        ("scouted", "ordinary", 5, SIGN, SIGN),
        ("noisy", "ordinary", 7, SIGN, QUIET),
        ("noisy", "ordinary", 6, MEETING, SIGN),
        ("noisy", "safe", 2, SIGN, QUIET),
        ("noisy", "ordinary", 3, MEETING, MEETING),
        ("noisy", "ordinary", 8, "shift", "shift"),
    ],
)
def test_a_pace_moves_one_result_a_day_after_the_region(wilds, pace, region, total, first, second):
    game = wilds(region=region)
    game.do(f"pace {pace}")
    assert [watch(game, total)["result"] for _ in range(2)] == [first, second]
    game.do("camp", Wilds=4, Shift=6)
    assert watch(game, total)["result"] == first


def test_a_result_that_a_pace_cannot_move_does_not_use_it_up(wilds):
    game = wilds()
    game.do("pace scouted")
    assert [watch(game, total)["result"] for total in (7, 2)] == [QUIET, MEETING]


@pytest.mark.parametrize(
    ("anvils", "pace", "total", "result"),
    [
        (7, "normal", 7, QUIET),
        (8, "normal", 7, SIGN),
        (8, "scouted", 7, QUIET),
        (8, "scouted", 2, DANGER),
    ],
)
def test_a_nearly_full_pack_is_noisy_and_cancels_scouting(wilds, anvils, pace, total, result):
    game = wilds(toml=FOLK + '[items.Anvil]\nkind = "gear"')
    game.give("Anvil", anvils)
    game.do(f"pace {pace}")
    assert watch(game, total)["result"] == result


def test_the_dice_fall_in_order_wilds_weather_danger_and_its_tables(wilds):
    sky = table("Weather after clear", "clear", "fog")
    game = wilds(toml=sky + table("Encounter", "Tinker"), procedure="both", weather="")
    turn = game.do("move E", "1,2,2,3,5,5,12")
    kinds = [event["kind"] for event in turn]
    assert kinds[:5] == ["wilds", "weather", "move", "danger", "encounter"]
    assert (turn.one("wilds")["dice"], turn.one("danger")["dice"]) == ([1, 2], [3, 5])
    assert turn.one("encounter")["name"] == "Ghoul"
    assert game.do("resolve").one("encounter")["name"] == "Tinker"


def test_a_wilds_encounter_ends_the_run_of_still_watches(wilds):
    game = wilds(procedure="both", still=True)
    game.state.sigil.still_count = 3
    assert game.do("move E", "1,1,2,1").one("still")["total"] == 4
    assert game.state.sigil.still_count == 0


def test_a_meeting_under_way_is_not_pushed_aside_when_a_watch_ends(wilds):
    game = wilds(procedure="both", hour=8)
    game.grue("Wary")
    game.do("watch", "1,2")
    assert [game.do("resolve").one("settled")["name"] for _ in range(2)] == ["Grue", "Tinker"]


def rows(game, name):
    """Play each row of a table in turn, on a fresh sheet."""
    total = {"Sign": 5, "Shift": 8, "Opportunity": 10, "Rare Opportunity": 12}[name]
    for face in range(1, len(game.view.rulebook.tables[name].rows) + 1):
        state = game.state
        state.at, state.clock, game.party.marched = game.cell("0303"), 3, 0
        state.scenes, state.threads, state.boons = [], [], []
        yield game.do("move E", Wilds=faces(total), **{name: face})


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Dangerous Encounter", 7),
        ("Encounter", 9),
        ("Sign", 10),
        ("Shift", 10),
        ("Opportunity", 11),
        ("Rare Opportunity", 10),
    ],
)
def test_each_result_has_more_than_its_printed_examples_rolled_evenly(start, name, printed):
    rows = start().view.rulebook.tables[name].rows
    assert len(rows) > printed and all(row.low == row.high for row in rows)


def test_every_sign_points_at_something_real_nearby(wilds):
    game = wilds(toml="", house__leads__false_in_six=0)
    for _ in rows(game, "Sign"):
        [trail] = game.state.threads
        assert trail.place != game.state.at and not game.state.scenes
        game.state.clock = 0
        turn = game.enter(trail.place)
        assert turn.of("encounter") or turn.of("beat")[0]["stage"]


def test_a_false_trail_ends_in_nothing(wilds):
    game = wilds(house__leads__false_in_six=6)
    game.do("move E", "2,3")
    assert game.enter(game.state.threads[0].place).one("thread")["what"] == "false"
    assert not game.state.scenes


def test_a_sign_that_is_avoided_goes_cold(wilds):
    game = wilds()
    game.do("move E", "2,3")
    for _ in range(4):
        game.do("camp")
    assert (game.state.threads, game.state.scenes) == ([], [])


def test_every_shift_changes_play_or_forces_a_choice(wilds):
    game = wilds()
    for turn in rows(game, "Shift"):
        assert turn.of("boon") or turn.of("path") or game.state.scenes, turn.of("beat")[0]["name"]


def test_a_shift_can_change_the_weather(wilds):
    game = wilds(
        toml=table("Shift", "Fog Rises") + table("Weather after clear", "clear"), weather=""
    )
    game.do("move E", Wilds=4)
    assert game.state.weather == "fog"


@pytest.mark.parametrize("name", ["Opportunity", "Rare Opportunity"])
def test_every_opportunity_is_an_offer_that_can_be_left(wilds, name):
    game = wilds()
    for turn in rows(game, name):
        assert game.choices > {"leave"}
        assert {event["kind"] for event in turn + game.do("leave")} == {"wilds", "move", "beat"}
        assert not game.state.scenes


@pytest.mark.parametrize("name", ["Opportunity", "Rare Opportunity"])
def test_every_opportunity_that_is_taken_gives_something(wilds, name):
    game = wilds()
    gains = {
        "vitality",
        "fatigue",
        "boon",
        "goods",
        "coin",
        "reveal",
        "landmark",
        "thread",
        "move",
        "path",
        "standing",
    }
    for turn in rows(game, name):
        game.party.members[0].vitality, game.party.fatigue, game.party.purse = 10, 3, 100
        game.give("Ration", 10)
        taken = game.do(game.actions[0], d20=20)
        assert gains & {event["kind"] for event in taken}, turn.of("beat")[0]["name"]
