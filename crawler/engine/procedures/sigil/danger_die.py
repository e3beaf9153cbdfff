"""Sigil's Danger Die, which is rolled on each entry and during each rest."""

from functools import lru_cache
from typing import Final

from crawler.base.names import name_key
from crawler.content.house import Terrain
from crawler.content.terms import PERIL, RARITIES, DangerResult
from crawler.engine.journey import Journey, Odds, Pool, Procedure, Situation, Step
from crawler.engine.procedures.sigil import pool, special_events, still_watch
from crawler.engine.rules.party import health
from crawler.engine.rules.scenes import rows
from crawler.engine.rules.travel import ground
from crawler.state import events
from crawler.state.hours import is_night
from crawler.state.known import Rest

_TABLES: Final[dict[str, str]] = {rarity: rarity.capitalize() for rarity in RARITIES}


class Sigil(Procedure):
    title = "Sigil"

    def __init__(self) -> None:
        self._skies: tuple[tuple[pool.SkyDice, float], ...] = ()

    def on_entry(self, journey: Journey, step: Step) -> None:
        _roll(journey, self.pool(journey, step), step.terrain.haven)

    def on_encounter(self, journey: Journey) -> None:
        journey.state.sigil.still_count = 0

    def marks_to_roll(self, journey: Journey, rest: Rest) -> int | None:
        if rest.rolled or ground.terrain_at(journey, journey.state.at).haven:
            return None
        return max(1, (rest.marks + 1) // 2 - rest.done) if rest.guarded else 1

    def on_rest(self, journey: Journey, rest: Rest) -> None:
        rest.rolled, here = rest.guarded, ground.terrain_at(journey, journey.state.at)
        _roll(journey, _pool(journey, here, journey.state.clock, False, False, not rest.guarded))

    def on_waking(self, journey: Journey) -> None:
        if still_watch.TRUE_QUIET in journey.state.here:
            journey.state.here.remove(still_watch.TRUE_QUIET)
            health.heal(journey, 1)

    def pool(self, journey: Journey, step: Step) -> Pool:
        at_risk = step.unlit or step.fatigue > journey.party.ceiling
        return _pool(journey, step.terrain, step.arrival, at_risk, bool(journey.state.pursuit))

    def peril(self, journey: Journey, step: Step) -> float:
        """That of the step's own roll, in any weather, and of its share of a night's camp."""
        if not self._skies:
            weathers = journey.campaign.weathers()
            self._skies = tuple((_sky(journey, weather), share) for weather, share in weathers)
        by_day, by_night = _perils(step.terrain.danger, self._skies, health.evasion(journey.state))
        return by_day + by_night * (step.minutes / 60) / journey.rulebook.days_march

    def odds(self, journey: Journey, situation: Situation) -> Odds:
        dice = _pool_in(journey, situation)
        chances = pool.odds(dice.size, situation.too_still)
        return Odds({result: chances[result] for result in chances}, 6**dice.size, dice)

    def consult(self, journey: Journey, situation: Situation) -> str:
        dice, own = _pool_in(journey, situation), journey.state.sigil
        own.still_count, own.carried = situation.modifier, _carried(situation)
        result = _throw(journey, dice)
        return still_watch.draw(journey).text if result == "still" else _draw(journey, result, dice)

    def spare(self, journey: Journey, terrain: Terrain) -> None:
        _roll(journey, pool.gather(terrain.name, terrain.danger))


def _pool(
    journey: Journey,
    terrain: Terrain,
    clock: int,
    at_risk: bool,
    pursued: bool,
    unguarded: bool = False,
) -> Pool:
    """The party's pool at a time and place. `at_risk` adds a cause to those on its sheet."""
    state = journey.state
    return pool.gather(
        terrain.name,
        terrain.danger,
        _sky(journey, state.weather),
        is_night(clock),
        at_risk or health.at_risk(state.party),
        pursued,
        unguarded,
        health.evasion(state, clock),
        state.sigil.carried,
        health.boons_on(state, "danger", clock) if state.boons else 0,
    )


def _sky(journey: Journey, weather: str) -> pool.SkyDice:
    own = journey.rulebook.skies.get(name_key(weather)) if journey.rulebook.skies else None
    return weather, pool.WEATHER.get(weather, 0) if not own or own.danger is None else own.danger


def _carried(now: Situation) -> str:
    return still_watch.TOO_STILL if now.too_still else still_watch.WATCHED if now.watched else ""


def _pool_in(journey: Journey, now: Situation) -> Pool:
    flags = now.night, now.at_risk, now.pursued, now.unguarded
    return pool.gather(
        now.terrain.name,
        now.terrain.danger,
        _sky(journey, now.weather),
        *flags,
        now.evasion,
        _carried(now),
    )


@lru_cache(maxsize=256)
def _perils(
    danger: int, weathers: tuple[tuple[pool.SkyDice, float], ...], evasion: int
) -> list[float]:
    return [
        sum(
            share * chance * PERIL.get(result, 0)
            for weather, share in weathers
            for size in [pool.gather("", danger, weather, night, evasion=evasion).size]
            for result, chance in pool.odds(size).items()
        )
        for night in (False, True)
    ]


def _roll(journey: Journey, dice: Pool, in_haven: bool = False) -> None:
    """Roll the pool, and play what it brings, unless that has to stay outside a settlement."""
    result, own = _throw(journey, dice), journey.state.sigil
    if result == "still" and in_haven:
        own.still_count += 1
    elif result == "still":
        still_watch.play(journey, still_watch.draw(journey))
    else:
        own.still_count = 0
        if in_haven:
            journey.emit(events.Gone("outside"))
        elif result == "special":
            tier = special_events.TIER_BY_POOL[dice.size]
            special_events.play(journey, _draw(journey, result, dice), tier)
        else:
            rows.bring(journey, _draw(journey, result, dice), "danger", result)


def _throw(journey: Journey, dice: Pool) -> DangerResult:
    """Roll the pool and read it. That spends whatever the last Still Watch left."""
    own, faces = journey.state.sigil, journey.dice.faces(dice.size, 6, "Danger")
    result = read = pool.read(faces)
    if own.carried:
        result, own.carried = pool.promote(read, own.carried == still_watch.TOO_STILL), ""
    journey.emit(events.Danger(dice.size, faces, dice.modifiers, result, read))
    return result


def _draw(journey: Journey, result: DangerResult, dice: Pool) -> str:
    """Roll on the table for a Special Event or an encounter."""
    if result == "special":
        return rows.draw(journey, special_events.TABLES[special_events.TIER_BY_POOL[dice.size]])
    table = _TABLES[result]
    return rows.draw(journey, table) if result == "rare" else rows.draw_encounter(journey, table)
