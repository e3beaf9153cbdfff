"""Clocks: how they run, and how they are felt."""

from functools import partial

from msgspec.structs import replace

from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import effects
from crawler.engine.rules.travel import ground
from crawler.state import events
from crawler.state.hours import day_of


def dawn(journey: Journey) -> None:
    days_gone = day_of(journey.state.clock) - 1
    for clock in journey.campaign.settings.clocks:
        if clock.every_days and days_gone % clock.every_days == 0:
            tick(journey, clock.name, 1)


def tick(journey: Journey, name: str, amount: int) -> None:
    """Move a clock, within its ends. Each phase comes the first time that it is reached."""
    progress, clock = journey.state.clocks.get(name), journey.campaign.clocks.get(name)
    if progress is None:
        return  # a scene may name a clock that this campaign does not have
    filled = max(0, min(progress.segments, progress.filled + amount))
    if filled == progress.filled:
        return
    phases = [p for p in clock.phases if progress.furthest < p.at <= filled] if clock else []
    progress.filled, progress.furthest = filled, max(filled, progress.furthest)
    if journey.is_told:
        told = " ".join(phase.text for phase in phases if phase.text)
        journey.emit(events.Clock("ticked", name, filled, progress.segments, told))
    for phase in phases:
        journey.agenda.append(partial(effects.apply, journey, phase.effects, name))


def come(journey: Journey) -> None:
    """Tell what the latest phase of each clock has made of the party's place, once."""
    at, seen = journey.state.at, set()
    for name, segment, text in journey.campaign.felt_at.get(at, ()):
        progress, felt = journey.state.clocks[name], ground.dealings(journey, at).felt
        if segment <= progress.filled and name not in seen:
            seen.add(name)
            if felt.get(name, 0) < segment:
                ground.remember(journey, at, felt=felt | {name: segment})
                journey.emit(events.Clock("felt", name, progress.filled, progress.segments, text))


def news_of(journey: Journey, name: str) -> str:
    """What the clocks have lately made of somebody. It is news only once."""
    news = []
    for clock in journey.campaign.settings.clocks:
        person, filled = journey.land.people[name], journey.state.clocks[clock.name].filled
        reached = [phase for phase in clock.phases if phase.at <= filled and name in phase.people]
        latest = max(reached, key=lambda phase: phase.at, default=None)
        if latest and person.felt.get(clock.name, 0) < latest.at:
            journey.land.people[name] = replace(person, felt=person.felt | {clock.name: latest.at})
            news.append(latest.people[name])
    return " ".join(news)


def encounter(journey: Journey) -> str | None:
    """Now and then, a row that some clock has set loose on the land."""
    rows: list[str] = []
    for clock in journey.campaign.settings.clocks:
        filled = journey.state.clocks[clock.name].filled
        for phase in clock.phases:
            if phase.at <= filled:
                rows += phase.encounters
    if rows and journey.world_dice.die(6, "clock") <= journey.house.places.clock_in_six:
        return journey.world_dice.pick(rows, "clock")
    return None
