"""What the party can do where it stands: explore, forage, linger, and face a Challenge."""

from crawler import events, hexes
from crawler.errors import Illegal
from crawler.rules import checks, clock, fog, ground, health, pack, pursuit, quests, rest
from crawler.rules.crawl import Crawl, refuse
from crawler.rules.special_events import LINGER
from crawler.rules.still_watch import OLD_PASSAGE
from crawler.state import FORAGED, SEARCHED


def why_not_explore(crawl: Crawl) -> str:
    if ground.is_spent(crawl, SEARCHED):
        return "You have explored this sub-hex already. Move on."
    return pursuit.why_not_stop(crawl)


def explore_check(crawl: Crawl) -> checks.Check:
    task = crawl.house.explore
    edge = checks.MODERATE if OLD_PASSAGE in crawl.state.here else 0
    edge += checks.MAJOR if quests.is_hinted_here(crawl) else 0
    return checks.check(crawl, task.skill, task.target, edge)


def explore(crawl: Crawl) -> None:
    """See the six sub-hexes around, and search this one."""
    refuse(why_not_explore(crawl))
    state = crawl.state
    check = explore_check(crawl)
    if OLD_PASSAGE in state.here:
        state.here.remove(OLD_PASSAGE)
    clock.spend_afoot(crawl, crawl.house.explore.marks)
    ground.use_up(crawl, SEARCHED)
    success = checks.roll(crawl, check).success
    crawl.emit(events.Task("explored"))
    fog.reveal(crawl, hexes.neighbours(state.at))
    hinted_here = quests.is_hinted_here(crawl)
    if quests.search(crawl, success) or hinted_here:
        return
    site = ground.site_at(crawl, state.at)
    is_wild_site = site is not None and not ground.terrain_at(crawl, state.at).haven
    if not (success and pack.loot(crawl, "Site Search" if is_wild_site else "Search")):
        crawl.emit(events.Task("searched" if success else "missed"))


def why_not_forage(crawl: Crawl) -> str:
    if ground.is_spent(crawl, FORAGED):
        return "You have foraged this sub-hex already. Move on."
    return pursuit.why_not_stop(crawl)


def forage_check(crawl: Crawl) -> checks.Check:
    return checks.check(crawl, crawl.house.forage.skill, crawl.house.forage.target)


def forage(crawl: Crawl) -> None:
    refuse(why_not_forage(crawl))
    check = forage_check(crawl)
    crawl.state.rest = None
    clock.pass_time(crawl, crawl.house.forage.marks)
    ground.use_up(crawl, FORAGED)
    success = checks.roll(crawl, check).success
    crawl.emit(events.Task("foraged" if success else "barren"))
    if success:
        pack.loot(crawl, "Forage")


def why_not_linger(crawl: Crawl) -> str:
    state = crawl.state
    if LINGER not in state.here or not any(b.until == state.clock + 1 for b in state.boons):
        return "You can linger only in the hour of finding a Spring, Fountain or Obelisk."
    if not crawl.party.conditions:
        return "You have no Condition to shake off."
    return pursuit.why_not_stop(crawl)


def linger(crawl: Crawl) -> None:
    """Stay out the hour, and make one save to shake off the worst Condition."""
    refuse(why_not_linger(crawl))
    crawl.state.here.remove(LINGER)
    crawl.emit(events.Task("lingered"))
    clock.pass_time(crawl, 1)
    if checks.roll(crawl, rest.recovery_save(crawl)).success:
        health.cure(crawl)


def face(crawl: Crawl) -> None:
    """Begin the Prepared Challenge whose place this is."""
    refuse(pursuit.why_not_stop(crawl))
    name = quests.ready_here(crawl)
    if name is None:
        raise Illegal("No Prepared Challenge or Ordeal has its place here.")
    quests.begin(crawl, name)
