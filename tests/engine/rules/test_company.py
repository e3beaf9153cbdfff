"""Members, companions and growth, by docs/characters.md."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.base.errors import Illegal, Malformed, Problems
from crawler.engine import turns
from crawler.engine.view import View
from crawler.play.autopilot import pilots
from crawler.state import events

THREE = """
[party]
rations = 7
members = [
    "Pim",
    { name = "Brannoch", background = "Soldier", vitality = 12, gear = ["Boar Spear"] },
    { name = "Sister Ilse", survival = 5, knacks = ["last rites"], reason = "to bury a friend" },
]
[creatures.Grue]
target = 15
harm = "5"
[tables.Mood]
rows = ["Hostile"]
"""
TOWN = '0303 village "Ham"\n'


@pytest.fixture
def three(walk):
    return walk(toml=THREE)


def member(game, name):
    return next(each for each in game.party.members if name in each.name)


def test_a_member_has_the_sheets_figures_less_what_they_give_for_themselves(three, crawler):
    pim, brannoch, ilse = three.party.members
    assert (pim.vitality, pim.skills["might"], pim.knacks) == (10, 2, [])
    assert (brannoch.vitality, brannoch.skills["might"], brannoch.knacks) == (
        12,
        5,
        ["Shield Wall"],
    )
    assert (ilse.skills["survival"], ilse.knacks) == (5, ["Last Rites"])
    assert (three.party.size, three.party.vitality) == (3, 32)
    assert "to bury a friend" in three.journal()
    party = crawler.json("new", "a.db", "--set", "party.members=Ann,Bo")["party"]
    assert [each["name"] for each in party["members"]] == ["Ann", "Bo"]


def test_a_shared_sheet_is_one_member_who_stands_for_a_group(walk):
    game = walk(party__size=4)
    assert [(each.size, each.vitality) for each in game.party.members] == [(4, 20)]
    game.do("referee wait 24")
    assert game.party.pack["Ration"] == 11


@pytest.mark.parametrize(
    ("members", "said"),
    [('["Pim", "pim"]', "Two are called"), ('[{ name = "A", knacks = ["Flight"] }]', "no knack"),
     ("[{ might = 2 }]", "Add the key 'name'"), (str(list("abcdefghijklmnopqrstu")), "20 at most")],
)  # fmt: skip
def test_bad_members_are_refused(walk, members, said):
    with pytest.raises(Problems, match=said):
        walk(toml=f"party.members = {members}")


def test_the_best_makes_each_check_and_takes_what_comes_of_failing(three):
    three.do("referee meet Grue", "1,3")
    turn = three.do("fight", "2")
    assert (turn.one("check")["who"], turn.one("check")["bonus"]) == ("Brannoch", 6)
    assert (turn.one("vitality")["who"], member(three, "Bran").vitality) == ("Brannoch", 7)
    assert three.do("flee", "2").one("check")["who"] == "Sister Ilse"
    assert member(three, "Ilse").vitality == 5


def test_one_who_is_badly_hurt_stands_back(three):
    three.do("referee vitality 4 for bran"), three.do("referee meet Grue", "1,3")
    assert three.do("fight", "19").one("check")["who"] != "Brannoch"


def test_each_eats_and_all_tire_when_there_is_too_little(three):
    dawns = three.do("referee wait 72").of("dawn")
    assert [(dawn["fed"], dawn["rations"]) for dawn in dawns] == [(True, 3), (True, 3), (False, 1)]
    assert (three.party.hunger, three.party.fatigue) == (1, 1)


def test_one_who_falls_is_dragged_clear_once_and_then_dies(three):
    def blow(name):
        three.do("referee meet Grue")
        return three.do(f"resolve harm 50 on {name}")

    assert [each["what"] for each in blow("Brannoch").of("member")] == ["fallen", "scarred"]
    brannoch = member(three, "Bran")
    assert (brannoch.vitality, brannoch.most_vitality, brannoch.conditions) == (
        1,
        11,
        {"Wounded": 1},
    )
    assert blow("Brannoch").one("member")["what"] == "dead"
    assert (three.party.size, three.state.ground) == (2, {"Boar Spear": 1})
    blow("Pim"), blow("Pim")
    end = blow("Ilse").one("end")
    assert end["what"] == "death"
    assert "Brannoch and Pim" in end["text"]


def test_a_full_rest_heals_each(three):
    three.do("referee vitality 3 for Pim"), three.do("referee vitality 3 for Ilse")
    three.do("rest 6", "2,4,4")
    assert (member(three, "Pim").vitality, member(three, "Ilse").vitality) == (7, 7)


def test_a_ruling_says_whose_it_is(three):
    with pytest.raises(Malformed, match="Say whose"):
        three.do("referee vitality 3")
    three.do("referee condition Lamed for Ilse")
    assert three.view.bonus(member(three, "Ilse"), "survival") == 3
    assert three.view.bonus(member(three, "Pim"), "survival") == 2


def test_one_who_goes_alone_is_told_and_can_hire_a_guard(walk):
    game = walk(lines=TOWN, party__traveller="Poacher", party__purse="2sp")
    assert "`hire`" in game.journal()
    wage = game.view.for_hire().wage
    game.do("hire")
    assert (game.party.size, game.party.purse) == (2, 20 - 3 * wage)
    with pytest.raises(Illegal, match="nobody to be hired"):
        game.do("hire")
    assert game.do("camp").of("rest")[0]["guarded"]
    assert (game.party.purse, game.party.pack["Ration"]) == (20 - 4 * wage, 10)


@pytest.mark.parametrize(("ruling", "why"), [("purse 0cp", "unpaid"), ("goods Ration 1", "unfed")])
def test_a_companion_who_goes_without_leaves_and_remembers(walk, ruling, why):
    game = walk(lines=TOWN)
    name = game.do("hire").one("member")["name"]
    game.do(f"referee {ruling}")
    assert game.do("camp").one("member")["what"] == why
    assert (len(game.party.members), game.party.hunger, game.view.people()[name].regard) == (
        1,
        0,
        -2,
    )


def test_only_a_companion_can_be_dismissed(walk):
    game = walk(lines=TOWN)
    game.do(f"dismiss {game.do('hire').one('member')['name']}")
    with pytest.raises(Illegal, match="no hired companion"):
        game.do("dismiss Wayfarers")


def test_a_kill_earns_nothing_and_a_discovery_or_a_kept_vow_does(walk):
    game = walk(lines='0303 hidden cave "Den"\n', toml="[creatures.Grue]\ntoughness = 1")
    game.do("referee meet Grue"), game.do("fight", "20")
    assert game.party.experience == 0
    game.do("explore")
    assert game.party.experience == 1
    game.do("vow Sing"), game.do("vow Dance"), game.do("forsake"), game.do("keep")
    assert game.party.experience == 3


@pytest.mark.parametrize(
    ("what", "shown"),
    [("might", lambda m: m.skills["might"] == 3), ("vitality", lambda m: m.most_vitality == 13),
     ("beast lore", lambda m: m.knacks == ["Beast Lore"])],
)  # fmt: skip
def test_three_experience_buy_an_advance(three, what, shown):
    three.do("referee experience 5"), three.do(f"advance {what} for Pim")
    assert shown(member(three, "Pim"))
    with pytest.raises(Illegal, match="You have 2"):
        three.do("advance wits for Pim")


def test_coin_buys_lessons_once_and_gear_that_is_the_same_each_visit(walk):
    game = walk(lines=TOWN, party__purse="4gp")
    stock = game.do("market").one("trade")["stock"]
    game.do("leave"), game.do("train")
    assert (game.party.purse, game.party.experience, game.state.clock) == (250, 3, 8)
    assert "train" not in game.actions
    assert game.do("market").one("trade")["stock"] == stock
    assert sum(number == 1 for number in stock.values()) == 3


def test_a_party_goes_on_to_another_campaign_with_its_scars_and_debts(crawler, write):
    write("c.toml", 'map = "thornwood.txt"' + THREE)
    crawler("new", "a.db", "--campaign", "c.toml", "--seed", 1)
    for action in (
        "vow Find Tom", "person Wat, wants rain", "referee experience 4", "advance wits for Pim",
        "referee standing the Wardens 2", "referee meet Grue", "resolve harm 9 on Pim loot 5sp",
    ):  # fmt: skip
        crawler("do", "a.db", action)
    crawler("do", "a.db", "clock Creditors 6"), crawler("do", "a.db", "tick Creditors")
    was = crawler.json("status", "a.db")
    now = crawler.json("new", "b.db", "--campaign", "borderland", "--party-from", "a.db")
    pim = now["party"]["members"][0]
    assert "Creditors 1/6" in crawler("status", "b.db")
    assert (pim["vitality"], pim["most_vitality"], len(pim["scars"]), pim["skills"]["wits"]) == (
        9,
        9,
        1,
        3,
    )
    assert (now["party"]["purse"], now["party"]["experience"]) == (was["party"]["purse"], 1)
    assert (now["threads"][0]["title"], now["people"][0]["name"]) == ("Find Tom", "Wat")
    assert (now["standing"]["the Wardens"], now["party"]["pack"]["Ration"]) == (2, 36)
    assert crawler.json("simulate", "--party-from", "a.db", "--runs", 4, "--days", 3)["runs"] == 4
    for _ in range(6):
        crawler.run("do", "a.db", "referee meet Grue"), crawler.run("do", "a.db", "resolve harm 99")
    assert "is dead" in crawler.refuses("new", "c.db", "--party-from", "a.db")


def test_each_members_vitality_is_what_the_events_have_told(walk):
    campaign = walk("forest", TOWN, THREE, party__purse="5gp").journey.campaign

    @settings(max_examples=15)
    @given(st.integers())
    def check(seed):
        journey = turns.begin(campaign, str(seed), (happened := []).append)
        for action in pilots.decisions(pilots.AtRandom(), View(journey), 3):
            before, _ = {m.name: m.vitality for m in journey.party.members}, happened.clear()
            turns.play(journey, action)
            told = {e.who: e.now for e in happened if isinstance(e, events.Vitality)}
            for each in journey.party.members:
                assert 0 <= each.vitality <= each.most_vitality
                if each.name in before and action.verb != "advance" and "" not in told:
                    assert each.vitality == told.get(each.name, before[each.name])

    check()


def test_a_ware_that_sells_out_keeps_its_place_in_the_list(walk):
    game = walk("forest", TOWN, party__purse="50gp")
    game.do("market")
    stock = game.state.scenes[0].stock
    listed, last = list(stock), next(name for name, left in stock.items() if left == 1)
    game.do(f"buy {last}")
    wares = {o.action.item: o.lack for o in game.view.options() if o.action.verb == "buy"}
    assert (list(wares), wares[last]) == (listed, "stock")
