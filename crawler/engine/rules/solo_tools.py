"""A solo player's tools: notes, questions and free rolls. None changes the next roll."""

from typing import Final

from crawler.base import names
from crawler.base.hexes import Cell
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.tables import short_name
from crawler.engine.journey import Journey
from crawler.state import events

_EMPHATIC: Final = 5
"""The outer fifth of a yes or a no is an emphatic one."""


def note(journey: Journey, text: str, place: Cell | None) -> None:
    journey.emit(events.Note(text, journey.state.at if place is None else place))


def ask(journey: Journey, question: str, likelihood: str) -> None:
    """Answer yes or no on a d100. Doubles add a twist."""
    chance = journey.house.likelihoods[likelihood]
    die = journey.oracle_dice.die(100, "question")
    if die <= chance:
        answer = "Yes, and more" if die <= chance // _EMPHATIC else "Yes"
    else:
        answer = "No, and worse" if die > 100 - (100 - chance) // _EMPHATIC else "No"
    doubles = die % 11 == 0 or die == 100
    twist = journey.tables.draw("Twist", journey.oracle_dice) if doubles else ""
    journey.emit(events.Ask(question, likelihood, die, answer, twist))


def roll(journey: Journey, what: str) -> None:
    """Roll dice or a table for the player's own ends. The journey's next roll is unchanged."""
    if what not in journey.tables and looks_like_dice(what):
        total = journey.oracle_dice.total(Notation(what), what)
        journey.emit(events.Roll(what, total, str(total)))
    else:
        own = {short_name(table.name): table.name for table in journey.tables}
        name = journey.tables[
            what if what in journey.tables else own[names.match(what, own, "table")]
        ].name
        rolled = journey.tables.roll(name, journey.oracle_dice)
        journey.emit(events.Roll(name, rolled.total, rolled.text))
