"""How a journey stands before its first step."""

from crawler import events
from crawler.campaign import Campaign
from crawler.content.goods import RATION, TORCH, parse_money
from crawler.content.terms import SKILLS
from crawler.rules import fog, pack, quests, recursion
from crawler.rules.crawl import Crawl
from crawler.state import DAWN_HOUR, DAY, REVEALED, Party, Quest, State


def muster(campaign: Campaign) -> Party:
    sheet = campaign.party
    party = Party(
        name=sheet.name,
        size=sheet.size,
        vitality=sheet.vitality,
        most_vitality=sheet.vitality,
        skills={skill: getattr(sheet, skill) for skill in SKILLS},
        evasion=sheet.evasion,
        ceiling=sheet.ceiling,
        slots=sheet.slots,
        purse=parse_money(sheet.purse),
    )
    pack.stow(campaign.book, party, RATION, sheet.rations)
    pack.stow(campaign.book, party, TORCH, sheet.torches)
    for name in sheet.gear:
        pack.stow(campaign.book, party, campaign.book.item(name).name, 1)
    return party


def first_state(campaign: Campaign) -> State:
    settings = campaign.settings
    return State(
        party=muster(campaign),
        at=campaign.start,
        clock=(settings.hour - DAWN_HOUR) % DAY,
        weather=settings.weather or "clear",
        standing={name: faction.standing for name, faction in settings.factions.items()},
        quests={name: Quest() for name in campaign.challenges},
    )


def set_out(crawl: Crawl) -> None:
    """The starting sub-hex is not an entry, so nothing is rolled."""
    known = crawl.land.known
    for cell in crawl.campaign.revealed:
        known[cell] = REVEALED
    fog.look_around(crawl)
    crawl.emit(events.Begin())
    if crawl.campaign.settings.opening_hint:
        quests.hint(crawl)
    if crawl.campaign.every_days:
        recursion.dawn(crawl)
