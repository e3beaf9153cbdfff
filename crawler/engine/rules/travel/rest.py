"""Rests and camps, guarded or not."""

from typing import Final

from crawler.base.errors import Illegal
from crawler.content.house import Terrain
from crawler.engine.journey import Journey, refuse
from crawler.engine.rules import agenda
from crawler.engine.rules.party import checks, health
from crawler.engine.rules.scenes import pursuit
from crawler.engine.rules.travel import clock, ground
from crawler.state import events
from crawler.state.hours import DAY
from crawler.state.known import Rest, State

GUARD_NEEDS: Final = 2


def why_not_rest(journey: Journey, guard: bool | None = None) -> str | None:
    terrain = ground.terrain_at(journey, journey.state.at)
    if terrain.needs_guard and journey.party.size < GUARD_NEEDS:
        return f"A rest in the {terrain.name} needs a guard, and you are alone. Move on."
    if guard and journey.party.size < GUARD_NEEDS:
        return "A guard needs a party of two. Rest unguarded."
    if terrain.needs_guard and guard is False:
        return f"A rest in the {terrain.name} needs a guard. Rest guarded, or move on."
    return pursuit.why_not_stop(journey)


def rest(journey: Journey, marks: int | None = None, guard: bool | None = None) -> None:
    """Rest for some Marks. With none given, take up an interrupted rest or begin a usual one.

    Unless `guard` says otherwise, a party of two or more posts one.
    """
    refuse(why_not_rest(journey, guard))
    rules = journey.house.rest
    if marks is not None and not 1 <= marks <= rules.longest:
        raise Illegal(f"A rest lasts from 1 to {rules.longest} {journey.rulebook.hour}s.")
    if marks is None and (broken := _resumable(journey, guard)):
        _resume(journey, broken)
    else:
        _begin(journey, marks or rules.usual, guard, None)


def camp(journey: Journey, guard: bool | None = None) -> None:
    """Rest until 06:00. A camp that is longer than the longest rest is two rests."""
    refuse(why_not_rest(journey, guard))
    now, broken = journey.state.clock, _resumable(journey, guard)
    if broken and broken.until is not None:
        _resume(journey, broken)
    else:
        _begin(journey, DAY - now % DAY, guard, now - now % DAY + DAY)


def _resumable(journey: Journey, guard: bool | None) -> Rest | None:
    broken = journey.state.rest
    return broken if broken and guard in (None, broken.guarded) else None


def _begin(journey: Journey, marks: int, guard: bool | None, until: int | None) -> None:
    guarded = guard is not False and journey.party.size >= GUARD_NEEDS
    _tell(journey, "rest" if until is None else "camp", marks, guarded)
    rest = journey.state.rest = Rest(min(marks, journey.house.rest.longest), guarded, until)
    if until is not None:
        journey.state.minutes = 0
    for procedure in journey.procedures if until or marks >= journey.house.rest.full else ():
        procedure.on_camp(journey)
    _sleep(journey, rest)


def _tell(journey: Journey, what: events.RestTurn, marks: int, guarded: bool) -> None:
    if journey.is_told:
        journey.emit(events.Rest(what, marks, guarded))


def marks_left(state: State, rest: Rest) -> int:
    """A camp ends at its dawn, however long an interruption has taken."""
    return rest.marks - rest.done if rest.until is None else max(0, rest.until - state.clock)


def _resume(journey: Journey, rest: Rest) -> None:
    if left := marks_left(journey.state, rest):
        _tell(journey, "resume", left, rest.guarded)
    rest.marks = min(rest.marks, rest.done + left)
    _sleep(journey, rest)


def _sleep(journey: Journey, rest: Rest) -> None:
    """Rest on until the end, or until a scene opens."""
    state = journey.state
    state.rest = rest
    terrain = ground.terrain_at(journey, state.at)
    while rest.done < rest.marks and not state.scenes and state.rest is rest:
        # Stop at each roll, and whenever the clock does, since either may wake the party.
        dues = [procedure.marks_to_roll(journey, rest) for procedure in journey.procedures]
        marks = min(rest.marks - rest.done, journey.tick - state.clock % journey.tick)
        for due in dues:
            marks = min(marks, due or marks)
        clock.pass_time(journey, marks)
        rest.done += marks
        for number, due in enumerate(dues):
            if due == marks:
                journey.procedures[number].on_rest(journey, rest)
        # What comes due as the rest ends must not be slept off, so it waits for the waking.
        if (journey.agenda or journey.land.waiting) and rest.done < rest.marks:
            agenda.settle(journey)
            rest.marks = min(rest.marks, rest.done + marks_left(state, rest))
            if state.pursuit:
                break
    _wake(journey, rest, terrain)


def _wake(journey: Journey, rest: Rest, terrain: Terrain) -> None:
    state = journey.state
    over = rest.done >= rest.marks
    # An interrupted rest that is already full counts now, in case it is never taken up again.
    full = rest.done >= journey.house.rest.full and not rest.rested
    if over and (rest.until is None or rest.until <= state.clock):
        _tell(journey, "full" if full or rest.rested else "done", rest.done, rest.guarded)
    if full:
        rest.rested = True
        _recover(journey, rest, terrain)
    for procedure in journey.procedures if over or full else ():
        procedure.on_waking(journey)
    if over and terrain.haven:
        health.heal_all(journey, journey.party.most_vitality)
    if over and state.rest is rest:
        state.rest = None
        if rest.until is not None and rest.until > state.clock:
            state.rest = Rest(rest.until - state.clock, rest.guarded, rest.until)
            if not (
                state.scenes or state.pursuit or journey.agenda or agenda.next_in_line(journey)
            ):
                _sleep(journey, state.rest)


def _recover(journey: Journey, rest: Rest, terrain: Terrain) -> None:
    """What a full rest gives. The Fatigue of hunger stays until the party eats."""
    party, rules = journey.party, journey.house.rest
    if not journey.rulebook.by_miles:
        party.marched = party.marched_minutes = 0
    if party.fatigue > party.hunger:
        health.tire(journey, party.hunger - party.fatigue)
    if party.vitality < party.most_vitality and not terrain.haven:
        healing = rules.guarded_healing if rest.guarded else rules.unguarded_healing
        health.heal_all(journey, journey.dice.total(healing, "healing"))
    if party.conditions and (worst := health.worst_condition(party)):
        if terrain.haven or checks.roll(journey, recovery_save(journey)).success:
            grade = worst[0].conditions[worst[1]]
            health.set_condition(journey, *worst, grade - 1 if grade else None)


def recovery_save(journey: Journey) -> checks.Check:
    target = journey.house.rest.recovery_target
    return checks.best(journey, {"might": target, "anima": target}, save=True)
