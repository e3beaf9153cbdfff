"""Rests and camps, guarded or not."""

from crawler import events
from crawler.content.house import Terrain
from crawler.errors import Illegal
from crawler.rules import agenda, checks, clock, danger, ground, health, pursuit
from crawler.rules.crawl import Crawl, refuse
from crawler.rules.still_watch import TRUE_QUIET
from crawler.state import DAY, WATCH, Rest, State

GUARD_NEEDS = 2


def why_not_rest(crawl: Crawl, guard: bool | None = None) -> str:
    terrain = ground.terrain_at(crawl, crawl.state.at)
    if terrain.needs_guard and crawl.party.size < GUARD_NEEDS:
        return f"A rest in the {terrain.name} needs a guard, and you are alone. Move on."
    if guard and crawl.party.size < GUARD_NEEDS:
        return "A guard needs a party of two. Rest unguarded."
    if terrain.needs_guard and guard is False:
        return f"A rest in the {terrain.name} needs a guard. Rest guarded, or move on."
    return pursuit.why_not_stop(crawl)


def rest(crawl: Crawl, marks: int | None = None, guard: bool | None = None) -> None:
    """Rest for some Marks. With none given, take up an interrupted rest or begin a usual one.

    Unless `guard` says otherwise, a party of two or more posts one.
    """
    refuse(why_not_rest(crawl, guard))
    rules = crawl.house.rest
    if marks is not None and not 1 <= marks <= rules.longest:
        raise Illegal(f"A rest lasts from 1 to {rules.longest} Marks.")
    if marks is None and (broken := _resumable(crawl, guard)):
        _resume(crawl, broken)
    else:
        _begin(crawl, marks or rules.usual, guard, None)


def camp(crawl: Crawl, guard: bool | None = None) -> None:
    """Rest until 06:00. A camp that is longer than the longest rest is two rests."""
    refuse(why_not_rest(crawl, guard))
    now, broken = crawl.state.clock, _resumable(crawl, guard)
    if broken and broken.until is not None:
        _resume(crawl, broken)
    else:
        _begin(crawl, DAY - now % DAY, guard, now - now % DAY + DAY)


def _resumable(crawl: Crawl, guard: bool | None) -> Rest | None:
    broken = crawl.state.rest
    return broken if broken and guard in (None, broken.guarded) else None


def _begin(crawl: Crawl, marks: int, guard: bool | None, until: int | None) -> None:
    guarded = guard is not False and crawl.party.size >= GUARD_NEEDS
    crawl.emit(events.Rest("rest" if until is None else "camp", marks, guarded))
    _sleep(crawl, Rest(min(marks, crawl.house.rest.longest), guarded, until))


def marks_left(state: State, rest: Rest) -> int:
    """A camp ends at its dawn, however long an interruption has taken."""
    return rest.marks - rest.done if rest.until is None else max(0, rest.until - state.clock)


def _resume(crawl: Crawl, rest: Rest) -> None:
    if left := marks_left(crawl.state, rest):
        crawl.emit(events.Rest("resume", left, rest.guarded))
    rest.marks = min(rest.marks, rest.done + left)
    _sleep(crawl, rest)


def _sleep(crawl: Crawl, rest: Rest) -> None:
    """Rest on until the end, or until a scene opens."""
    state = crawl.state
    state.rest = rest
    terrain = ground.terrain_at(crawl, state.at)
    rolls = crawl.campaign.sigil and not terrain.haven
    halfway = (rest.marks + 1) // 2
    while rest.done < rest.marks and not state.scenes and state.rest is rest:
        # Stop at each roll, and at each change of Watch, since either may wake the party.
        marks = min(rest.marks - rest.done, WATCH - state.clock % WATCH)
        if rolls and not rest.rolled:
            marks = min(marks, max(1, halfway - rest.done) if rest.guarded else 1)
        clock.pass_time(crawl, marks)
        rest.done += marks
        if rolls and not rest.rolled and (rest.done >= halfway or not rest.guarded):
            rest.rolled = rest.guarded
            dice = danger.pool_at(crawl, terrain, state.clock, unguarded=not rest.guarded)
            danger.roll(crawl, dice)
        # What comes due as the rest ends must not be slept off, so it waits for the waking.
        if (crawl.agenda or crawl.land.waiting) and rest.done < rest.marks:
            agenda.settle(crawl)
            if state.pursuit:
                break
    _wake(crawl, rest, terrain)


def _wake(crawl: Crawl, rest: Rest, terrain: Terrain) -> None:
    state = crawl.state
    over = rest.done >= rest.marks
    # An interrupted rest that is already full counts now, in case it is never taken up again.
    full = rest.done >= crawl.house.rest.full and not rest.rested
    if over and (rest.until is None or rest.until <= state.clock):
        crawl.emit(events.Rest("full" if full or rest.rested else "done", rest.done, rest.guarded))
    if full:
        rest.rested = True
        _recover(crawl, rest, terrain)
    if (over or full) and TRUE_QUIET in state.here:
        state.here.remove(TRUE_QUIET)
        health.heal(crawl, 1)
    if over and terrain.haven:
        health.heal(crawl, crawl.party.most_vitality)
    if over and state.rest is rest:
        state.rest = None
        if rest.until is not None and rest.until > state.clock:
            state.rest = Rest(rest.until - state.clock, rest.guarded, rest.until)
            if not (state.scenes or state.pursuit or crawl.agenda or crawl.land.waiting):
                _sleep(crawl, state.rest)


def _recover(crawl: Crawl, rest: Rest, terrain: Terrain) -> None:
    """What a full rest gives. The Fatigue of hunger stays until the party eats."""
    party, rules = crawl.party, crawl.house.rest
    party.marched = 0
    if party.fatigue > party.hunger:
        health.tire(crawl, party.hunger - party.fatigue)
    if party.vitality < party.most_vitality and not terrain.haven:
        healing = rules.guarded_healing if rest.guarded else rules.unguarded_healing
        health.heal(crawl, crawl.dice.total(healing, "healing"))
    if party.conditions and (worst := health.worst_condition(party)):
        if terrain.haven or checks.roll(crawl, recovery_save(crawl)).success:
            grade = party.conditions[worst]
            health.set_condition(crawl, worst, grade - 1 if grade else None)


def recovery_save(crawl: Crawl) -> checks.Check:
    target = crawl.house.rest.recovery_target
    return checks.best(crawl, {"might": target, "anima": target}, save=True)
