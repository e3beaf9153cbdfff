"""The weather, which comes in spells."""

from typing import Final, cast

from crawler import events
from crawler.content.terms import WEATHERS, Weather
from crawler.rules.crawl import Crawl
from crawler.state import WATCH

TABLES: Final = {weather: f"Weather after {weather}" for weather in WEATHERS}
"""The table that gives the next Watch's weather, for each kind."""


def roll(crawl: Crawl) -> None:
    """Roll the weather of a new Watch, unless something holds it."""
    state = crawl.state
    if state.clock >= state.weather_holds_until and not crawl.campaign.settings.weather:
        new = crawl.tables.draw(TABLES[state.weather], crawl.dice)
        if new != state.weather:
            change(crawl, cast(Weather, new))


def reroll(crawl: Crawl) -> None:
    """Make the usual roll out of turn. What it gives holds, even if that is the same weather."""
    held = crawl.campaign.settings.weather
    shift(crawl, held or crawl.tables.draw(TABLES[crawl.state.weather], crawl.dice))


def change(crawl: Crawl, weather: Weather) -> None:
    state = crawl.state
    was, state.weather = state.weather, weather
    if weather != was:
        crawl.emit(events.Weather(weather, was))


def shift(crawl: Crawl, to: str = "") -> None:
    """Some weather, or by default any other, comes at once. It holds through the next Watch."""
    state = crawl.state
    if crawl.campaign.settings.weather:
        if to != state.weather:
            crawl.emit(events.Gone("held"))
        return
    if not to:
        table = crawl.tables[TABLES[state.weather]]
        low, high = table.dice.span()
        rolls = (table.plain.get(total) for total in range(low, min(high, low + 300) + 1))
        others = [weather for weather in rolls if weather and weather != state.weather]
        to = crawl.dice.pick(others, table.name) if others else state.weather
    change(crawl, cast(Weather, to))
    state.weather_holds_until = state.clock - state.clock % WATCH + 2 * WATCH
