"""Taking, dropping and using goods."""

from crawler.base.errors import Illegal
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import pack
from crawler.engine.rules.scenes import effects, rows
from crawler.engine.rules.trade import alchemist
from crawler.engine.rules.travel import ground, modes
from crawler.state import events


def would_fit(journey: Journey) -> dict[str, int]:
    """As much of what lies here as the party can take and still move, the dearest first."""
    room = journey.party.room()
    items = sorted(
        map(journey.rulebook.item, journey.state.ground), key=lambda i: -i.price * i.stack
    )
    fitting = {}
    for item in items:
        bulk = journey.rulebook.bulk(item.name)
        if (number := min(journey.state.ground[item.name], room // bulk)) > 0:
            fitting[item.name] = number
            room -= number * bulk
    return fitting


def take_all(journey: Journey) -> None:
    if not journey.state.ground:
        raise Illegal("There is nothing here to take.")
    fitting = would_fit(journey)
    if not fitting:
        raise Illegal("Any more would fill your pack. Drop something, or take one thing by name.")
    for name, number in fitting.items():
        take(journey, name, number)


def take(journey: Journey, name: str, number: int | None) -> None:
    """Pick goods up: by default, all of them that fit."""
    lying, room = journey.state.ground[name], pack.room_for(journey, name)
    number = number or min(lying, room)
    if number > lying:
        raise Illegal(f"There are only {lying} here.")
    if not 0 < number <= room:
        raise Illegal("Your pack has no room. Drop something.")
    pack.lay(journey, name, -number)
    pack.stow(journey.rulebook, journey.party, name, number)
    journey.emit(events.Goods("taken", name, number))


def why_not_drop(journey: Journey, name: str) -> str | None:
    boat = journey.house.modes.get(modes.afloat(journey))
    if boat and boat.item == name and not ground.is_walkable(journey, journey.state.at):
        return "You are afloat in it. Make for the shore first."
    return None


def drop(journey: Journey, name: str, number: int) -> None:
    """Put goods down. They stay where they are left."""
    refuse(why_not_drop(journey, name))
    if number > journey.party.pack[name]:
        raise Illegal(f"You have only {journey.party.pack[name]}.")
    pack.stow(journey.rulebook, journey.party, name, -number)
    pack.lay(journey, name, number)
    journey.emit(events.Goods("dropped", name, number))


def why_not_use(journey: Journey, name: str) -> str | None:
    item = journey.rulebook.item(name)
    if item.use or item.kind == "brew":
        return None
    if item.bonus or item.is_staple:
        return f"{item.plural} do their work without being told. Just carry them."
    return f"{item.plural} have no use on the road. Sell them, or drop them."


def use(journey: Journey, name: str) -> None:
    """Use something up. A brew that is drunk while another is at work may misfire."""
    refuse(why_not_use(journey, name))
    party, item, now = journey.party, journey.rulebook.item(name), journey.state.clock
    pack.stow(journey.rulebook, party, name, -1)
    if item.unidentified:
        item = alchemist.true_nature(journey.rulebook, item, journey.dice)
    journey.emit(events.Goods("used", item.name, 1))
    if item.kind == "brew":
        mixed = now <= party.brewed_until
        party.brewed_until = max(party.brewed_until, now + item.watches * journey.watch)
        if mixed and journey.dice.die(6, "Misfire") <= journey.house.trade.misfire_in_six:
            journey.emit(events.Task("misfire"))
            rows.play(journey, journey.tables.draw("Misfire", journey.dice), "lead")
            return
    effects.apply(journey, item.use, item.name)
