"""Brews and goods are neither lost nor doubled, and a misfire has its house chance."""

import pytest

from tests.engine.play import table
from tests.engine.rules.test_trade import GOODS


def test_a_brew_in_stock_can_be_bought(start):
    game = start("forest")
    stock = game.special(2, 4, 1, 3, 4, 1, 1, 1).one("trade")["stock"]
    [brew] = [name for name in stock if game.view.rulebook.item(name).kind == "brew"]
    game.do(f"buy {brew}")
    assert (game.party.pack[brew], game.party.purse) == (1, 30 - 10)


def test_an_ordered_brew_that_would_fill_the_pack_is_left_to_be_taken(start):
    game = start(toml=GOODS + "[items.Brick]\n", party__rations=0, party__torches=0)
    game.special(1, 4, 1)
    game.give("Brick", game.party.slots - 1)
    game.give("Moss", 2)
    game.do("order Tonic wait")
    assert "Tonic" not in game.party.pack and not game.party.immobile
    assert game.state.ground == {"Tonic": 1}


def test_a_sale_of_one_kind_of_goods_names_it(start):
    game = start(toml=GOODS)
    game.special(1, 4, 1)
    game.give("Amber", 2)
    deal = game.do("sell Amber 2").one("deal")
    assert (deal["item"], deal["number"], deal["cp"]) == ("Amber", 2, 10)


@pytest.mark.parametrize(("face", "misfires"), [(3, True), (4, False)])
def test_a_second_brew_misfires_three_times_in_six(start, face, misfires):
    game = start(toml=GOODS + table("Misfire", "Bang"))
    game.give("Tonic", 2)
    game.do("use Tonic")
    game.do("use Tonic", d6=face)
    assert (game.party.vitality < 20) == misfires


def test_with_room_for_one_thing_the_dearer_is_taken(start):
    game = start(toml=GOODS + "[items.Brick]\n", party__rations=0, party__torches=0)
    game.give("Brick", game.party.slots - 2)
    game.state.ground = {"Brick": 1, "Helm": 1}
    game.do("take")
    assert game.state.ground == {"Brick": 1}
