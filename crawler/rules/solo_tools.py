"""A solo player's tools: notes, questions and free rolls. None changes the next roll."""

from typing import Final

from crawler import events, names
from crawler.hexes import Cell
from crawler.notation import Notation, looks_like_dice
from crawler.rules.crawl import Crawl
from crawler.tables import short_name

_EMPHATIC: Final = 5
"""The outer fifth of a yes or a no is an emphatic one."""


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
        own = {short_name(table.name): table.name for table in crawl.tables}
        name = crawl.tables[
            what if what in crawl.tables else own[names.match(what, own, "table")]
        ].name
        rolled = crawl.tables.roll(name, crawl.oracle_dice)
        crawl.emit(events.Roll(name, rolled.total, rolled.text))
