"""The Alchemist, brews, wandering smiths and traders, and markets."""

import pytest

from crawler.base.errors import Refusal
from tests.engine.play import MOODS, table

TERRAIN = {1: "plains", 2: "forest", 3: "dead-forest"}
RARITIES = ("common", "uncommon", "rare")
GOODS = """
[items]
Moss = { kind = "component", stack = 12 }
Amber = { kind = "component", rarity = "uncommon", stack = 12 }
Star = { kind = "component", rarity = "rare", stack = 12 }
Sorrel = { kind = "herb", stack = 12 }
Helm = { kind = "gear", price = 40, sold_by = ["smith", "trader"], bonus = { might = 2 } }
Goblet = { kind = "valuable", price = 30, stack = 12 }
[items.Tonic]
kind = "brew"
order = 1
stack = 4
watches = 1
crafting = 3
components = ["common", "common"]
use = [{ do = "heal", dice = "5" }]
[items.Elixir]
kind = "brew"
order = 2
crafting = 5
components = ["rare"]
[scenes.Bang.stages.start]
text = ["Bang."]
effects = [{ do = "harm", dice = "2" }]
"""


@pytest.fixture
def stall(start):
    """Meet an Alchemist who has three each of our own goods."""

    def stall(pool=1, toml="", **settings):
        game = start(TERRAIN[pool], toml=GOODS + toml, **{"party__purse": "5gp"} | settings)
        game.special(pool, 4, 1)
        game.state.scenes[0].stock = dict.fromkeys(["Moss", "Amber", "Star", "Tonic", "Elixir"], 3)
        return game

    return stall


def paid(game, action, **dice):
    before = game.party.purse
    game.do(action, **dice)
    return before - game.party.purse


def stock(game, turn, kind=None):
    items = map(game.view.rulebook.item, turn.one("trade")["stock"])
    return [item for item in items if kind in (None, item.kind)]


def many_stalls(game, pool, *faces):
    turns = []
    for n in range(30):
        game.state.clock = game.party.marched = 0
        turns.append(game.special(pool, *faces, way="EW"[n % 2]))
        game.do("leave")
    return turns


@pytest.mark.parametrize(
    ("pool", "faces", "kinds", "brews"),
    [
        (1, [1, 1], 1, 1), (1, [6, 2], 6, 0), (1, [3, 6], 3, 0),
        (2, [1, 1, 1], 2, 1), (2, [6, 6, 2], 12, 2),
        (3, [1, 1, 1, 1], 3, 1), (3, [6, 6, 6, 2], 18, 2),
    ],
)  # fmt: skip
def test_the_stock_dice_count_kinds_in_all(start, pool, faces, kinds, brews):
    game = start(TERRAIN[pool])
    turn = game.special(pool, 4, 1, 3, 4, *faces)
    assert (len(stock(game, turn, "component")), len(stock(game, turn, "brew"))) == (kinds, brews)


@pytest.mark.parametrize(("pool", "orders"), [(1, {1}), (2, {1}), (3, {1, 2})])
def test_the_tier_bounds_an_alchemists_rarities_and_orders(start, pool, orders):
    game = start(TERRAIN[pool])
    turns = many_stalls(game, pool, 4, 1, 3, 4, *[3] * pool, 1)
    assert {i.rarity for t in turns for i in stock(game, t, "component")} == set(RARITIES[:pool])
    assert {item.order for turn in turns for item in stock(game, turn, "brew")} == orders


@pytest.mark.parametrize("mood", MOODS)
def test_an_alchemist_is_never_hostile_and_warns_when_friendly(start, mood):
    game = start()
    turn = game.special(1, 4, 1, *MOODS[mood])
    assert turn.one("trade")["mood"] == ("Wary" if mood in ("Deadly", "Hostile") else mood)
    assert [deal["what"] for deal in turn.of("deal")] == ["warned"] * (
        mood in ("Favorable", "Helpful")
    )
    assert "fight" not in game.actions


@pytest.mark.parametrize(
    ("item", "asked", "haggled"),
    [("Moss", 1, 1), ("Amber", 10, 5), ("Star", 100, 50), ("Tonic", 10, 5), ("Elixir", 100, 50)],
)
def test_prices_before_and_after_haggling(stall, item, asked, haggled):
    game = stall(3)
    assert paid(game, f"buy {item}") == asked
    assert game.check("haggle") == ("guile", 13)
    game.do("haggle", "13")
    assert paid(game, f"buy {item} 2") == 2 * haggled
    assert game.party.pack[item] == 3
    assert f"buy {item}" not in game.actions


@pytest.mark.parametrize(("asked", "haggled"), [(50, 10), (5, 1)])
def test_a_campaigns_own_prices_step_down_too(stall, asked, haggled):
    game = stall(house__prices__first_order=asked)
    game.do("haggle", "20")
    assert paid(game, "buy Tonic") == haggled


@pytest.mark.parametrize(("face", "price"), [("12", 10), ("13", 5)])
def test_there_is_one_haggle_a_meeting(stall, face, price):
    game = stall()
    game.do("haggle", face)
    with pytest.raises(Refusal):
        game.do("haggle")
    assert paid(game, "buy Amber") == price


def test_a_haggle_lasts_for_one_meeting(stall):
    game = stall()
    game.do("haggle", "20")
    game.do("leave")
    game.special(1, 4, 1)
    game.state.scenes[0].stock = {"Amber": 1}
    assert paid(game, "buy Amber") == 10


def test_a_natural_one_ends_the_meeting_whatever_the_bonus(stall):
    game = stall(party__guile=15)
    game.do("haggle", "1")
    assert not game.state.scenes


