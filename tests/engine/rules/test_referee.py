"""The Referee's hand, and the player's own questions and rolls."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import GRUE, table


@pytest.mark.parametrize(
    ("ruling", "field", "value"),
    [
        ("vitality 7", "vitality", 7),
        ("fatigue 9", "fatigue", 9),
        ("purse 1gp 2cp", "purse", 102),
        ("light 3", "light", 3),
        ("condition wounded", "conditions", {"Wounded": 0}),
        ("condition Wounded extreme", "conditions", {"Wounded": 2}),
        ("goods ration 3", "pack", {"Ration": 3, "Torch": 6}),
        ("goods Torch 0", "pack", {"Ration": 10}),
    ],
)
def test_a_ruling_sets_the_sheet_and_is_journalled(start, ruling, field, value):
    game = start()
    turn = game.do(f"referee {ruling}")
    assert getattr(game.party, field) == value
    assert turn.one("referee")["ruling"] == ruling
    assert (game.state.clock, game.journey.dice.position) == (0, 0)


def test_a_ruling_can_heal_cure_and_kill(start):
    game = start()
    for ruling in ("vitality 1", "condition Lamed severe", "vitality 20", "condition Lamed none"):
        game.do(f"referee {ruling}")
    assert (game.party.vitality, game.party.conditions) == (20, {})
    assert game.do("referee vitality 0").one("end")["what"] == "death"


def test_weather_that_is_set_bears_on_the_pool(start):
    game = start(weather="")
    game.do("referee weather fog")
    assert game.do("move E").one("danger")["modifiers"] == {"fog": 1}


def test_light_that_is_set_serves_in_place_of_a_torch(start):
    game = start(hour=22, party__torches=0)
    game.do("referee light 1")
    assert [roll["pool"] for roll in game.pace(2).of("danger")] == [2, 3]


def test_a_pursuit_is_started_and_called_off(start):
    game = start(toml=GRUE)
    game.do("referee pursuit grue")
    assert game.do("move E", d20=1).one("chase")["name"] == "Grue"
    game.do("referee pursuit none")
    assert game.do("move W").one("danger")["pool"] == 1


def test_places_are_revealed_and_hidden_but_never_the_partys_own(start):
    game = start()
    game.do("referee reveal 0101")
    game.do("referee reveal 0606/2")
    assert game.revealed == {"0303/0", "0606/2", *(f"0101/{n}" for n in range(7))}
    game.do("referee hide 0101")
    game.do("referee hide 0303")
    assert game.revealed == {"0303/0", "0606/2"}


def test_a_recursion_that_is_called_is_journalled(start):
    assert [event["kind"] for event in start().do("recursion")] == ["referee", "recursion"]


@pytest.mark.parametrize(
    ("call", "faces", "result"),
    [
        ("skip", "", "uneventful"),
        ("better", "1,1", "encounter"),
        ("worse", "1,1", "dangerous-encounter"),
        ("worse", "3,4", "sign"),
        ("rare opportunity", "3,4", "rare-opportunity"),
    ],
)
def test_one_wilds_result_is_skipped_or_moved_and_the_journal_says_so(start, call, faces, result):
    game = start(procedure="wilds", hour=9)
    game.do(f"referee wilds {call}")
    roll = game.do("move E", faces).one("wilds")
    assert (roll["result"], roll["moved_by"]) == (result, ["referee"])
    assert "referee" in roll["detail"].lower()
    game.resolve_all()
    game.state.threads.clear()
    assert game.pace(4).one("wilds")["moved_by"] == []


@pytest.mark.parametrize(
    "ruling",
    [
        "", "luck 3", "vitality", "vitality 21", "vitality -1", "fatigue lots", "weather snow",
        "weather fog", "condition Sleepy", "purse 5", "goods Ration", "goods Ration 999",
        "reveal 0909", "hide Nowhere", "wilds skip",
    ],
)  # fmt: skip
def test_a_bad_ruling_is_refused_and_leaves_no_trace(start, ruling):
    game = start()
    before = repr(game.state)
    with pytest.raises(Refusal):
        game.do(f"referee {ruling}")
    assert repr(game.state) == before
    assert [event["kind"] for event in game.do("note after")] == ["note"]


@pytest.mark.parametrize("aside", ["ask Is it far?", "roll 3d6", "roll Rare", "inspire", "note Hm"])
def test_an_aside_never_changes_what_follows(start, aside):
    def journey(asides):
        game, told = start("forest", weather="", procedure="both", still=True), []
        for way in "EWEWEW":
            for action in asides:
                assert game.walk.do(action)
            told += game.walk.do(f"move {way}")
            game.resolve_all()
        return told

    assert journey([aside]) == journey([])


@pytest.mark.parametrize(
    ("question", "face", "answer"),
    [
        ("Is it?", 50, "Yes"),
        ("Is it?", 51, "No"),
        ("likely Is it?", 51, "Yes"),
        ("unlikely Is it?", 50, "No"),
    ],
)
def test_a_question_is_answered_by_its_likelihood(start, question, face, answer):
    assert start().do(f"ask {question}", str(face)).one("ask")["answer"] == answer


def test_a_roll_for_the_players_own_ends_does_nothing_to_the_game(start):
    game = start(toml=table("Omens", "Lych", "Troll"))
    assert game.do("roll Omens", "2").one("roll")["result"] == "Troll"
    assert game.do("roll 2d6+1", "3,4").one("roll")["total"] == 8
    assert not game.state.scenes


def test_the_party_can_be_brought_to_where_the_table_left_it(start):
    game = start()
    assert not game.do("referee place 0505/2").of("danger")
    game.do("referee wait 27")
    assert (game.at, game.state.clock, game.party.pack["Ration"]) == ("0505/2", 27, 9)
    assert game.do("referee meet 3 wolves").one("encounter")["number"] == 3
    assert game.state.scenes[0].name == "Wolf"
