"""Buying and selling: smiths, traders and settlements, and what the Alchemist shares with them."""

from collections.abc import Sequence
from typing import Final, Literal

from crawler.base.dice import Dice
from crawler.base.errors import Illegal
from crawler.content.goods import Item
from crawler.content.rulebook import Rulebook
from crawler.content.terms import RARITIES, Mood, Rarity, Tier
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import checks, pack
from crawler.engine.rules.scenes import pursuit
from crawler.engine.rules.travel import ground
from crawler.state import Market, events
from crawler.world.key import PLENTY, Ware

RARITIES_BY_TIER: Final[dict[Tier, tuple[Rarity, ...]]] = {
    "minor": RARITIES[:1],
    "moderate": RARITIES[:2],
    "major": RARITIES,
}
HAGGLE_TARGET: Final = 13
_STEP_DOWN: Final = {100: 50, 50: 10, 10: 5, 5: 1}


def pick_kinds(journey: Journey, items: Sequence[Item], kinds: int) -> list[Item]:
    """So many different items, or all that there are."""
    left = list(items)
    return [
        left.pop(journey.dice.die(len(left), "stock") - 1) for _ in range(min(kinds, len(left)))
    ]


def open_stall(journey: Journey, market: Market, mood: Mood | None = None) -> None:
    journey.state.scenes.append(market)
    prices = {name: marked(journey.rulebook, market, name) for name in market.stock}
    journey.emit(events.Trade(market.keeper, dict(market.stock), prices, mood))


def meet_wanderer(journey: Journey, tier: Tier) -> None:
    """A smith or trader, who has at least one piece of the best that the tier allows."""
    keeper: Literal["smith", "trader"] = journey.dice.pick(("smith", "trader"), "smith or trader")
    trade, rarities = journey.house.trade, RARITIES_BY_TIER[tier]
    sold = [item for item in journey.rulebook.shelf(keeper) if item.rarity in rarities]
    stock = {i.name: journey.dice.total(trade.supplies, "stock") for i in sold if i.is_staple}
    wares = [item for item in sold if not item.is_staple]
    best = pick_kinds(journey, [item for item in wares if item.rarity == rarities[-1]], 1)
    others = pick_kinds(journey, wares, journey.dice.total(trade.wares, "wares") - 1)
    open_stall(journey, Market(keeper, tier, stock | {item.name: 1 for item in best + others}))


def why_not_visit(journey: Journey) -> str | None:
    if not (ground.terrain_at(journey, journey.state.at).haven or _wares_here(journey)):
        return "There is no market here. Find a settlement."
    return pursuit.why_not_stop(journey)


def visit(journey: Journey) -> None:
    """Go to a settlement's market, where prices are fixed."""
    refuse(why_not_visit(journey))
    own, bought = _wares_here(journey), ground.dealings(journey, journey.state.at).bought
    is_haven = ground.terrain_at(journey, journey.state.at).haven
    usual = journey.rulebook.shelf("settlement") if is_haven else []
    is_keyed = bool((entry := ground.place_here(journey)) and entry.wares)
    stock = {item.name: PLENTY for item in usual if not is_keyed or item.is_staple}
    stock |= {w.name: left for w in own if (left := w.number - bought.get(w.name, 0)) > 0}
    prices = {ware.name: ware.cp for ware in own}
    open_stall(journey, Market("settlement", "minor", stock, "lost", prices))


def _wares_here(journey: Journey) -> list[Ware]:
    entry = ground.place_here(journey)
    own, at = entry.wares if entry else [], journey.state.at
    if not ground.terrain_at(journey, at).haven:
        return own
    # A settlement's gear comes of a seed of its own, so it is the same whenever it is seen.
    gear = [
        item for item in journey.rulebook.shelf("gear") if item.sold_by and item.rarity != "rare"
    ]
    dice = Dice(f"{journey.seed}/wares/{at}")
    left = [item for item in gear if all(item.name != ware.name for ware in own)]
    number = min(journey.house.trade.local_wares, len(left))
    local = [left.pop(dice.die(len(left), "stock") - 1) for _ in range(number)]
    return own + [Ware(item.name, 1, item.price) for item in local]


