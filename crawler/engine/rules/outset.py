"""How a journey stands before its first step."""

from copy import deepcopy

from crawler.content.goods import RATION, TORCH, parse_money
from crawler.engine.journey import Journey
from crawler.engine.rules.party import company, pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import quests
from crawler.engine.rules.travel import fog, recursion, rest, weather
from crawler.state import events
from crawler.state.campaign import Campaign
from crawler.state.hours import DAWN_HOUR, DAY
from crawler.state.known import Progress, Quest, State
from crawler.state.land import REVEALED
from crawler.state.party import Party


def muster(campaign: Campaign) -> Party:
    sheet = campaign.party
    if campaign.extras.veterans:
        return _refitted(campaign, deepcopy(campaign.extras.veterans.party))
    party = Party(
        name=sheet.name,
        members=company.members_of(campaign.rulebook, sheet),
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


def _refitted(campaign: Campaign, old: Party) -> Party:
    """Between journeys a party heals, and makes its supplies up to what the campaign gives."""
    rulebook, sheet = campaign.rulebook, campaign.party
    party = Party(
        name=old.name, members=old.members, experience=old.experience, evasion=old.evasion,
        ceiling=old.ceiling, slots=old.slots, purse=old.purse,
    )  # fmt: skip
    for member in party.members:
        member.vitality, member.conditions = member.most_vitality, {}
    wanted = {RATION: sheet.rations * len(party.members), TORCH: sheet.torches}
    dearest = sorted(old.pack, key=lambda name: -rulebook.item(name).price)
    gear = [name for name in dearest if rulebook.item(name).kind == "gear"]
    for name in dict.fromkeys([*gear, *wanted, *dearest]):
        number = max(old.pack.get(name, 0), wanted.get(name, 0))
        pack.stow(rulebook, party, name, min(number, party.room() // rulebook.bulk(name)))
    return party


def first_state(campaign: Campaign) -> State:
    settings = campaign.settings
    state = State(
        party=muster(campaign),
        at=campaign.start,
        clock=(settings.hour - DAWN_HOUR) % DAY,
        weather=settings.weather or "clear",
        standing={name: faction.standing for name, faction in settings.factions.items()},
        quests={name: Quest() for name in campaign.challenges},
        clocks={clock.name: Progress(0, clock.segments) for clock in settings.clocks},
    )
    if campaign.extras.veterans:
        veterans = deepcopy(campaign.extras.veterans)
        state.threads, state.met, state.memories = veterans.threads, veterans.met, veterans.memories
        state.threads_opened = len(veterans.threads)
        state.standing |= veterans.standing
        state.clocks = veterans.clocks | state.clocks
    return state


def set_out(journey: Journey) -> None:
    """The starting sub-hex is not an entry, so nothing is rolled."""
    known = journey.land.known
    for cell in journey.campaign.revealed:
        known[cell] = REVEALED
    fog.look_around(journey)
    weather.begin(journey)
    if veterans := journey.campaign.extras.veterans:
        for name, person in veterans.people.items():
            journey.land.people[name] = person
    journey.emit(events.Begin())
    if journey.party.size < rest.GUARD_NEEDS:
        journey.emit(events.Member("alone", journey.party.members[0].name))
    finding.come(journey)
    if journey.campaign.settings.opening_hint:
        quests.hint(journey)
    if journey.campaign.every_days:
        recursion.dawn(journey)
