"""The pack, the purse, and goods on the ground."""

import re
from functools import lru_cache

from crawler.content.goods import SLOT, is_money, money, parse_money
from crawler.content.rows import counted, results, split_note, with_dice_rolled
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Cost
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import circumstances
from crawler.state import events
from crawler.state.party import Party

_LISTED = re.compile(r",? and |, | \+ ")


def stow(rulebook: Rulebook, party: Party, name: str, number: int) -> None:
    """Put goods in the pack or, with a negative number, take them out."""
    item = rulebook.item(name)
    _add(party.pack, name, number)
    party.load += number * (SLOT // item.stack)
    if item.bonus:
        party.gear = {}
        for carried in party.pack:
            for skill, bonus in rulebook.item(carried).bonus.items():
                party.gear[skill] = max(bonus, party.gear.get(skill, bonus))


def _add(goods: dict[str, int], name: str, number: int) -> None:
    if left := goods.get(name, 0) + number:
        goods[name] = left
    else:
        goods.pop(name, None)


def room_for(journey: Journey, name: str) -> int:
    """How many more of an item the pack can hold."""
    return max(0, journey.party.room(0) // journey.rulebook.bulk(name))


def use_supply(journey: Journey, name: str) -> bool:
    """Use up a ration or a torch, if there is one."""
    if name in journey.party.pack:
        stow(journey.rulebook, journey.party, name, -1)
        return True
    return journey.sheltered


def spend(journey: Journey, name: str, number: int = 1) -> None:
    stow(journey.rulebook, journey.party, name, -number)
    journey.emit(events.Goods("spent", name, number))


def lose(journey: Journey, name: str, number: int) -> None:
    """Lose goods, as far as the pack has them."""
    if number := min(number, journey.party.pack.get(name, 0)):
        stow(journey.rulebook, journey.party, name, -number)
        journey.emit(events.Goods("lost", name, number))


def why_not_pay(journey: Journey, cp: int) -> str | None:
    purse = journey.party.purse
    return f"That costs {money(cp)}, and you have {money(purse)}." if cp > purse else None


def pay(journey: Journey, cp: int) -> None:
    """Take coin from the purse, as far as it goes."""
    earn(journey, -min(cp, journey.party.purse))


def earn(journey: Journey, cp: int, note: str = "") -> None:
    if cp:
        journey.party.purse += cp
        journey.emit(events.Coin(cp, journey.party.purse, note))


def lay(journey: Journey, name: str, number: int) -> None:
    """Put goods on the ground or, with a negative number, lift them from it."""
    _add(journey.state.ground, name, number)


def find(journey: Journey, name: str, number: int, note: str = "") -> None:
    """Goods turn up. Unless there is room to spare they are left on the ground, since only the
    player may fill the pack."""
    party = journey.party
    if number > 0:
        room = party.room(journey.house.travel.spare_slots)
        if number * journey.rulebook.bulk(name) <= room and not journey.sheltered:
            stow(journey.rulebook, party, name, number)
        else:
            lay(journey, name, number)
        journey.emit(events.Goods("found", name, number, note))


def loot(journey: Journey, table: str) -> bool:
    """Roll on a table of goods and coin. Returns whether there was anything."""
    rows = results(journey.tables.draw(table, journey.dice, 0, circumstances.for_tables(journey)))
    for row in rows:
        told, note = (row, "") if row in journey.rulebook.items else split_note(row)
        gain(journey, told, note)
    return bool(rows)


def gain(journey: Journey, row: str, note: str = "") -> None:
    """Come by what a row says: `2d6 gp`, `Healing Herb`, `2 Ration`, `3sp and a brass key`."""
    if row in journey.rulebook.items:
        find(journey, row, 1, note)
        return
    row = with_dice_rolled(row, journey.dice)
    for part in _parts(row):
        if is_money(part):
            earn(journey, parse_money(part), note)
        else:
            number, name = counted(part)
            find(journey, journey.rulebook.item(name).name, 1 if number is None else number, note)


@lru_cache(maxsize=1024)
def _parts(row: str) -> list[str]:
    """Only a row with money in it is a list, since "Rope and hook" may be one thing."""
    parts = _LISTED.split(row)
    return parts if any(map(is_money, parts)) and not is_money(row) else [row]


def cheapest(journey: Journey, cost: Cost) -> str | None:
    """The cheapest item in the pack that meets a cost in goods."""
    goods, best = cost.goods, None
    for name in journey.party.pack:
        item = journey.rulebook.item(name)
        if (goods == name or goods == item.kind) and item.price >= cost.worth:
            is_fit = cost.rarity is None or (cost.rarity == item.rarity and not item.unidentified)
            if is_fit and (best is None or item.price < best.price):
                best = item
    return best.name if best else None
