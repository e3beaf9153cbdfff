"""The Alchemist: stock, identifying, and brewing to order."""

from typing import Final

from crawler.base.dice import Dice
from crawler.content.goods import Item
from crawler.content.rulebook import Rulebook
from crawler.content.terms import FIERCE, FRIENDLY, Tier
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import pack
from crawler.engine.rules.scenes import encounters
from crawler.engine.rules.trade import market
from crawler.engine.rules.travel import clock
from crawler.state import Market, events

_COMPONENT_DICE: Final = {"minor": 1, "moderate": 2, "major": 3}
_HIGHEST_ORDER: Final = {"minor": 1, "moderate": 1, "major": 2}


def meet(journey: Journey, tier: Tier) -> None:
    dice, state = journey.dice, journey.state
    mood = encounters.roll_mood(journey)
    if mood in FIERCE:
        mood = "Wary"
    kinds = sum(dice.faces(_COMPONENT_DICE[tier], 6, "kinds of component"))
    brews = int(dice.die(6, "a brew, on a 1") == 1) if tier == "minor" else dice.die(2, "brews")

    rarities = market.RARITIES_BY_TIER[tier]
    components = [item for item in journey.rulebook.shelf("component") if item.rarity in rarities]
    stock = {
        item.name: dice.total(journey.house.trade.each, "stock")
        for item in market.pick_kinds(journey, components, kinds)
    }
    stock |= {item.name: 1 for item in market.pick_kinds(journey, recipes(journey, tier), brews)}
    market.open_stall(journey, Market("alchemist", tier, stock), mood)

    if mood in FRIENDLY:
        journey.emit(events.Deal("warned"))
    for name, ready in list(state.orders):
        if ready <= state.clock:
            state.orders.remove((name, ready))
            _hand_over(journey, name)
            journey.emit(events.Deal("collected", name, 1))


def recipes(journey: Journey, tier: Tier) -> list[Item]:
    """The brews that an Alchemist of a tier can make."""
    return [item for item in journey.rulebook.shelf("brew") if item.order <= _HIGHEST_ORDER[tier]]


def _hand_over(journey: Journey, name: str) -> None:
    """Into the pack, as the player asked, unless that would fill it."""
    pack.stow(journey.rulebook, journey.party, name, 1)
    if journey.party.immobile:
        pack.stow(journey.rulebook, journey.party, name, -1)
        pack.lay(journey, name, 1)


def true_nature(rulebook: Rulebook, item: Item, dice: Dice) -> Item:
    """Roll what an unidentified item is. The common sorts are the likelier."""
    kinds = rulebook.shelf(item.kind)
    humble = [each for each in kinds if each.rarity != "rare" and each.order < 2]
    return dice.pick([*kinds, *humble], item.name)


def why_not_identify(journey: Journey, stall: Market, name: str) -> str | None:
    if stall.keeper != "alchemist":
        return "Only an Alchemist can identify things."
    if not journey.rulebook.item(name).unidentified:
        return f"You know what {name} is."
    return pack.why_not_pay(journey, market.price(stall, journey.house.prices.identify))


def identify(journey: Journey, stall: Market, name: str) -> None:
    refuse(why_not_identify(journey, stall, name))
    fee = market.price(stall, journey.house.prices.identify)
    journey.party.purse -= fee
    item = true_nature(journey.rulebook, journey.rulebook.item(name), journey.dice)
    pack.stow(journey.rulebook, journey.party, name, -1)
    _hand_over(journey, item.name)
    journey.emit(events.Deal("identified", item.name, 1, fee))


def _components_for(journey: Journey, brew: Item) -> list[str] | None:
    """Those in the pack that a brew would take, or None if some are lacking."""
    held = [
        item
        for item in journey.rulebook.shelf("component")
        for _ in range(min(journey.party.pack.get(item.name, 0), len(brew.components)))
    ]
    taken = []
    for rarity in brew.components:
        item = next((item for item in held if item.rarity == rarity), None)
        if item is None:
            return None
        held.remove(item)
        taken.append(item.name)
    return taken


def why_not_order(journey: Journey, stall: Market, name: str) -> str | None:
    brew = journey.rulebook.item(name)
    if stall.keeper != "alchemist":
        return "Only an Alchemist brews to order."
    if brew not in recipes(journey, stall.tier):
        return f"{name} is beyond this Alchemist."
    if _components_for(journey, brew) is None:
        return f"{name} takes these components, which you lack: {', '.join(brew.components)}."
    return pack.why_not_pay(journey, market.price(stall, brew.price))


def order(journey: Journey, stall: Market, name: str, wait: bool) -> None:
    """Have a brew made: wait for it, or collect it at a later meeting."""
    refuse(why_not_order(journey, stall, name))
    brew = journey.rulebook.item(name)
    for component in _components_for(journey, brew) or []:
        pack.spend(journey, component)
    fee = market.price(stall, brew.price)
    journey.party.purse -= fee
    if wait:
        clock.pass_time(journey, brew.crafting)
        _hand_over(journey, name)
    else:
        journey.state.orders.append((name, journey.state.clock + brew.crafting))
    journey.emit(events.Deal("brewed" if wait else "ordered", name, 1, fee))
