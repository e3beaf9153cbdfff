"""What can be done outside any scene, and with the party's belongings."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Final

from crawler.base import hexes
from crawler.base.hexes import DIRECTIONS, STEPS
from crawler.content import wording
from crawler.content.terms import PACES
from crawler.content.wording import count
from crawler.engine.journey import Journey
from crawler.engine.options.option import Option
from crawler.engine.rules.party import belongings, pack
from crawler.engine.rules.scenes import quests, threads
from crawler.engine.rules.trade import market
from crawler.engine.rules.travel import movement, rest, tasks
from crawler.engine.view import View
from crawler.state import DAY

_MOST_LANDINGS: Final = 20


def moves(journey: Journey) -> Iterator[Option]:
    view, at = View(journey), journey.state.at
    for way, direction in enumerate(DIRECTIONS):
        if not movement.why_not_move(journey, way):
            terrain = view.terrain(at + STEPS[way])
            terms = [count(view.step(at, way).marks, "Mark")]
            terms += [f"{size}d6"] if (size := view.pool(way).size) else []
            label = f"{direction}, {terrain.name if terrain else 'unknown'}"
            yield Option(f"move {direction}", label, ", ".join(terms) if terrain else "")
    if not movement.why_not_portal(journey):
        grid = journey.atlas.grid
        centres = {grid.hex_of(cell) for cell in view.cells()} - {grid.hex_of(at)}
        landings = [
            to for centre in centres if (to := movement.landing(journey, centre)) is not None
        ]
        aim = at if view.goal is None else view.goal
        for to in nsmallest(_MOST_LANDINGS, landings, key=lambda c: (hexes.distance(c, aim), c)):
            where = view.site(to) or view.likely_terrain(to).name
            yield Option(f"portal {grid.locate(to)}", f"Portal to {grid.address(to)}", str(where))


def pauses(journey: Journey) -> Iterator[Option]:
    state, house = journey.state, journey.house
    if state.pursuit:
        yield Option("stand", "Stand and fight")
    if name := quests.ready_here(journey):
        is_ordeal = journey.campaign.challenges[name].ordeal
        yield Option("face", f"Face {name}", "an Ordeal: there is no withdrawing" * is_ordeal)
    if not tasks.why_not_linger(journey):
        yield Option(
            "linger", "Linger here", "1 Mark; lifts a Condition", rest.recovery_save(journey)
        )
    if not market.why_not_visit(journey):
        yield Option("market", "Go to market")
    if not tasks.why_not_explore(journey):
        terms = f"{count(house.explore.marks, 'Mark')}; shows all around"
        yield Option("explore", "Explore", terms, tasks.explore_check(journey))
    if not tasks.why_not_forage(journey):
        terms = count(house.forage.marks, "Mark")
        yield Option("forage", "Forage", terms, tasks.forage_check(journey))
    if not rest.why_not_rest(journey):
        alone = "" if journey.party.size >= rest.GUARD_NEEDS else "; unguarded"
        yield Option("camp", "Camp until dawn", count(DAY - state.clock % DAY, "Mark") + alone)
        marks = rest.marks_left(state, state.rest) if state.rest else house.rest.usual
        label = "Rest" if not state.rest else "Rest on" if marks else "Break camp"
        yield Option("rest", label, count(marks, "Mark") + alone if marks else "")
        if not alone and not rest.why_not_rest(journey, guard=False):
            terms = f"heals {house.rest.unguarded_healing}; a roll every Mark"
            yield Option("rest unguarded", "Rest with no guard", terms)


def manners(journey: Journey) -> Iterator[Option]:
    about = {
        "scouted": f"+{count(journey.house.travel.scouting_marks, 'Mark')} a move; shows all around",
        "noisy": "draws the Wilds",
        "normal": "",
    }
    for pace in PACES:
        if pace != journey.party.pace and any(pace in each.paces for each in journey.procedures):
            yield Option(f"pace {pace}", f"Go at a {pace} pace", about[pace])
    if journey.party.unlit:
        yield Option("light on", "Light torches in the dark")
    else:
        yield Option("light off", "Go unlit in the dark", "At Risk")


def with_belongings(journey: Journey) -> Iterator[Option]:
    rulebook, state = journey.rulebook, journey.state
    if fitting := belongings.would_fit(journey):
        what = wording.all_goods(rulebook, fitting)
        yield Option("take", "Take what fits" if fitting != state.ground else "Take it", what)
    for name in state.ground:
        if pack.room_for(journey, name):
            yield Option(
                f"take {name}", f"Take {name}", wording.item(rulebook, rulebook.item(name))
            )
    for name in journey.party.pack:
        if not belongings.why_not_use(journey, name):
            yield Option(f"use {name}", f"Use {name}", wording.item(rulebook, rulebook.item(name)))
    for name, number in journey.party.pack.items():
        yield Option(f"drop {name}", f"Drop {name}", f"1 of {number}")
    favours = threads.favours(journey)
    for thread in state.threads:
        if thread.number in favours:
            yield Option(f"call {thread.number}", "Call in a favour", thread.title)
