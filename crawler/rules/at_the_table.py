"""What a player does with their own rules and imagination: settling, notes, questions, rolls."""

from typing import Final, NamedTuple

from crawler import events, names
from crawler.errors import Illegal
from crawler.hexes import Cell
from crawler.notation import Notation, looks_like_dice
from crawler.rules import clock, effects, health, pack
from crawler.rules.crawl import Crawl
from crawler.state import Market, Meeting, Scene

_EMPHATIC: Final = 5
"""The outer fifth of a yes or a no is an emphatic one."""


class Terms(NamedTuple):
    """What a scene cost and gave, when played by the full rules of another game."""

    harm: int = 0
    marks: int = 0
    paid: int = 0
    loot: tuple[str, ...] = ()
    note: str = ""
    lost: bool = False
    """A Challenge or Ordeal was not overcome."""


def name_of(crawl: Crawl, scene: Scene) -> str:
    if isinstance(scene, Meeting):
        return scene.name
    if isinstance(scene, Market):
        if scene.keeper == "alchemist":
            return "Master Alchemist" if scene.tier == "major" else "Wandering Alchemist"
        return "Market" if scene.keeper == "settlement" else scene.keeper.capitalize()
    return scene.script


def resolve(crawl: Crawl, terms: Terms) -> None:
    """Close the open scene as settled at the table."""
    if not crawl.state.scenes:
        raise Illegal("Nothing is open to resolve.")
    if terms.paid > crawl.party.purse:
        raise Illegal("That is more than your purse holds.")
    name = name_of(crawl, crawl.state.scenes.pop(0))
    crawl.emit(events.Settled(name, terms.note))
    health.harm(crawl, terms.harm, name)
    pack.pay(crawl, terms.paid)
    for row in terms.loot:
        pack.gain(crawl, row)
    clock.pass_time(crawl, terms.marks)
    if name in crawl.campaign.challenges and not terms.lost:
        effects.apply(crawl, crawl.book.scenes[name].stages["won"].effects, name)


def note(crawl: Crawl, text: str, place: Cell | None) -> None:
    crawl.emit(events.Note(text, crawl.state.at if place is None else place))


def ask(crawl: Crawl, question: str, likelihood: str) -> None:
    """Answer yes or no on a d100. Doubles add a twist."""
    chance = crawl.house.likelihoods[likelihood]
    die = crawl.oracle_dice.die(100, "question")
    if die <= chance:
        answer = "Yes, and more" if die <= chance // _EMPHATIC else "Yes"
    else:
        answer = "No, and worse" if die > 100 - (100 - chance) // _EMPHATIC else "No"
    doubles = die % 11 == 0 or die == 100
    twist = crawl.tables.draw("Twist", crawl.oracle_dice) if doubles else ""
    crawl.emit(events.Ask(question, likelihood, die, answer, twist))


def roll(crawl: Crawl, what: str) -> None:
    """Roll dice or a table for the player's own ends. The journey's next roll is unchanged."""
    if what not in crawl.tables and looks_like_dice(what):
        total = crawl.oracle_dice.total(Notation(what), what)
        crawl.emit(events.Roll(what, total, str(total)))
    else:
        own = {table.name.rpartition("#")[2]: table.name for table in crawl.tables}
        name = crawl.tables[
            what if what in crawl.tables else own[names.match(what, own, "table")]
        ].name
        rolled = crawl.tables.roll(name, crawl.oracle_dice)
        crawl.emit(events.Roll(name, rolled.total, rolled.text))
