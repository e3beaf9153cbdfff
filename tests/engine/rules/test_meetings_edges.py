"""The house numbers of a meeting, at the values where they turn."""

import pytest

from tests.engine.play import GRUE, table

PLAIN_GRUE = "[creatures.Grue]\ntarget = 13" + table("Common", "Grue")
"""Unlike GRUE, this leaves the house rules as they are."""


def test_a_one_surprises_the_party_and_a_five_or_six_the_creature(start):
    game, surprised = start(toml=PLAIN_GRUE), []
    for face, way in enumerate("EWEWEW", 1):
        surprised.append(game.grue("Wary", way, surprise=face).one("encounter")["surprise"])
        game.do("resolve")
    assert surprised == ["party", "", "", "", "creature", "creature"]


@pytest.mark.parametrize("settings", [{"weather": "fog"}, {"hour": 23}])
def test_fog_or_darkness_halves_the_distance(start, settings):
    game = start(toml=GRUE, house__meetings__paces=40, **settings)
    assert game.do("referee meet Grue").one("encounter")["paces"] == 20


@pytest.mark.parametrize(
    ("mood", "target"), [("Deadly", 15), ("Hostile", 14), ("Wary", 13), ("Uncertain", 12)]
)
def test_each_mood_moves_a_target_by_its_house_number(start, mood, target):
    game = start(toml=PLAIN_GRUE)
    game.grue(mood)
    assert game.check("pass") == ("survival", target)


def test_going_round_is_survival_at_plus_four(start):
    game = start(toml=GRUE)
    game.grue("Wary")
    check = game.do("avoid", "9").one("check")
    assert (check["skill"], check["bonus"], check["success"]) == ("survival", 4, True)


@pytest.mark.parametrize(("number", "hits"), [(2, 2), (3, 3)])
def test_a_crowd_of_three_takes_one_more_hit(start, number, hits):
    game = start(toml=GRUE, creatures__Grue__number=number)
    game.grue("Hostile")
    for _ in range(hits):
        assert game.state.scenes
        game.do("fight", "20")
    assert not game.state.scenes


def test_each_creature_after_the_first_adds_its_harm(start):
    game = start(toml=GRUE, creatures__Grue__number=3, house__meetings__harm_each=2)
    game.grue("Hostile")
    game.do("fight", "2")
    assert game.party.vitality == 20 - (3 + 2 * 2)


def test_a_large_creature_eats_more(start):
    def eaten(size):
        game = start(toml=GRUE, creatures__Grue__size=size)
        game.grue("Wary")
        game.do("feed")
        return 10 - game.party.pack["Ration"]

    assert eaten("large") > eaten("medium") > 0


def test_there_is_no_going_round_once_blows_are_struck(start):
    game = start(toml=GRUE)
    game.grue("Wary")
    game.do("fight", "20")
    assert game.choices == {"flee", "fight"}


def test_the_chased_cannot_stop_to_watch(start):
    game = start(toml=GRUE)
    game.do("referee pursuit Snark")
    game.do("referee meet Grue", Mood=[2, 3])
    assert "pass" in game.choices and "watch" not in game.choices


@pytest.mark.parametrize(
    ("aspect", "rarity", "free"),
    [("passage", "common", True), ("passage", "rare", False), ("might", "common", False)],
)
def test_only_a_boon_of_passage_lets_the_party_by_and_not_by_the_rare(start, aspect, rarity, free):
    charm = f'[items.Charm]\nuse = [{{ do = "boon", name = "Charmed", on.{aspect} = 1 }}]'
    game = start(toml=GRUE + charm, creatures__Grue__rarity=rarity)
    game.give("Charm")
    game.do("use Charm")
    game.grue("Hostile")
    assert (game.check("pass") is None) == free
