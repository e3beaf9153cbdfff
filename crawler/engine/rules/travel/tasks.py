"""What the party can do where it stands: explore, forage, linger, and face a Challenge."""

from crawler.base import hexes
from crawler.base.errors import Illegal
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules.party import checks, health, pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import pursuit, quests
from crawler.engine.rules.travel import clock, fog, ground, lost, rest
from crawler.state import events
from crawler.state.known import LINGER, OLD_PASSAGE
from crawler.state.land import FORAGED, SEARCHED


def marks_for(journey: Journey, marks: int) -> int:
    """How long a task takes. With one action to a Watch, it takes the next whole one."""
    if journey.rulebook.travel.one_action:
        return journey.watch + -journey.state.clock % journey.watch
    return marks


def why_not_explore(journey: Journey) -> str | None:
    if ground.is_spent(journey, SEARCHED):
        return f"You have explored this {journey.atlas.grid.part} already. Move on."
    return pursuit.why_not_stop(journey)


def explore_check(journey: Journey) -> checks.Check:
    task = journey.house.explore
    edge = checks.MODERATE if OLD_PASSAGE in journey.state.here else 0
    edge += checks.MAJOR if quests.is_hinted_here(journey) else 0
    return checks.check(journey, task.skill, task.target, edge)


def explore(journey: Journey) -> None:
    """See the six sub-hexes around, and search this one."""
    refuse(why_not_explore(journey))
    state = journey.state
    check = explore_check(journey)
    if OLD_PASSAGE in state.here:
        state.here.remove(OLD_PASSAGE)
    clock.spend_afoot(journey, marks_for(journey, journey.house.explore.marks))
    lost.set_right(journey)
    ground.use_up(journey, SEARCHED)
    success = checks.roll(journey, check).success
    if journey.is_told:
        journey.emit(events.Task("explored"))
    fog.reveal(journey, hexes.neighbours(state.at))
    hinted_here = quests.is_hinted_here(journey)
    is_keyed = finding.search(journey, success)
    if quests.search(journey, success) or hinted_here or is_keyed:
        return
    site = ground.site_at(journey, state.at)
    is_wild_site = site is not None and not ground.terrain_at(journey, state.at).haven
    if not (success and pack.loot(journey, "Site Search" if is_wild_site else "Search")):
        journey.emit(events.Task("searched" if success else "missed"))


def why_not_forage(journey: Journey) -> str | None:
    if ground.is_spent(journey, FORAGED):
        return f"You have foraged this {journey.atlas.grid.part} already. Move on."
    return pursuit.why_not_stop(journey)


def forage_check(journey: Journey) -> checks.Check:
    return checks.check(journey, journey.house.forage.skill, journey.house.forage.target)


def forage(journey: Journey) -> None:
    refuse(why_not_forage(journey))
    check = forage_check(journey)
    journey.state.rest = None
    clock.pass_time(journey, marks_for(journey, journey.house.forage.marks))
    ground.use_up(journey, FORAGED)
    success = checks.roll(journey, check).success
    journey.emit(events.Task("foraged" if success else "barren"))
    if success:
        pack.loot(journey, "Forage")


def why_not_linger(journey: Journey) -> str | None:
    state = journey.state
    if LINGER not in state.here or not any(b.until == state.clock + 1 for b in state.boons):
        return "You can linger only in the hour of finding a Spring, Fountain or Obelisk."
    if not journey.party.conditions:
        return "You have no Condition to shake off."
    return pursuit.why_not_stop(journey)


def linger(journey: Journey) -> None:
    """Stay out the hour, and make one save to shake off the worst Condition."""
    refuse(why_not_linger(journey))
    journey.state.here.remove(LINGER)
    journey.emit(events.Task("lingered"))
    clock.pass_time(journey, 1)
    if checks.roll(journey, rest.recovery_save(journey)).success:
        health.cure(journey)


def face(journey: Journey) -> None:
    """Begin the Prepared Challenge whose place this is."""
    refuse(pursuit.why_not_stop(journey))
    name = quests.ready_here(journey)
    if name is None:
        raise Illegal("No Prepared Challenge or Ordeal has its place here.")
    quests.begin(journey, name)
