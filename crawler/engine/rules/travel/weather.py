"""The weather, which comes in spells."""

from typing import Final, cast

from crawler.content.terms import WEATHERS, Weather
from crawler.engine.journey import Journey
from crawler.state import WATCH, events

TABLES: Final = {weather: f"Weather after {weather}" for weather in WEATHERS}
"""The table that gives the next Watch's weather, for each kind."""


def roll(journey: Journey) -> None:
    """Roll the weather of a new Watch, unless something holds it."""
    state = journey.state
    if state.clock >= state.weather_holds_until and not journey.campaign.settings.weather:
        new = journey.tables.draw(TABLES[state.weather], journey.dice)
        if new != state.weather:
            change(journey, cast(Weather, new))


def reroll(journey: Journey) -> None:
    """Make the usual roll out of turn. What it gives holds, even if that is the same weather."""
    held = journey.campaign.settings.weather
    shift(journey, held or journey.tables.draw(TABLES[journey.state.weather], journey.dice))


def change(journey: Journey, weather: Weather) -> None:
    state = journey.state
    was, state.weather = state.weather, weather
    if weather != was:
        journey.emit(events.Weather(weather, was))


def shift(journey: Journey, to: str = "") -> None:
    """Some weather, or by default any other, comes at once. It holds through the next Watch."""
    state = journey.state
    if journey.campaign.settings.weather:
        if to != state.weather:
            journey.emit(events.Gone("held"))
        return
    if not to:
        table = journey.tables[TABLES[state.weather]]
        low, high = table.dice.span()
        rolls = (table.plain.get(total) for total in range(low, min(high, low + 300) + 1))
        others = [weather for weather in rolls if weather and weather != state.weather]
        to = journey.dice.pick(others, table.name) if others else state.weather
    change(journey, cast(Weather, to))
    state.weather_holds_until = state.clock - state.clock % WATCH + 2 * WATCH