@pytest.mark.parametrize("action", ["buy Star", "buy Moss 4", "buy Helm", "sell Ration"])
def test_a_deal_that_cannot_be_made_changes_nothing(stall, action):
    game = stall(party__purse="9sp")
    with pytest.raises(Refusal):
        game.do(action)
    assert (game.party.purse, game.party.pack) == (90, {"Ration": 10, "Torch": 6})


@pytest.mark.parametrize(
    ("goods", "cp"),
    [({"Star": 1}, 50), ({"Amber": 1}, 5), ({"Moss": 3}, 1), ({"Moss": 3, "Sorrel": 1}, 2)],
)
def test_a_sale_is_at_half_totalled_and_then_rounded_down(stall, goods, cp):
    game = stall()
    for item, number in goods.items():
        game.give(item, number)
    assert paid(game, "sell") == -cp
    assert set(game.party.pack) == {"Ration", "Torch"}


@pytest.mark.parametrize("kind", ["brew", "component"])
def test_identifying_costs_a_copper(stall, kind):
    game = stall()
    game.give(f"Strange {kind}")
    assert paid(game, f"identify Strange {kind}") == 1
    [item] = map(game.view.rulebook.item, set(game.party.pack) - {"Ration", "Torch"})
    assert (item.kind, item.unidentified) == (kind, False)


def test_a_brew_to_order_takes_components_coin_and_time(stall):
    game = stall()
    game.give("Moss", 1)
    with pytest.raises(Refusal, match="components"):
        game.do("order Tonic wait")
    game.give("Moss", 3)
    assert paid(game, "order Tonic wait") == 10
    assert (game.party.pack["Moss"], game.party.pack["Tonic"], game.state.clock) == (1, 1, 4)


def test_an_order_is_collected_at_a_later_meeting_once_it_is_ready(stall):
    game = stall()
    game.give("Moss", 2)
    assert (paid(game, "order Tonic"), game.state.clock) == (10, 1)
    held = []
    for way in "WEWE":
        game.do("leave")
        game.special(1, 4, 1, way=way)
        held.append(game.party.pack.get("Tonic", 0))
    assert held == [0, 0, 1, 1]


@pytest.mark.parametrize("pool", TERRAIN)
def test_only_a_master_brews_the_second_order(stall, pool):
    game = stall(pool)
    game.give("Star")
    assert ("order Elixir" in game.actions) == (pool == 3)


@pytest.mark.parametrize(("pause", "face", "vitality"), [(0, 1, 8), (0, 6, 15), (5, 1, 15)])
def test_a_second_brew_can_misfire_while_the_first_is_at_work(start, pause, face, vitality):
    game = start(toml=GOODS + table("Misfire", "Bang"))
    game.do("referee vitality 5")
    game.give("Tonic", 2)
    game.do("use Tonic", d6=1)
    assert game.party.vitality == 10
    if pause:
        game.do(f"rest {pause}")
    game.do("use Tonic", d6=face)
    assert (game.party.vitality, game.party.pack.get("Tonic")) == (vitality, None)


def test_every_brew_and_every_misfire_does_something(start):
    rulebook = start().view.rulebook
    misfires = [table("Misfire", row.text) for row in rulebook.tables["Misfire"].rows]
    for brew, toml in [(b.name, "") for b in rulebook.shelf("brew")] + [
        ("Tonic", m) for m in misfires
    ]:
        game = start(toml=GOODS + toml)
        for ruling in ("vitality 10", "fatigue 3", "condition Marked", f"goods {brew} 2"):
            game.do(f"referee {ruling}")
        turn = game.do(f"use {brew}")
        if toml:
            turn = game.do(f"use {brew}", d6=1)
            assert turn.one("task")["what"] == "misfire"
        assert {event["kind"] for event in turn} - {"goods", "task", "beat"}, (brew, toml)


@pytest.mark.parametrize("pool", TERRAIN)
def test_smiths_and_traders_carry_goods_up_to_their_tier(start, pool):
    game = start(TERRAIN[pool])
    turns = many_stalls(game, pool, 1)
    assert {turn.one("trade")["what"] for turn in turns} == {"smith", "trader"}
    assert {item.rarity for turn in turns for item in stock(game, turn)} == set(RARITIES[:pool])


@pytest.fixture
def wanderer(start):
    game = start(toml=GOODS, party__purse="1gp")
    game.special(1, 1)
    game.state.scenes[0].stock = {"Helm": 1}
    return game


def test_a_wanderer_sells_gear_and_buys_gear_and_valuables(wanderer):
    assert paid(wanderer, "buy Helm") == 40
    assert paid(wanderer, "sell Helm") == -20
    wanderer.give("Goblet")
    assert paid(wanderer, "sell Goblet") == -30


def test_haggled_goods_cannot_be_sold_back_at_a_profit(wanderer):
    wanderer.do("haggle", "20")
    assert paid(wanderer, "buy Helm") + paid(wanderer, "sell Helm") >= 0


def test_a_wanderer_neither_identifies_nor_brews(wanderer):
    wanderer.give("Strange Brew")
    wanderer.give("Moss", 2)
    for action in ("identify Strange Brew", "order Tonic"):
        with pytest.raises(Refusal, match="Alchemist"):
            wanderer.do(action)


def test_a_settlement_sells_supplies(start):
    game = start("plains", "0303/0 settlement\n", items__Ration__price=2, items__Torch__price=1)
    game.do("market")
    assert paid(game, "buy Ration 5") + paid(game, "buy Torch 6") == 16
    assert game.party.pack == {"Ration": 15, "Torch": 12}
    game.do("leave")
    game.do("move E")
    with pytest.raises(Refusal, match="settlement"):
        game.do("market")
