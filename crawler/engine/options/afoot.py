"""What can be done outside any scene, and with the party's belongings."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Final, Literal

from crawler.base import hexes
from crawler.content.scenes import Cost
from crawler.content.terms import PACES
from crawler.engine.actions import (
    Advance,
    Call,
    Handle,
    Move,
    Portal,
    Record,
    Rest,
    SetLight,
    SetPace,
    Task,
)
from crawler.engine.journey import Journey
from crawler.engine.options.option import Option, Outcome
from crawler.engine.rules.party import belongings, company, growth, pack
from crawler.engine.rules.places import talk
from crawler.engine.rules.scenes import quests, threads
from crawler.engine.rules.trade import market
from crawler.engine.rules.travel import fog, ground, movement, rest, steps, tasks
from crawler.state.hours import DAY

_MOST_LANDINGS: Final = 20
_SIGHT: Final = Outcome("sight")


def moves(journey: Journey) -> Iterator[Option]:
    at, grid = journey.state.at, journey.atlas.grid
    for way in range(6):
        if movement.why_not_move(journey, way):
            continue
        if not fog.knows(journey, at + hexes.STEPS[way]):
            yield Option(Move(grid.directions[way]), subject="unknown")
            continue
        step = steps.plan(journey, at, way)
        marks, minutes = divmod(step.minutes + step.short, 60)
        pools = (procedure.pool(journey, step) for procedure in journey.procedures)
        dice = tuple(Outcome("pool", pool.size) for pool in pools if pool)
        yield Option(
            Move(grid.directions[way]),
            Cost(marks=marks),
            then=dice,
            subject=step.terrain.name,
            minutes=minutes,
        )
    if not movement.why_not_portal(journey):
        known = journey.land.known if journey.campaign.settings.fog else journey.atlas.terrain
        centres = set(map(grid.hex_of, known)) - {grid.hex_of(at)}
        landings = [
            to for centre in centres if (to := movement.landing(journey, centre)) is not None
        ]
        aim = at if journey.campaign.goal is None else journey.campaign.goal
        for to in nsmallest(_MOST_LANDINGS, landings, key=lambda c: (hexes.distance(c, aim), c)):
            where = ground.site_at(journey, to) or ground.terrain_at(journey, to).name
            yield Option(Portal(str(grid.locate(to))), subject=str(where))


def pauses(journey: Journey) -> Iterator[Option]:
    state, house = journey.state, journey.house
    if state.pursuit:
        yield Option(Task("stand"))
    if name := quests.ready_here(journey):
        is_ordeal = journey.campaign.challenges[name].ordeal
        yield Option(Task("face"), then=(Outcome("ordeal"),) if is_ordeal else (), subject=name)
    if not tasks.why_not_linger(journey):
        yield Option(Task("linger"), Cost(marks=1), rest.recovery_save(journey), (Outcome("cure"),))
    if not market.why_not_visit(journey):
        yield Option(Task("market"))
    if talk.has_news(journey) and not state.pursuit:
        yield Option(Task("listen"), Cost(marks=house.places.listen_marks))
    if (work := talk.next_work(journey)) and not state.pursuit:
        yield Option(Task("work"), then=(Outcome("pay", work.pay),) if work.pay else ())
    if not state.pursuit and (hand := company.candidate(journey)):
        fee, wage = Cost(cp=company.fee(journey, hand)), (Outcome("wage", hand.wage),)
        lack: Literal["coin"] | None = "coin" if fee.cp > journey.party.purse else None
        who = f"{hand.name}, {hand.background.lower()}"
        yield Option(Task("hire"), fee, then=wage, subject=who, lack=lack)
    if not growth.why_not_train(journey):
        lessons = Cost(marks=house.growth.training_marks, cp=house.growth.training)
        yield Option(Task("train"), lessons, then=(Outcome("advance"),))
    for member in journey.party.members:
        if member.wage:
            yield Option(Record("dismiss", member.name))
        elif growth.advances_due(journey):
            name = journey.party.name_of(member)
            yield from (Option(Advance(what, name)) for what in growth.open_to(journey, member))
    if talk.unread(journey):
        yield Option(Task("read"))
    if not tasks.why_not_explore(journey):
        cost = Cost(marks=tasks.marks_for(journey, house.explore.marks))
        yield Option(Task("explore"), cost, tasks.explore_check(journey), (_SIGHT,))
    if not tasks.why_not_forage(journey):
        yield Option(
            Task("forage"),
            Cost(marks=tasks.marks_for(journey, house.forage.marks)),
            tasks.forage_check(journey),
        )
    if not rest.why_not_rest(journey):
        alone = () if journey.party.size >= rest.GUARD_NEEDS else (Outcome("unguarded"),)
        yield Option(Rest("camp"), Cost(marks=DAY - state.clock % DAY), then=alone)
        marks = rest.marks_left(state, state.rest) if state.rest else house.rest.usual
        yield Option(Rest("rest"), Cost(marks=marks), then=alone if marks else ())
        if not alone and not rest.why_not_rest(journey, guard=False):
            healing = Outcome("heal", str(house.rest.unguarded_healing))
            risk = (Outcome("rolls"),) if "sigil" in journey.campaign.procedures else ()
            yield Option(Rest("rest", guard="unguarded"), then=(healing, *risk))


def manners(journey: Journey) -> Iterator[Option]:
    slower = Outcome("slower", journey.house.travel.scouting_marks)
    outcomes = {"normal": (), "scouted": (slower, _SIGHT), "noisy": (Outcome("noise"),)}
    for pace in PACES:
        if pace != journey.party.pace and not movement.why_not_pace(journey, pace):
            if pace in journey.rulebook.paces or any(pace in p.paces for p in journey.procedures):
                yield Option(
                    SetPace(pace), then=() if journey.rulebook.by_miles else outcomes.get(pace, ())
                )
    unlit = journey.party.unlit
    is_risky = not unlit and journey.rulebook.is_sigil
    yield Option(SetLight(on=unlit), then=(Outcome("at-risk"),) if is_risky else ())


def with_belongings(journey: Journey) -> Iterator[Option]:
    if belongings.would_fit(journey):
        yield Option(Handle("take"))
    for name in journey.state.ground:
        if pack.room_for(journey, name):
            yield Option(Handle("take", name))
    for name in journey.party.pack:
        if not belongings.why_not_use(journey, name):
            yield Option(Handle("use", name))
    droppable = (name for name in journey.party.pack if not belongings.why_not_drop(journey, name))
    yield from (Option(Handle("drop", name)) for name in droppable)
    favours = threads.favours(journey)
    for thread in journey.state.threads:
        if thread.number in favours:
            yield Option(Call(thread.number), subject=thread.title)
