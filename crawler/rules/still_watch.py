"""The Still Watch, which grows more uneasy the longer nothing happens."""

from typing import Final

from crawler import events, names
from crawler.content.rows import split_note
from crawler.rules import encounters, quests, rows, weather
from crawler.rules.crawl import Crawl
from crawler.tables import Result

TRUE_QUIET: Final = "True quiet"
OLD_PASSAGE: Final = "Old passage"
WATCHED: Final = "Watched"
TOO_STILL: Final = "Too still"
SILENCE_BREAKS: Final = "The silence breaks"
ROWS: Final = (
    TRUE_QUIET, OLD_PASSAGE, "Shifting sky", "Distant sound", WATCHED, "Sign of the pattern",
    TOO_STILL, SILENCE_BREAKS,
)  # fmt: skip


def draw(crawl: Crawl) -> Result:
    return crawl.tables.roll("Still Watch", crawl.dice, crawl.state.still_count)


def play(crawl: Crawl, rolled: Result) -> None:
    state = crawl.state
    told, note = split_note(rolled.text)
    name = told if told in ROWS else names.find(told, ROWS) or told
    state.still_count += 1
    crawl.emit(events.Still(name, rolled.total, note))
    if name in (TRUE_QUIET, OLD_PASSAGE):
        if name not in state.here:
            state.here.append(name)
    elif name in (WATCHED, TOO_STILL):
        state.carried = name
    elif name == "Shifting sky":
        weather.reroll(crawl)
    elif name == "Sign of the pattern":
        quests.hint(crawl)
    elif name == SILENCE_BREAKS:
        state.still_count = 0
        met = rows.draw(crawl, encounters.table_for(crawl, "uncommon"))
        rows.bring(crawl, met, "silence", "uncommon")
