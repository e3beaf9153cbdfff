"""How a journey stands before its first step."""

from crawler.content.goods import RATION, TORCH, parse_money
from crawler.content.terms import SKILLS
from crawler.engine.journey import Journey
from crawler.engine.rules.party import pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import quests
from crawler.engine.rules.travel import fog, recursion, weather
from crawler.state import DAWN_HOUR, DAY, REVEALED, Party, Quest, State, events
from crawler.state.campaign import Campaign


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
    pack.stow(campaign.rulebook, party, RATION, sheet.rations)
    pack.stow(campaign.rulebook, party, TORCH, sheet.torches)
    for name in sheet.gear:
        pack.stow(campaign.rulebook, party, campaign.rulebook.item(name).name, 1)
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


def set_out(journey: Journey) -> None:
    """The starting sub-hex is not an entry, so nothing is rolled."""
    known = journey.land.known
    for cell in journey.campaign.revealed:
        known[cell] = REVEALED
    fog.look_around(journey)
    weather.begin(journey)
    journey.emit(events.Begin())
    finding.come(journey)
    if journey.campaign.settings.opening_hint:
        quests.hint(journey)
    if journey.campaign.every_days:
        recursion.dawn(journey)
