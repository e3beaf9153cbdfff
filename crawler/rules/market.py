"""Buying and selling: smiths, traders and settlements, and what the Alchemist shares with them."""

from collections.abc import Sequence
from typing import Final, Literal

from crawler import events
from crawler.content.goods import Item
from crawler.content.terms import RARITIES, Mood, Rarity, Tier
from crawler.errors import Illegal
from crawler.rules import checks, ground, pack, pursuit
from crawler.rules.crawl import Crawl, refuse
from crawler.state import Market

RARITIES_BY_TIER: Final[dict[Tier, tuple[Rarity, ...]]] = {
    "minor": RARITIES[:1],
    "moderate": RARITIES[:2],
    "major": RARITIES,
}
HAGGLE_TARGET: Final = 13
_STEP_DOWN: Final = {100: 50, 50: 10, 10: 5, 5: 1}
_PLENTY: Final = 99


def pick_kinds(crawl: Crawl, items: Sequence[Item], kinds: int) -> list[Item]:
    """So many different items, or all that there are."""
    left = list(items)
    return [left.pop(crawl.dice.die(len(left), "stock") - 1) for _ in range(min(kinds, len(left)))]


def open_stall(crawl: Crawl, market: Market, mood: Mood | None = None) -> None:
    crawl.state.scenes.append(market)
    prices = {name: crawl.book.items[name].price for name in market.stock}
    crawl.emit(events.Trade(market.keeper, dict(market.stock), prices, mood))


def meet_wanderer(crawl: Crawl, tier: Tier) -> None:
    """A smith or trader, who has at least one piece of the best that the tier allows."""
    keeper: Literal["smith", "trader"] = crawl.dice.pick(("smith", "trader"), "smith or trader")
    trade, rarities = crawl.house.trade, RARITIES_BY_TIER[tier]
    sold = [item for item in crawl.book.wares(keeper) if item.rarity in rarities]
    stock = {i.name: crawl.dice.total(trade.supplies, "stock") for i in sold if i.is_staple}
    wares = [item for item in sold if not item.is_staple]
    best = pick_kinds(crawl, [item for item in wares if item.rarity == rarities[-1]], 1)
    others = pick_kinds(crawl, wares, crawl.dice.total(trade.wares, "wares") - 1)
    open_stall(crawl, Market(keeper, tier, stock | {item.name: 1 for item in best + others}))


def why_not_visit(crawl: Crawl) -> str:
    if not ground.terrain_at(crawl, crawl.state.at).haven:
        return "There is no market here. Find a settlement."
    return pursuit.why_not_stop(crawl)


def visit(crawl: Crawl) -> None:
    """Go to a settlement's market, where prices are fixed."""
    refuse(why_not_visit(crawl))
    stock = {item.name: _PLENTY for item in crawl.book.wares("settlement")}
    open_stall(crawl, Market("settlement", "minor", stock, haggle="lost"))


def price(market: Market, cp: int) -> int:
    """What is asked here for something worth `cp`: one step less after a good haggle."""
    if market.haggle != "won":
        return cp
    # Any other price is halved, but never to less than the keeper would pay for the thing.
    return _STEP_DOWN.get(cp, (cp + 1) // 2)


def why_not_buy(crawl: Crawl, market: Market, name: str, number: int = 1) -> str:
    if number > market.stock.get(name, 0):
        return f"There are only {market.stock.get(name, 0)} for sale."
    if number > pack.room_for(crawl, name):
        return "Your pack has no room. Drop something."
    return pack.why_not_pay(crawl, number * price(market, crawl.book.item(name).price))


def buy(crawl: Crawl, market: Market, name: str, number: int) -> None:
    refuse(why_not_buy(crawl, market, name, number))
    cost = number * price(market, crawl.book.item(name).price)
    crawl.party.purse -= cost
    market.stock[name] -= number
    if not market.stock[name]:
        del market.stock[name]
    pack.stow(crawl.book, crawl.party, name, number)
    crawl.emit(events.Deal("bought", name, number, cost))


def buys(market: Market, item: Item) -> bool:
    if market.keeper == "alchemist":
        return item.kind in ("herb", "component") and not item.unidentified
    return item.kind in ("gear", "valuable")


def offer(crawl: Crawl, goods: dict[str, int]) -> int:
    """What goods fetch: valuables their worth and the rest half, totalled and rounded down."""
    items = [(crawl.book.item(name), number) for name, number in goods.items()]
    return sum(item.price * n * (2 if item.kind == "valuable" else 1) for item, n in items) // 2


def saleable(crawl: Crawl, market: Market) -> dict[str, int]:
    """All in the pack that this keeper buys, other than the party's gear."""
    items = [(crawl.book.item(name), number) for name, number in crawl.party.pack.items()]
    return {item.name: n for item, n in items if buys(market, item) and item.kind != "gear"}


def why_not_sell(crawl: Crawl, market: Market, goods: dict[str, int]) -> str:
    for name, number in goods.items():
        if not buys(market, crawl.book.item(name)):
            return f"The {market.keeper} does not buy {crawl.book.item(name).plural}."
        if number > crawl.party.pack.get(name, 0):
            return f"You have only {crawl.party.pack.get(name, 0)}."
    return "" if offer(crawl, goods) else "That would fetch nothing. Sell more at once."


def sell(crawl: Crawl, market: Market, goods: dict[str, int]) -> None:
    refuse(why_not_sell(crawl, market, goods))
    cp = offer(crawl, goods)
    crawl.party.purse += cp
    for name, number in goods.items():
        pack.stow(crawl.book, crawl.party, name, -number)
    only = next(iter(goods)) if len(goods) == 1 else ""
    crawl.emit(events.Deal("sold", only, sum(goods.values()), cp))


def haggle_check(crawl: Crawl) -> checks.Check:
    return checks.check(crawl, "guile", HAGGLE_TARGET)


def haggle(crawl: Crawl, market: Market) -> None:
    if market.haggle != "untried":
        raise Illegal("There is no more haggling to be done here.")
    made = checks.roll(crawl, haggle_check(crawl))
    if made.die == 1:
        crawl.state.scenes.remove(market)
        crawl.emit(events.Deal("offended"))
    else:
        market.haggle = "won" if made.success else "lost"
        crawl.emit(events.Deal("haggled" if made.success else "refused"))


def leave(crawl: Crawl, market: Market) -> None:
    crawl.state.scenes.remove(market)
    crawl.emit(events.Deal("left", market.keeper))
