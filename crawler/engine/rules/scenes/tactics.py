"""Tactics: the further choices that knacks, gear, ground and knowledge give in a meeting."""

from zlib import crc32

from crawler.content.creatures import Creature
from crawler.content.tactics import Tactic
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks, company
from crawler.engine.rules.scenes import beings, effects, meetings, tales
from crawler.engine.rules.travel import circumstances, clock
from crawler.state import Meeting, events


def offered(journey: Journey, meeting: Meeting) -> list[Tactic]:
    """The party's own best, and one that is open to anybody, which changes with each exchange."""
    if meeting.calm:
        return []
    creature, tried = meetings.creature_of(journey, meeting), meeting.tried
    during = "fight" if meeting.hits_left else "meeting"
    fitting = journey.rulebook.tactics_for(creature.kind, during, circumstances.here(journey))
    offers = [t for t in fitting.own if _is_to_hand(journey, t, creature) and t.name not in tried]
    if anyones := [each for each in fitting.anyones if each.name not in tried]:
        drawn = crc32(f"{journey.state.at}/{journey.state.clock}/{meeting.name}".encode())
        if _can_afford(journey, tactic := anyones[(drawn + meeting.exchanges) % len(anyones)]):
            offers.insert(1, tactic)
    return offers[: journey.house.meetings.most_tactics]


def _is_to_hand(journey: Journey, tactic: Tactic, creature: Creature) -> bool:
    if tactic.needs and not company.has(journey.party, tactic.needs):
        return False
    if tactic.known and creature.name not in journey.land.known_kinds:
        return False
    if tactic.goodwill and journey.state.standing.get(beings.faction_of(journey, creature), 0) < 1:
        return False
    return bool(tactic.skill or creature.rarity != "rare") and _can_afford(journey, tactic)


def _can_afford(journey: Journey, tactic: Tactic) -> bool:
    """What it loses even when it works is a cost too."""
    for effect in tactic.then:
        if effect.do == "lose" and effect.item not in journey.party.pack:
            return False
    return tales.can_pay(journey, tactic.cost)


def check_for(journey: Journey, meeting: Meeting, tactic: Tactic) -> checks.Check | None:
    if tactic.skill is None:
        return None
    target, edge = meetings.target_of(journey, meeting), meeting.edge + tactic.edge
    return checks.check(journey, tactic.skill, target, edge, knack=tactic.needs)


def use(journey: Journey, meeting: Meeting, tactic: Tactic) -> None:
    name, creature = tactic.name, meetings.creature_of(journey, meeting)
    check = check_for(journey, meeting, tactic)
    meeting.tried.append(name)
    meeting.edge, meeting.exchanges = 0, meeting.exchanges + 1
    tales.pay(journey, tactic.cost)
    if tactic.goodwill:
        beings.regard(journey, beings.faction_of(journey, creature), -1)
    made = checks.roll(journey, check) if check else None
    has_failed = made is not None and not made.success
    is_near = made is not None and bool(tactic.nearly) and checks.is_near(journey, made)
    journey.emit(
        events.Tactic(
            "nearly" if is_near else "failed" if has_failed else "worked",
            name, meeting.name, meeting.number, checks.maker(journey, made) if made else "",
        )
    )  # fmt: skip
    if has_failed and not is_near:
        effects.apply(journey, tactic.otherwise, meeting.name)
        if tactic.blow and meeting in journey.state.scenes:
            meetings.go_badly(journey, meeting)
    else:
        if tactic.hits:
            meetings.hit(journey, meeting, tactic.hits)
        elif tactic.talks:
            meetings.talk(journey, meeting)
        else:
            meetings.close(journey, meeting)
        effects.apply(journey, [*(tactic.nearly if is_near else ()), *tactic.then], meeting.name)
    clock.pass_time(journey, tactic.cost.marks)
