"""Meeting a creature: its mood, the choices, fights, flight, and settling at the table."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, table

GIFT = """
[scenes.Alms.stages.start]
text = ["A coin changes hands."]
effects = [{ do = "coin", cp = 5 }]
""" + table("Parley", "Alms")
MOOD_BY_TOTAL = {
    2: "Deadly", 3: "Hostile", 4: "Hostile", 5: "Wary", 6: "Wary", 7: "Uncertain",
    8: "Uncertain", 9: "Avoidant", 10: "Avoidant", 11: "Favorable", 12: "Helpful",
}  # fmt: skip


@pytest.fixture
def meet(start):
    """Meet a Grue. Keywords with no dots in them are its own keys."""

    def meet(mood, **keys):
        settings = {k if "__" in k else f"creatures__Grue__{k}": v for k, v in keys.items()}
        game = start(toml=GRUE + GIFT + table("Hoard", "9cp"), **settings)
        game.grue(mood)
        return game

    return meet


@pytest.mark.parametrize(("total", "mood"), MOOD_BY_TOTAL.items())
def test_mood_is_read_from_two_dice(start, total, mood):
    turn = start(toml=GRUE).do("move E", "6", Mood=[total // 2, total - total // 2])
    assert turn.one("encounter")["mood"] == mood


def test_one_step_settles_number_distance_surprise_activity_and_mood(start):
    toml = GRUE.replace("speaks", 'number = "4"\nhabits = ["lurking"]\nspeaks')
    game = start(toml=toml, house__meetings__paces=40, house__meetings__surprised_on=6)
    met = game.grue("Wary").one("encounter")
    settled = [met[key] for key in ("number", "paces", "surprise", "activity", "mood")]
    assert settled == [4, 40, "party", "lurking", "Wary"]


@pytest.mark.parametrize(
    ("key", "face", "bonus"), [("surprised_on", 6, -2), ("unaware_from", 1, 2)]
)
def test_surprise_bears_on_the_first_check_alone(meet, key, face, bonus):
    game = meet("Hostile", **{f"house__meetings__{key}": face})
    assert [game.do("fight", "2").one("check")["bonus"] for _ in range(2)] == [bonus, 0]


def test_mood_hardens_or_eases_a_target(start):
    def target(mood):
        game = start(toml="[creatures.Grue]\ntarget = 13" + table("Common", "Grue"))
        game.grue(mood)
        return game.check("pass")[1]

    assert target("Deadly") > target("Uncertain")


def test_only_the_choices_that_fit_are_offered(meet):
    assert meet("Wary").choices == {"pass", "watch", "avoid", "parley", "feed", "flee", "fight"}
    assert not {"parley", "feed", "pay"} & meet("Wary", speaks="false", wants="nothing").choices
    assert "pay" in meet("Wary", wants="coin").choices
    assert "pay" not in meet("Wary", wants="coin", party__purse="0cp").choices
    assert "feed" not in meet("Wary", party__rations=0).choices


@pytest.mark.parametrize("action", ["move W", "rest", "explore", "travel 0101", "pay"])
def test_an_open_meeting_must_be_dealt_with_first(meet, action):
    with pytest.raises(Refusal, match="Grue"):
        meet("Wary").do(action)


@pytest.mark.parametrize(("mood", "harmless"), [("Avoidant", "false"), ("Deadly", "true")])
def test_the_harmless_and_the_avoidant_are_passed_with_no_check(meet, mood, harmless):
    game = meet(mood, harmless=harmless)
    assert not game.do("pass").of("check")
    assert (game.state.scenes, game.state.clock) == ([], 1)


def test_slipping_past_is_a_survival_check(meet):
    game = meet("Hostile")
    assert game.check("pass") == ("survival", 13)
    game.do("pass", "13")
    assert (game.state.scenes, game.party.vitality) == ([], 20)


@pytest.mark.parametrize(
    ("mood", "after"),
    [("Hostile", (17, False, 1)), ("Wary", (20, True, 1)), ("Uncertain", (20, False, 2))],
)
def test_mood_says_what_comes_of_being_noticed(meet, mood, after):
    game = meet(mood)
    game.do("pass", "12")
    assert (game.party.vitality, bool(game.state.pursuit), game.state.clock) == after


def test_watching_takes_a_mark_and_helps_the_next_check(meet):
    game = meet("Wary")
    game.do("watch")
    assert game.state.clock == 2 and "watch" not in game.choices
    assert game.do("pass", "11").one("check")["success"]


def test_going_round_what_has_not_seen_the_party_takes_time_and_no_check(meet):
    game = meet("Wary", house__meetings__unaware_from=1)
    assert not game.do("avoid").of("check")
    assert (game.state.scenes, game.state.clock) == ([], 3)


@pytest.mark.parametrize(("face", "after"), [("20", (False, 3)), ("1", (True, 1))])
def test_going_round_what_has_seen_the_party_can_fail(meet, face, after):
    game = meet("Wary")
    game.do("avoid", face)
    assert (bool(game.state.pursuit), game.state.clock) == after


def test_numbers_add_to_a_blow(meet):
    game = meet("Hostile", number=3, house__meetings__harm_each=1)
    game.do("fight", "2")
    assert game.party.vitality == 15


def test_food_or_coin_buys_a_creature_off(meet):
    fed, paid = meet("Hostile"), meet("Hostile", wants="coin", house__meetings__tolls__common=7)
    fed.do("feed")
    paid.do("pay")
    assert (fed.state.scenes, fed.party.pack["Ration"]) == ([], 9)
    assert (paid.state.scenes, paid.party.purse) == ([], 23)


def test_a_good_parley_leads_somewhere(meet):
    game = meet("Wary")
    assert game.check("parley") == ("guile", 13)
    game.do("parley", "13")
    assert (game.state.scenes, game.party.purse) == ([], 35)


@pytest.mark.parametrize(("mood", "vitality"), [("Wary", 20), ("Hostile", 17)])
def test_a_bad_parley_is_not_tried_twice(meet, mood, vitality):
    game = meet(mood)
    game.do("parley", "12")
    assert game.party.vitality == vitality and "parley" not in game.choices


def test_a_fight_is_a_few_might_checks_with_a_way_out_between(meet):
    game = meet("Hostile", spoils="Hoard")
    assert game.check("fight") == ("might", 13)
    game.do("fight", "13")
    assert {"flee", "fight"} <= game.choices and "pass" not in game.choices
    game.do("fight", "12")
    assert (game.party.vitality, game.party.conditions) == (17, {})
    game.do("fight", "13")
    assert (game.state.scenes, game.party.vitality, game.party.purse) == ([], 17, 39)


def test_a_natural_one_brings_a_condition_that_worsens(meet):
    game = meet("Hostile")
    grades = [game.do("fight", "1").one("condition") for _ in range(4)]
    assert {grade["name"] for grade in grades} == {"Lamed"}
    assert [grade["grade"] for grade in grades] == ["minor", "severe", "extreme", "extreme"]


@pytest.mark.parametrize(("face", "pursued"), [("13", False), ("12", True)])
def test_a_flight_that_is_not_clean_starts_a_pursuit(meet, face, pursued):
    game = meet("Hostile")
    game.do("flee", face)
    assert (game.state.scenes, bool(game.state.pursuit)) == ([], pursued)


@pytest.fixture
def chased(meet):
    game = meet("Hostile", party__survival=1, party__evasion=2)
    game.do("flee", "1")
    return game


def test_survival_and_evasion_end_a_pursuit_after_the_danger_roll(chased):
    turn = chased.do("move E", "2", d20=10)
    check = turn.one("check")
    assert (check["skill"], check["bonus"], check["target"]) == ("survival", 3, 13)
    assert turn.index(turn.one("danger")) < turn.index(check)
    assert turn.one("danger")["modifiers"]["pursued"] == 1
    assert "pursued" not in chased.do("move W").one("danger")["modifiers"]


def test_the_third_failure_means_caught(chased):
    chased.pace(2, d20=9)
    assert chased.state.pursuit and not chased.state.scenes
    assert chased.do("move E", d20=9).one("chase")["what"] == "caught"
    assert not chased.state.pursuit and {"fight", "flee"} <= chased.choices


def test_being_caught_queues_behind_what_the_danger_roll_opened(start):
    game = start(toml=GRUE)
    game.do("referee pursuit Snark")
    game.pace(2, d20=1)
    game.do("move E", "3,3", d20=1)
    assert [game.do("resolve").one("settled")["name"] for _ in range(2)] == ["Grue", "Snark"]


def test_the_pursued_cannot_stop_but_can_stand(chased):
    assert not {"rest", "camp", "explore", "forage"} & set(chased.actions)
    chased.do("stand")
    assert not chased.state.pursuit and chased.check("fight") == ("might", 13)


def test_resolving_costs_nothing_unless_it_is_said_to(meet):
    game = meet("Deadly")
    game.do("fight", "13")
    assert [event["kind"] for event in game.do("resolve")] == ["settled"]
    assert (game.state.scenes, game.party.vitality, game.state.clock) == ([], 20, 1)


def test_resolving_enters_what_the_scene_cost_and_gave(meet):
    game = meet("Deadly")
    turn = game.do("resolve harm 4 marks 2 paid 1sp loot 2 Torch, 3cp note No harm done, 5 paid")
    assert (game.party.vitality, game.state.clock, game.party.purse) == (16, 3, 23)
    assert game.party.pack["Torch"] == 6 + 2
    assert turn.one("settled")["note"] == "No harm done, 5 paid"


def test_harm_at_the_table_can_kill(meet):
    assert meet("Deadly").do("resolve harm 99").one("end")["what"] == "death"


@pytest.mark.parametrize("terms", ["paid 1gp", "harm", "harm -1", "harm lots", "nicely"])
def test_bad_terms_leave_the_meeting_open(meet, terms):
    game = meet("Wary")
    with pytest.raises(Refusal):
        game.do(f"resolve {terms}")
    assert (len(game.state.scenes), game.party.purse) == (1, 30)


def test_there_is_nothing_to_resolve_on_an_empty_road(start):
    with pytest.raises(Refusal):
        start().do("resolve")


@pytest.mark.parametrize(("standing", "mood"), [(-2, "Wary"), (0, "Uncertain"), (2, "Avoidant")])
def test_standing_colours_the_mood_of_a_factions_members(start, standing, mood):
    game = start(toml=f'[factions.Dark]\nstanding = {standing}\nmembers = ["Grue"]\n{GRUE}')
    assert game.do("move E", "6", Mood=[3, 4]).one("encounter")["mood"] == mood


@pytest.mark.parametrize(("deed", "standing"), [("parley", 1), ("fight", -1)])
def test_talk_raises_standing_and_killing_lowers_it(meet, deed, standing):
    game = meet("Wary", faction="Dark", toughness=1)
    game.do(deed, "20")
    assert game.state.standing == {"Dark": standing}
