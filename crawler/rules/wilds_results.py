"""What each Wilds result brings."""

from typing import Final

from crawler.rules import encounters, ground, tales
from crawler.rules.crawl import Crawl, Rolled

TABLES: Final = {
    "dangerous-encounter": "Dangerous Encounter",
    "encounter": "Encounter",
    "sign": "Sign",
    "shift": "Shift",
    "opportunity": "Opportunity",
    "rare-opportunity": "Rare Opportunity",
}


def play(crawl: Crawl, rolled: Rolled) -> None:
    table, dice = TABLES[rolled.result], crawl.dice
    is_meeting = rolled.result in ("dangerous-encounter", "encounter")
    if is_meeting:
        if rolled.region == "haunted":
            table = f"Haunted {table}"
        terrain = ground.terrain_at(crawl, crawl.state.at).name
        table = crawl.campaign.settings.encounters.get(terrain, table)
    for row in crawl.tables.draw(table, dice).split("\n"):
        if script := crawl.book.script(row):
            tales.begin(crawl, script)
        elif rolled.result == "dangerous-encounter":
            purpose = dice.pick(list(crawl.house.meetings.purposes), "purpose")
            encounters.meet(crawl, row, "common", purpose=purpose)
        elif is_meeting or crawl.book.knows_creature(row):
            speaks = crawl.book.cast(row, "common").speaks
            intent = crawl.tables.draw("Parley", dice) if speaks else ""
            encounters.meet(crawl, row, "common", intent=intent)
        else:
            tales.improvise(crawl, row)
