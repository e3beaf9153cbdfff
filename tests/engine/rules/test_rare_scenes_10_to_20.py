"""The Rare scenes from the Bleak Leviathan on, and a pass through every choice of all."""

from itertools import product

import pytest

from crawler.engine.rules.scenes import beings
from crawler.state import Tale
from crawler.state.records import Person
from tests.engine.play import QUEST, RARE_FACES, table

AMBER = '[items.Amber]\nkind = "component"\nrarity = "uncommon"\n[items.Moss]\nkind = "component"\n'


@pytest.mark.parametrize(("face", "change"), [(1, "opened"), (2, "shut")])
def test_the_leviathan_cannot_be_fought_and_changes_one_path(rare, face, change):
    game = rare("Bleak Leviathan")
    assert "fight" not in game.choices
    path = game.do("shelter", branch=face).one("path")
    assert (path["what"], path["direction"]) == (change, "E")
    game.do("leave")
    if change == "shut":
        assert "move E" not in game.actions
    else:
        assert game.do("move E").one("move")["marks"] == 1


@pytest.mark.parametrize(("face", "purse"), [("12", 30), ("13", 37)])
def test_wits_13_finds_what_the_leviathan_dropped(rare, face, purse):
    game = rare("Bleak Leviathan", toml=table("Loot II", "7cp"))
    game.do("shelter")
    assert game.check("search") == ("wits", 13)
    game.do("search", face, branch=3)
    assert (game.party.purse, game.state.scenes) == (purse, [])


@pytest.mark.parametrize("face", range(1, 7))
def test_the_revenant_explains_when_asked_and_then_the_party_can_run(rare, face):
    game = rare("Revenant", face)
    game.do("question")
    assert ("atone" in game.choices, "vigil" in game.choices) == (face <= 3, face >= 4)
    game.do("run")
    assert game.pursuer == "Revenant"


@pytest.mark.parametrize(("face", "stand"), [(1, "answer"), (4, "remind")])
def test_standing_before_the_revenant_ends_in_peace_or_a_fight(rare, face, stand):
    for die, fights in ((20, False), (1, True)):
        game = rare("Revenant", face)
        game.do("question")
        game.do(stand, d20=die)
        assert ("fight" in game.actions) == fights


def test_a_wyvern_is_distracted_by_wits_or_guile_16(rare):
    assert rare("Wyvern", party__wits=1).check("distract") == ("wits", 16)
    assert rare("Wyvern", party__guile=1).check("distract") == ("guile", 16)


def test_a_distracted_wyvern_spares_its_own_hex_one_later_wyvern(rare):
    game = rare("Wyvern")
    game.do("distract", "16")
    opened = []
    for way in ("E", "W", "W"):  # into the next hex, back, and on within this one
        game.rare("Wyvern", way=way)
        opened.append(bool(game.state.scenes))
        game.resolve_all()
    assert opened == [True, False, True]


def test_a_wyvern_that_is_not_distracted_strikes_first_at_moderate_advantage(rare):
    game = rare("Wyvern", party__vitality=99)
    game.do("distract", "15")
    assert [game.do("fight", "2").one("check")["bonus"] for _ in range(2)] == [-2, 0]


@pytest.mark.parametrize("payment", ["feed", "amaze"])
@pytest.mark.parametrize("face", [1, 2, 3], ids=["corpse", "carving", "beast"])
def test_the_giant_swaps_what_it_has_for_food_or_a_marvel(rare, face, payment):
    game = rare("Forest Giant", face, toml=QUEST + table("Loot II", "7cp"))
    game.give("Strange Brew")
    load = game.party.load
    game.do(payment)
    gained = [game.party.purse == 37, game.fragments == 1, bool(game.state.boons)]
    assert gained == [face == 1, face == 2, face == 3]
    assert game.party.load < load


@pytest.mark.parametrize("tribute", ["feed", "pay", "offer"])
def test_a_silver_in_tribute_buys_one_true_answer(rare, tribute):
    def wealth():
        pack = game.party.pack.items()
        return game.party.purse + sum(game.view.rulebook.item(name).price * n for name, n in pack)

    game = rare("Forest Giant", toml="[items.Cup]\nprice = 10")
    game.give("Cup")
    game.do("talk")
    before = wealth()
    game.do(tribute)
    game.do("land")
    assert (before - wealth(), len(game.revealed), game.state.scenes) == (10, 49, [])


