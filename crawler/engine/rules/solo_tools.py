"""A solo player's tools: notes, questions and free rolls. None changes the next roll."""

from typing import Final

from crawler.base import names
from crawler.base.errors import Malformed
from crawler.base.hexes import Cell
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.rolling import Tables
from crawler.base.tables import short_name
from crawler.content.rows import with_dice_rolled
from crawler.engine.journey import Journey
from crawler.engine.rules.story import own
from crawler.engine.rules.travel import circumstances
from crawler.state import events

_MOST_NAMED: Final = 12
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
    if twist and (concerns := own.concerns(journey)):
        twist += f" (think of {journey.oracle_dice.pick(concerns, 'concern')})"
    journey.emit(events.Ask(question, likelihood, die, answer, twist))


def table_named(tables: Tables, part: str) -> str:
    """The table whose name is or holds some words. Raises Malformed unless there is just one."""
    found = [table.name for table in tables.search(part)]
    if not found:
        raise Malformed(names.unknown(part, (short_name(table.name) for table in tables), "table"))
    if found[1:]:
        some = ", ".join(found[:_MOST_NAMED]) + ("…" if found[_MOST_NAMED:] else ".")
        raise Malformed(f"{len(found)} tables fit {names.quote(part)}. Name one: {some}")
    return found[0]


def roll(journey: Journey, what: str, tables: Tables | None = None) -> None:
    """Roll dice, or one of the campaign's tables or of these. The journey's next roll stays."""
    tables, dice = tables or journey.tables, journey.oracle_dice
    if what not in tables and looks_like_dice(what):
        total = dice.total(Notation(what), what)
        journey.emit(events.Roll(what, total, str(total)))
    else:
        rolled = tables.roll(
            name := table_named(tables, what), dice, 0, circumstances.for_tables(journey)
        )
        journey.emit(events.Roll(name, rolled.total, with_dice_rolled(rolled.text, dice)))
