"""The weather: ours comes in spells, and a campaign's own is rolled anew each day."""

from functools import partial
from typing import Final

from crawler.base.names import name_key
from crawler.content.rows import split_note
from crawler.content.terms import WEATHERS
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import effects
from crawler.engine.rules.travel import circumstances, ground
from crawler.state import events
from crawler.state.campaign import WEATHER, weather_in
from crawler.state.hours import DAY

TABLES: Final = {weather: f"Weather after {weather}" for weather in WEATHERS}
"""The table that gives the next weather, for each of our kinds."""
_TRIES: Final = 20


def roll(journey: Journey) -> None:
    """Roll new weather, if it is time to and nothing holds the old. At dawn it has its effects."""
    state, campaign = journey.state, journey.campaign
    if state.clock % campaign.spell:
        return
    if state.clock >= state.weather_holds_until and not campaign.settings.weather:
        weather, note = _draw(journey)
        change(journey, weather, note)
    if journey.rulebook.skies and state.clock % DAY == 0:
        sky = journey.rulebook.skies.get(name_key(state.weather))
        if sky and not ground.terrain_at(journey, state.at).haven:
            journey.agenda.append(partial(effects.apply, journey, sky.effects, state.weather))


def begin(journey: Journey) -> None:
    """A journey begins clear, unless its campaign has weather of its own."""
    if journey.campaign.has_own_weather and not journey.campaign.settings.weather:
        journey.state.weather = _draw(journey)[0]


def _draw(journey: Journey) -> tuple[str, str]:
    """Some weather, and its row's note."""
    if not journey.campaign.has_own_weather:
        return journey.tables.draw(TABLES[journey.state.weather], journey.dice), ""
    row = journey.tables.draw(WEATHER, journey.dice, 0, circumstances.for_tables(journey))
    return weather_in(row), split_note(row)[1]


def reroll(journey: Journey) -> None:
    """Make the usual roll out of turn. What it gives holds, even if that is the same weather."""
    shift(journey, journey.campaign.settings.weather or _draw(journey)[0])


def change(journey: Journey, weather: str, note: str = "") -> None:
    state = journey.state
    was, state.weather = state.weather, weather
    if journey.is_told and weather != was:
        journey.emit(events.Weather(weather, was, note))


def shift(journey: Journey, to: str = "") -> None:
    """Some weather, or by default any other, comes at once. It holds through the next Watch."""
    state = journey.state
    if journey.campaign.settings.weather:
        if to != state.weather:
            journey.emit(events.Gone("held"))
        return
    change(journey, to or _other(journey))
    state.weather_holds_until = state.clock - state.clock % journey.watch + 2 * journey.watch


def _other(journey: Journey) -> str:
    now = journey.state.weather
    if journey.campaign.has_own_weather:
        return next((new for _ in range(_TRIES) if (new := _draw(journey)[0]) != now), now)
    table = journey.tables[TABLES[now]]
    low, high = table.dice.span()
    rows = (row for total in range(low, min(high, low + 300) + 1) for row in table.rows_at(total))
    others = [row.text for row in rows if row.text in TABLES and row.text != now]
    return journey.dice.pick(others, table.name) if others else now
