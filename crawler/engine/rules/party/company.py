"""The party's members: mustering them, feeding them, and hiring and losing companions."""

from crawler.base import names
from crawler.base.dice import Dice
from crawler.base.errors import Illegal, Malformed
from crawler.content.characters import Character, Traveller
from crawler.content.goods import RATION
from crawler.content.rulebook import Rulebook
from crawler.content.terms import SKILLS
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import health, pack
from crawler.engine.rules.scenes import pursuit
from crawler.engine.rules.story import people
from crawler.engine.rules.travel import ground
from crawler.state import events
from crawler.state.party import Member, Party


def members_of(rulebook: Rulebook, sheet: Traveller) -> list[Member]:
    if sheet.members:
        return [_member(rulebook, sheet, each) for each in sheet.members]
    whole = Character(
        name=sheet.name, vitality=sheet.vitality, knacks=sheet.knacks, reason=sheet.reason
    )
    member = _member(rulebook, sheet, whole)
    member.size = sheet.size
    return [member]


def _member(rulebook: Rulebook, sheet: Traveller, character: Character) -> Member:
    """Raises Malformed for a background or a knack that there is not."""
    skills = {skill: getattr(sheet, skill) for skill in SKILLS}
    knacks = [names.match(knack, rulebook.knacks, "knack") for knack in character.knacks]
    # A background of the player's own making is only a word.
    background = names.find(character.background, rulebook.backgrounds)
    if background:
        known = rulebook.backgrounds[background]
        skills |= {skill: skills[skill] + bonus for skill, bonus in known.skills.items()}
        knacks = knacks or ([known.knack] if known.knack else [])
    skills |= {s: own for s in SKILLS if (own := getattr(character, s)) is not None}
    vitality = character.vitality or max(1, sheet.vitality // sheet.size)
    return Member(
        name=character.name,
        vitality=vitality,
        most_vitality=vitality,
        skills=skills,
        background=background or character.background,
        reason=character.reason,
        knacks=knacks,
        gear=[rulebook.item(name).name for name in character.gear],
    )


def named(party: Party, name: str) -> Member:
    """The member whose name is, or begins with or holds, some words. Raises Malformed if none."""
    by_name = {member.name: member for member in party.members}
    partly = [each for each in by_name if names.name_key(name) in names.name_key(each)]
    return by_name[partly[0] if len(partly) == 1 else names.match(name, by_name, "member")]


def whose(party: Party, words: str, verb: str = "") -> tuple[str, Member]:
    """Split off `for NAME`, which may be left out in a party of one member.

    If it is missing, the refusal shows the words as they should be, after any `verb`.
    """
    words, _, name = words.partition(" for ")
    if not name and party.members[1:]:
        example = f"{verb} {words or '…'} for {party.members[0].name}".lstrip()
        raise Malformed(f"Say whose it is: {example}")
    return words, named(party, name) if name else party.members[0]


def has(party: Party, need: str) -> bool:
    """Whether anybody has a knack or an item."""
    for member in party.members:
        if need in member.knacks or need in member.gear:
            return True
    return need in party.pack


def breakfast(journey: Journey) -> None:
    """At dawn each member eats, and each companion is paid. One who goes without leaves."""
    party = journey.party
    mouths = len(party.members)
    eaten = sum([pack.use_supply(journey, RATION) for _ in range(mouths)])
    journey.emit(events.Dawn(eaten == mouths, eaten if mouths > 1 else None))
    for member in [member for member in party.members if member.wage] if mouths > 1 else ():
        if eaten < len(party.members):
            _leave(journey, member, "unfed")
        elif party.purse < member.wage and not journey.sheltered:
            _leave(journey, member, "unpaid")
        else:
            pack.pay(journey, member.wage)
    party.hunger = 0 if eaten >= len(party.members) else party.hunger + 1
    if party.hunger:
        health.tire(journey, 1, "hunger")


def _leave(journey: Journey, member: Member, why: events.Parting) -> None:
    journey.party.members.remove(member)
    journey.emit(events.Member(why, member.name))
    memory = {"unfed": "you could not feed them", "unpaid": "you could not pay them"}.get(why)
    people.regard(journey, member.name, -2 if memory else 1, memory or "you travelled together")


def candidate(journey: Journey) -> Member | None:
    """Whoever can be hired here. Each settlement has one, who is the same whenever it is seen."""
    at, party, rulebook = journey.state.at, journey.party, journey.rulebook
    trades = [name for name, background in rulebook.backgrounds.items() if background.wage]
    if (
        not (trades and ground.terrain_at(journey, at).haven)
        or ground.dealings(journey, at).recruited
    ):
        return None
    dice = Dice(f"{journey.seed}/companion/{at}")
    name, trade = journey.tables.draw("Name", dice)[:60] or "Nobody", dice.pick(trades, "trade")
    if len(party.members) >= journey.house.company.most_members or name in journey.land.people:
        return None
    vitality = journey.house.company.hired_vitality
    member = _member(
        rulebook, Traveller(), Character(name=name, background=trade, vitality=vitality)
    )
    member.wage, member.reason = rulebook.backgrounds[trade].wage, journey.tables.draw("Want", dice)
    return member


def fee(journey: Journey, member: Member) -> int:
    return member.wage * journey.house.company.days_in_advance


def hire(journey: Journey) -> None:
    refuse(pursuit.why_not_stop(journey))
    if (member := candidate(journey)) is None:
        raise Illegal("There is nobody to be hired here. Try another settlement.")
    refuse(pack.why_not_pay(journey, fee(journey, member)))
    ground.remember(journey, journey.state.at, recruited=True)
    journey.party.members.append(member)
    people.know(journey, member.name, member.background.lower(), member.reason)
    member.reason = ""
    journey.emit(events.Member("hired", member.name, member.background))
    pack.pay(journey, fee(journey, member))


def dismiss(journey: Journey, name: str) -> None:
    member = named(journey.party, name)
    if not member.wage:
        raise Illegal(f"{member.name} is one of the party, and no hired companion.")
    _leave(journey, member, "dismissed")
