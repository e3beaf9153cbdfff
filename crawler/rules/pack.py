"""The pack, the purse, and goods on the ground."""

from crawler import events
from crawler.content.goods import SLOT, is_money, money, parse_money
from crawler.content.rows import counted, results, split_note
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Cost
from crawler.rules.crawl import Crawl
from crawler.state import Party


def stow(book: Rulebook, party: Party, name: str, number: int) -> None:
    """Put goods in the pack or, with a negative number, take them out."""
    item = book.item(name)
    _add(party.pack, name, number)
    party.load += number * (SLOT // item.stack)
    if item.bonus:
        party.gear = {}
        for carried in party.pack:
            for skill, bonus in book.item(carried).bonus.items():
                party.gear[skill] = max(bonus, party.gear.get(skill, bonus))


def _add(goods: dict[str, int], name: str, number: int) -> None:
    if left := goods.get(name, 0) + number:
        goods[name] = left
    else:
        goods.pop(name, None)


def room_for(crawl: Crawl, name: str) -> int:
    """How many more of an item the pack can hold."""
    return max(0, crawl.party.room(0) // crawl.book.bulk(name))


def use_supply(crawl: Crawl, name: str) -> bool:
    """Use up a ration or a torch, if there is one."""
    if name in crawl.party.pack:
        stow(crawl.book, crawl.party, name, -1)
        return True
    return crawl.sheltered


def spend(crawl: Crawl, name: str, number: int = 1) -> None:
    stow(crawl.book, crawl.party, name, -number)
    crawl.emit(events.Goods("spent", name, number))


def lose(crawl: Crawl, name: str, number: int) -> None:
    """Lose goods, as far as the pack has them."""
    if number := min(number, crawl.party.pack.get(name, 0)):
        stow(crawl.book, crawl.party, name, -number)
        crawl.emit(events.Goods("lost", name, number))


def why_not_pay(crawl: Crawl, cp: int) -> str:
    purse = crawl.party.purse
    return f"That costs {money(cp)}, and you have {money(purse)}." if cp > purse else ""


def pay(crawl: Crawl, cp: int) -> None:
    """Take coin from the purse, as far as it goes."""
    earn(crawl, -min(cp, crawl.party.purse))


def earn(crawl: Crawl, cp: int) -> None:
    if cp:
        crawl.party.purse += cp
        crawl.emit(events.Coin(cp, crawl.party.purse))


def lay(crawl: Crawl, name: str, number: int) -> None:
    """Put goods on the ground or, with a negative number, lift them from it."""
    _add(crawl.state.ground, name, number)


def find(crawl: Crawl, name: str, number: int, note: str = "") -> None:
    """Goods turn up. Unless there is room to spare they are left on the ground, since only the
    player may fill the pack."""
    party = crawl.party
    if number > 0:
        room = party.room(crawl.house.travel.spare_slots)
        if number * crawl.book.bulk(name) <= room and not crawl.sheltered:
            stow(crawl.book, party, name, number)
        else:
            lay(crawl, name, number)
        crawl.emit(events.Goods("found", name, number, note))


def loot(crawl: Crawl, table: str) -> bool:
    """Roll on a table of goods and coin. Returns whether there was anything."""
    rows = results(crawl.tables.draw(table, crawl.dice))
    for row in rows:
        gain(crawl, *((row, "") if row in crawl.book.items else split_note(row)))
    return bool(rows)


def gain(crawl: Crawl, row: str, note: str = "") -> None:
    """Come by what a row says: `3sp`, `Healing Herb`, `2 Ration`."""
    if row in crawl.book.items:
        find(crawl, row, 1, note)
    elif is_money(row):
        earn(crawl, parse_money(row))
    else:
        dice, name = counted(row)
        find(crawl, crawl.book.item(name).name, crawl.dice.total(dice, name) if dice else 1, note)


def cheapest(crawl: Crawl, cost: Cost) -> str | None:
    """The cheapest item in the pack that meets a cost in goods."""
    fitting = [
        item
        for item in map(crawl.book.item, crawl.party.pack)
        if cost.goods in (item.kind, item.name)
        and item.price >= cost.worth
        and (cost.rarity is None or (cost.rarity == item.rarity and not item.unidentified))
    ]
    return min(fitting, key=lambda item: item.price).name if fitting else None
