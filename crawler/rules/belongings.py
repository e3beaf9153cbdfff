"""Taking, dropping and using goods."""

from crawler import events
from crawler.errors import Illegal
from crawler.rules import alchemist, effects, pack
from crawler.rules.crawl import Crawl, refuse
from crawler.state import WATCH, Drawn


def would_fit(crawl: Crawl) -> dict[str, int]:
    """As much of what lies here as the party can take and still move, the dearest first."""
    room = crawl.party.room()
    items = sorted(map(crawl.book.item, crawl.state.ground), key=lambda i: -i.price * i.stack)
    fitting = {}
    for item in items:
        bulk = crawl.book.bulk(item.name)
        if (number := min(crawl.state.ground[item.name], room // bulk)) > 0:
            fitting[item.name] = number
            room -= number * bulk
    return fitting


def take_all(crawl: Crawl) -> None:
    if not crawl.state.ground:
        raise Illegal("There is nothing here to take.")
    fitting = would_fit(crawl)
    if not fitting:
        raise Illegal("Any more would fill your pack. Drop something, or take one thing by name.")
    for name, number in fitting.items():
        take(crawl, name, number)


def take(crawl: Crawl, name: str, number: int | None) -> None:
    """Pick goods up: by default, all of them that fit."""
    lying, room = crawl.state.ground[name], pack.room_for(crawl, name)
    number = number or min(lying, room)
    if number > lying:
        raise Illegal(f"There are only {lying} here.")
    if not 0 < number <= room:
        raise Illegal("Your pack has no room. Drop something.")
    pack.lay(crawl, name, -number)
    pack.stow(crawl.book, crawl.party, name, number)
    crawl.emit(events.Goods("taken", name, number))


def drop(crawl: Crawl, name: str, number: int) -> None:
    """Put goods down. They can be taken up again until the party moves on."""
    if number > crawl.party.pack[name]:
        raise Illegal(f"You have only {crawl.party.pack[name]}.")
    pack.stow(crawl.book, crawl.party, name, -number)
    pack.lay(crawl, name, number)
    crawl.emit(events.Goods("dropped", name, number))


def why_not_use(crawl: Crawl, name: str) -> str:
    item = crawl.book.item(name)
    if item.use or item.kind == "brew":
        return ""
    if item.bonus or item.is_staple:
        return f"{item.plural} do their work without being told. Just carry them."
    return f"{item.plural} have no use on the road. Sell them, or drop them."


def use(crawl: Crawl, name: str) -> None:
    """Use something up. A brew that is drunk while another is at work may misfire."""
    refuse(why_not_use(crawl, name))
    party, item, now = crawl.party, crawl.book.item(name), crawl.state.clock
    pack.stow(crawl.book, party, name, -1)
    if item.unidentified:
        item = alchemist.true_nature(crawl.book, item, crawl.dice)
    crawl.emit(events.Goods("used", item.name, 1))
    if item.kind == "brew":
        mixed = now <= party.brewed_until
        party.brewed_until = max(party.brewed_until, now + item.watches * WATCH)
        if mixed and crawl.dice.die(6, "Misfire") <= crawl.house.trade.misfire_in_six:
            crawl.emit(events.Task("misfire"))
            crawl.agenda.append(Drawn(crawl.tables.draw("Misfire", crawl.dice), "lead"))
            return
    effects.apply(crawl, item.use, item.name)