def marked(rulebook: Rulebook, market: Market, name: str) -> int:
    """An item's price here, before any haggling."""
    return market.prices.get(name, rulebook.item(name).price)


def price(market: Market, cp: int) -> int:
    """What is asked here for something worth `cp`: one step less after a good haggle."""
    if market.haggle != "won":
        return cp
    # Any other price is halved, but never to less than the keeper would pay for the thing.
    return _STEP_DOWN.get(cp, (cp + 1) // 2)


def why_not_buy(journey: Journey, market: Market, name: str, number: int = 1) -> str | None:
    if number > market.stock.get(name, 0):
        return f"There are only {market.stock.get(name, 0)} for sale."
    if number > pack.room_for(journey, name):
        return "Your pack has no room. Drop something."
    return pack.why_not_pay(journey, number * price(market, marked(journey.rulebook, market, name)))


def buy(journey: Journey, market: Market, name: str, number: int) -> None:
    refuse(why_not_buy(journey, market, name, number))
    cost = number * price(market, marked(journey.rulebook, market, name))
    if any(ware.name == name and ware.number < PLENTY for ware in _wares_here(journey)):
        bought = ground.dealings(journey, at := journey.state.at).bought
        ground.remember(journey, at, bought=bought | {name: bought.get(name, 0) + number})
    journey.party.purse -= cost
    market.stock[name] -= number
    pack.stow(journey.rulebook, journey.party, name, number)
    journey.emit(events.Deal("bought", name, number, cost))


def buys(market: Market, item: Item) -> bool:
    if market.keeper == "alchemist":
        return item.kind in ("herb", "component") and not item.unidentified
    return item.kind in ("gear", "valuable")


def offer(journey: Journey, goods: dict[str, int]) -> int:
    """What goods fetch: valuables their worth and the rest half, totalled and rounded down."""
    items = [(journey.rulebook.item(name), number) for name, number in goods.items()]
    return sum(item.price * n * (2 if item.kind == "valuable" else 1) for item, n in items) // 2


def saleable(journey: Journey, market: Market) -> dict[str, int]:
    """All in the pack that this keeper buys, other than the party's gear."""
    items = [(journey.rulebook.item(name), number) for name, number in journey.party.pack.items()]
    return {item.name: n for item, n in items if buys(market, item) and item.kind != "gear"}


def why_not_sell(journey: Journey, market: Market, goods: dict[str, int]) -> str | None:
    for name, number in goods.items():
        if not buys(market, journey.rulebook.item(name)):
            return f"The {market.keeper} does not buy {journey.rulebook.item(name).plural}."
        if number > journey.party.pack.get(name, 0):
            return f"You have only {journey.party.pack.get(name, 0)}."
    return None if offer(journey, goods) else "That would fetch nothing. Sell more at once."


def sell(journey: Journey, market: Market, goods: dict[str, int]) -> None:
    refuse(why_not_sell(journey, market, goods))
    cp = offer(journey, goods)
    journey.party.purse += cp
    for name, number in goods.items():
        pack.stow(journey.rulebook, journey.party, name, -number)
    only = next(iter(goods)) if len(goods) == 1 else ""
    journey.emit(events.Deal("sold", only, sum(goods.values()), cp))


def haggle_check(journey: Journey) -> checks.Check:
    return checks.check(journey, "guile", HAGGLE_TARGET)


def haggle(journey: Journey, market: Market) -> None:
    if market.haggle != "untried":
        raise Illegal("There is no more haggling to be done here.")
    made = checks.roll(journey, haggle_check(journey))
    if made.die == 1:
        journey.state.scenes.remove(market)
        journey.emit(events.Deal("offended"))
    else:
        market.haggle = "won" if made.success else "lost"
        journey.emit(events.Deal("haggled" if made.success else "refused"))


def leave(journey: Journey, market: Market) -> None:
    journey.state.scenes.remove(market)
    journey.emit(events.Deal("left", market.keeper))