def test_a_lesser_tribute_buys_nothing(rare):
    game = rare("Forest Giant", toml="[items.Cup]\nprice = 9", party__purse="9cp", party__rations=1)
    game.give("Cup")
    game.do("talk")
    assert game.choices == {"leave"}


@pytest.fixture
def tremors(rare):
    game = rare("Draconic Worm", toml=AMBER)
    game.do("listen", "13")
    return game


def test_an_unnoticed_worm_attacks(rare):
    game = rare("Draconic Worm")
    assert game.choices == {"listen"} and game.check("listen") == ("wits", 13)
    assert game.do("listen", "12").one("outcome")["what"] == "attacked"


def test_running_from_the_worm_is_a_pursuit(tremors):
    tremors.do("run")
    assert tremors.pursuer == "Draconic Worm"


@pytest.mark.parametrize(("face", "attacks"), [("16", False), ("15", True)])
def test_drawing_the_worm_off_takes_survival_16_and_a_watch(tremors, face, attacks):
    assert tremors.check("lure") == ("survival", 16)
    tremors.do("lure", face)
    assert (tremors.state.clock, "fight" in tremors.actions) == (6, attacks)


@pytest.mark.parametrize(("face", "attacks"), [("16", False), ("15", True)])
def test_a_cave_in_spends_an_uncommon_component_and_shuts_the_way_back(tremors, face, attacks):
    tremors.give("Moss")
    assert "collapse" not in tremors.choices
    tremors.give("Amber")
    assert tremors.check("collapse") == ("wits", 16)
    tremors.do("collapse", face)
    assert "Amber" not in tremors.party.pack and ("fight" in tremors.actions) == attacks
    tremors.resolve_all()
    assert ("move W" in tremors.actions) == attacks


def test_the_wyrd_sister_is_silent_until_addressed(rare):
    game = rare("Wyrd Sister")
    assert game.choices == {"address", "leave"}
    game.do("leave")
    assert (game.state.scenes, game.state.threads) == ([], [])


@pytest.mark.parametrize("reply", ["yes", "no", "unsure"])
def test_the_sister_answers_once_and_the_reply_comes_back(rare, reply):
    game = rare("Wyrd Sister", toml=QUEST)
    game.do("address")
    game.do("lack")
    assert (game.fragments, game.choices) == (1, {"yes", "no", "unsure"})
    game.do(reply)
    assert len(game.state.threads) == 1
    assert game.wait_for_scene().of("beat")[0]["name"] == "Wyrd Sister"
    assert not game.state.threads


@pytest.mark.parametrize(
    "faces", [faces for n in (1, 2, 3) for faces in product((15, 16), repeat=n)], ids=str
)
def test_the_forest_itself_calls_for_survival_16_each_watch(rare, faces):
    game = rare("The Forest Itself", len(faces))
    for face in faces:
        assert (game.choices, game.check("navigate")) == ({"navigate"}, ("survival", 16))
        turn = game.do("navigate", str(face))
    assert (game.state.scenes, game.state.clock) == ([], 2 + 4 * len(faces))
    assert len(game.view.sites()) == (16 in faces)
    if faces == (15, 15, 15):
        assert game.at[:4] in {"0302", "0402", "0403", "0304", "0203", "0202"}
        assert turn.one("danger")["at"] == game.at
    else:
        assert game.at == "0303/2"


@pytest.mark.parametrize("name", RARE_FACES)
def test_every_choice_can_be_played_and_leaves_a_way_on(start, name):
    game = start(toml=QUEST + AMBER, party__vitality=500, party__purse="9gp", party__slots=40)
    script = game.view.rulebook.scenes[name]
    choices = [(at, choice) for at, stage in script.stages.items() for choice in stage.choices]
    for item in ("Amber", "Strange Brew", "Silver Trinket", "Torch"):
        game.give(item, 6)
    game.party.members[0].knacks = list(game.view.rulebook.knacks)
    being = beings.name_of(game.journey, Tale(name, "start", 0))
    for n, (stage, choice) in enumerate(choices):
        for face in [1, 20] if choice.check else [10]:
            game.state.ending, game.party.members[0].vitality = "", 500
            game.give("Ration", 10), game.give("Torch", 6)
            game.state.scenes[:] = [Tale(name, stage, n)]
            game.state.threads.clear()
            game.state.met[name] = 2
            game.land.people[being] = Person(regard=-1 if choice.to == "foe" else 1)
            turn = game.do(choice.word, d20=face)
            assert all(beat["text"] and "{" not in beat["text"] for beat in turn.of("beat"))
            assert game.actions or (name, choice.word) == ("Lych", "interrupt")
