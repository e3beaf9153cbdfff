"""The Still Watch, which grows more uneasy the longer nothing happens."""

from typing import Final

from crawler import events, names
from crawler.content.rulebook import results
from crawler.rules import checks, encounters, quests, tales, weather
from crawler.rules.crawl import Crawl

TRUE_QUIET: Final = "True quiet"
OLD_PASSAGE: Final = "Old passage"
WATCHED: Final = "Watched"
TOO_STILL: Final = "Too still"
SILENCE_BREAKS: Final = "The silence breaks"
ROWS: Final = (
    TRUE_QUIET, OLD_PASSAGE, "Shifting sky", "Distant sound", WATCHED, "Sign of the pattern",
    TOO_STILL, SILENCE_BREAKS,
)  # fmt: skip


def roll(crawl: Crawl) -> None:
    state = crawl.state
    rolled = crawl.tables.roll("Still Watch", crawl.dice, state.still_count)
    total, row = rolled.total, rolled.text
    name = row if row in ROWS else names.find(row, ROWS) or row
    state.still_count += 1
    crawl.emit(events.Still(name, total))
    if name in (TRUE_QUIET, OLD_PASSAGE):
        if name not in state.here:
            state.here.append(name)
    elif name in (WATCHED, TOO_STILL):
        state.carried = name
    elif name == "Shifting sky":
        weather.shift(crawl)
    elif name == "Sign of the pattern":
        quests.hint(crawl)
    elif name == SILENCE_BREAKS:
        _silence_breaks(crawl)


def _silence_breaks(crawl: Crawl) -> None:
    """An Uncommon encounter, which surprises the party unless it wins on Anima. Ties lose."""
    crawl.state.still_count = 0
    for row in results(encounters.draw(crawl, "uncommon")):
        if crawl.book.script(row) or crawl.book.is_sentence(row):
            tales.encounter(crawl, row, "uncommon")
            continue
        ours, theirs = crawl.dice.die(20, "anima"), crawl.dice.die(20, "its anima")
        # A creature's bonus is how far its target stands above a Common one's.
        theirs += crawl.book.cast(row, "uncommon").target - crawl.house.meetings.targets["common"]
        won = checks.roll(crawl, checks.check(crawl, "anima", theirs + 1), ours).success
        encounters.meet(crawl, row, "uncommon", surprise="" if won or crawl.sheltered else "party")
