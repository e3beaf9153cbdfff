"""The Alchemist: stock, identifying, and brewing to order."""

from typing import Final

from crawler import events
from crawler.content.goods import Item
from crawler.content.rulebook import Rulebook
from crawler.content.terms import Tier
from crawler.dice import Dice
from crawler.rules import clock, encounters, market, pack
from crawler.rules.crawl import Crawl, refuse
from crawler.state import Market

_COMPONENT_DICE: Final = {"minor": 1, "moderate": 2, "major": 3}
_HIGHEST_ORDER: Final = {"minor": 1, "moderate": 1, "major": 2}


def meet(crawl: Crawl, tier: Tier) -> None:
    dice, state = crawl.dice, crawl.state
    mood = encounters.roll_mood(crawl)
    if mood in encounters.FIERCE:
        mood = "Wary"
    kinds = sum(dice.faces(_COMPONENT_DICE[tier], 6, "kinds of component"))
    brews = int(dice.die(6, "a brew, on a 1") == 1) if tier == "minor" else dice.die(2, "brews")

    rarities = market.RARITIES_BY_TIER[tier]
    components = [item for item in crawl.book.of_kind("component") if item.rarity in rarities]
    stock = {
        item.name: dice.total(crawl.house.trade.each, "stock")
        for item in market.pick_kinds(crawl, components, kinds)
    }
    stock |= {item.name: 1 for item in market.pick_kinds(crawl, recipes(crawl, tier), brews)}
    market.open_stall(crawl, Market("alchemist", tier, stock), mood)

    if mood in encounters.FRIENDLY:
        crawl.emit(events.Deal("warned"))
    for name, ready in list(state.orders):
        if ready <= state.clock:
            state.orders.remove((name, ready))
            _hand_over(crawl, name)
            crawl.emit(events.Deal("collected", name, 1))


def recipes(crawl: Crawl, tier: Tier) -> list[Item]:
    """The brews that an Alchemist of a tier can make."""
    return [item for item in crawl.book.of_kind("brew") if item.order <= _HIGHEST_ORDER[tier]]


def _hand_over(crawl: Crawl, name: str) -> None:
    """Into the pack, as the player asked, unless that would fill it."""
    pack.stow(crawl.book, crawl.party, name, 1)
    if crawl.party.immobile:
        pack.stow(crawl.book, crawl.party, name, -1)
        pack.lay(crawl, name, 1)


def true_nature(book: Rulebook, item: Item, dice: Dice) -> Item:
    """Roll what an unidentified item is. The common sorts are the likelier."""
    kinds = book.of_kind(item.kind)
    humble = [each for each in kinds if each.rarity != "rare" and each.order < 2]
    return dice.pick([*kinds, *humble], item.name)


def why_not_identify(crawl: Crawl, stall: Market, name: str) -> str:
    if stall.keeper != "alchemist":
        return "Only an Alchemist can identify things."
    if not crawl.book.item(name).unidentified:
        return f"You know what {name} is."
    return pack.why_not_pay(crawl, market.price(stall, crawl.house.prices.identify))


def identify(crawl: Crawl, stall: Market, name: str) -> None:
    refuse(why_not_identify(crawl, stall, name))
    fee = market.price(stall, crawl.house.prices.identify)
    crawl.party.purse -= fee
    item = true_nature(crawl.book, crawl.book.item(name), crawl.dice)
    pack.stow(crawl.book, crawl.party, name, -1)
    _hand_over(crawl, item.name)
    crawl.emit(events.Deal("identified", item.name, 1, fee))


def _components_for(crawl: Crawl, brew: Item) -> list[str] | None:
    """Those in the pack that a brew would take, or None if some are lacking."""
    held = [
        item
        for item in crawl.book.of_kind("component")
        for _ in range(min(crawl.party.pack.get(item.name, 0), len(brew.components)))
    ]
    taken = []
    for rarity in brew.components:
        item = next((item for item in held if item.rarity == rarity), None)
        if item is None:
            return None
        held.remove(item)
        taken.append(item.name)
    return taken


def why_not_order(crawl: Crawl, stall: Market, name: str) -> str:
    brew = crawl.book.item(name)
    if stall.keeper != "alchemist":
        return "Only an Alchemist brews to order."
    if brew not in recipes(crawl, stall.tier):
        return f"{name} is beyond this Alchemist."
    if _components_for(crawl, brew) is None:
        return f"{name} takes these components, which you lack: {', '.join(brew.components)}."
    return pack.why_not_pay(crawl, market.price(stall, brew.price))


def order(crawl: Crawl, stall: Market, name: str, wait: bool) -> None:
    """Have a brew made: wait for it, or collect it at a later meeting."""
    refuse(why_not_order(crawl, stall, name))
    brew = crawl.book.item(name)
    for component in _components_for(crawl, brew) or []:
        pack.spend(crawl, component)
    fee = market.price(stall, brew.price)
    crawl.party.purse -= fee
    if wait:
        clock.pass_time(crawl, brew.crafting)
        _hand_over(crawl, name)
    else:
        crawl.state.orders.append((name, crawl.state.clock + brew.crafting))
    crawl.emit(events.Deal("brewed" if wait else "ordered", name, 1, fee))
