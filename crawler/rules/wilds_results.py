"""What each Wilds result brings."""

from typing import Final

from crawler.content.rulebook import results
from crawler.rules import encounters, tales
from crawler.rules.crawl import Crawl, Rolled

_MEETINGS: Final = ("dangerous-encounter", "encounter")
_TABLES: Final = {
    "dangerous-encounter": "Dangerous Encounter",
    "encounter": "Encounter",
    "sign": "Sign",
    "shift": "Shift",
    "opportunity": "Opportunity",
    "rare-opportunity": "Rare Opportunity",
}


def table_for(result: str, region: str) -> str:
    """Haunted land has its own things to meet. An Uneventful Watch has no table."""
    haunted = region == "haunted" and result in _MEETINGS
    return f"Haunted {_TABLES[result]}" if haunted else _TABLES.get(result, "")


def play(crawl: Crawl, rolled: Rolled) -> None:
    table, dice = table_for(rolled.result, rolled.region), crawl.dice
    is_meeting = rolled.result in _MEETINGS
    if is_meeting:
        table = encounters.local_table(crawl, table)
    for row in results(crawl.tables.draw(table, dice)):
        if script := crawl.book.script(row):
            tales.begin(crawl, script)
        elif crawl.book.is_sentence(row):
            tales.improvise(crawl, row)
        elif rolled.result == "dangerous-encounter":
            purpose = dice.pick(list(crawl.house.meetings.purposes), "purpose")
            encounters.meet(crawl, row, "common", purpose=purpose)
        elif is_meeting or crawl.book.knows_creature(row):
            speaks = crawl.book.cast(row, "common").speaks
            intent = crawl.tables.draw("Parley", dice) if speaks else ""
            encounters.meet(crawl, row, "common", intent=intent)
        else:
            tales.improvise(crawl, row)
