"""What a scene may cost, and the threads, wards and hints that it leaves behind."""

import pytest

from tests.engine.play import QUEST

SCENES = """
[scenes.Beggar.stages]
fed.text = ["He eats."]
left.text = ["He sighs."]
start.text = ["A bowl is held out."]
start.choices = [
    { word = "share", label = "Share", cost = { rations = 2 }, then = "fed" },
    { word = "leave", label = "Leave", then = "left" },
]

[scenes.Lender]
threads.loan = { kind = "debt", title = "A loan", days = 1, on_due = "beaten" }
stages.beaten = { text = ["His men come."], effects = [{ do = "harm", dice = "3" }] }
stages.lent = { text = ["He counts it out."], effects = [{ do = "open", thread = "loan" }] }
stages.repaid = { text = ["He counts it in."], effects = [{ do = "close", thread = "loan" }] }
stages.start.text = ["He opens his book."]
stages.start.choices = [
    { word = "borrow", label = "Borrow", then = "lent" },
    { word = "repay", label = "Repay", then = "repaid" },
]

[scenes.Gossip.stages.start]
text = ["Word goes round."]
effects = [{ do = "lead", title = "something odd" }]

[scenes.Troll.stages.start]
text = ["It marks a stone."]
effects = [{ do = "ward" }]
"""
TOWER = """
[[challenges]]
name = "The Tower"
place = "0303/2"
fragments = [{ type = "name", name = "the word" }]
trials = [{ text = "It is tall.", label = "Climb", check = { might = 13 }, harm = "3" }]
"""


@pytest.mark.parametrize(("rations", "offered"), [(1, False), (2, True)])
def test_a_choice_can_take_the_last_rations(start, rations, offered):
    game = start(toml=SCENES, party__rations=rations)
    game.do("referee meet Beggar")
    assert ("share" in game.choices) == offered


def test_closing_a_thread_closes_only_one(start):
    game = start(toml=SCENES)
    for word in ("borrow", "borrow", "repay"):
        game.do("referee meet Lender")
        game.do(word)
    assert len(game.threads("debt")) == 1


def test_no_lead_ends_in_a_settlement(start):
    game = start("settlement", "0303/0 plains\n", toml=SCENES)
    game.do("referee meet Gossip")
    assert not game.threads("lead")


def test_a_ward_is_told_and_captioned_when_set_and_when_spent(start):
    game = start(toml=SCENES)
    wards = [game.do("referee meet Troll").one("ward") for _ in range(2)]
    assert [ward["what"] for ward in wards] == ["set", "spared"]
    for key in ("text", "detail"):
        assert all("Troll" in ward[key] for ward in wards)
        assert wards[0][key] != wards[1][key]


def test_a_challenges_own_place_turns_the_search_to_its_fragment(start):
    game = start(toml=QUEST + TOWER)
    game.do("rest 1", "1,6")
    assert ["The Gate" in hint.title for hint in game.threads("fragment")] == [True]
    assert game.do("move E").one("quest")["about"] == "name"
    assert ["The Tower" in hint.title for hint in game.threads("fragment")] == [True]


@pytest.mark.parametrize(("die", "twist"), [(11, True), (12, False), (99, True), (100, True)])
def test_only_doubles_add_a_twist_to_an_answer(start, die, twist):
    assert bool(start().do("ask Is it?", str(die)).one("ask")["twist"]) == twist
