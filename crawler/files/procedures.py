"""A campaign's way of travelling: finding its procedure, and checking what depends on it."""

from collections.abc import Collection
from pathlib import Path
from typing import Final

from crawler.base import circumstances as by
from crawler.base import names
from crawler.base.disk import DATA
from crawler.base.errors import Malformed, Refusal
from crawler.base.words import listed
from crawler.content.calendar import Almanac, Calendar
from crawler.content.rulebook import Rulebook
from crawler.engine.rules.travel import circumstances
from crawler.files import procedure_checks
from crawler.files.sources import Sources
from crawler.state.campaign import BUILT_IN, WEATHER, kinds_of_weather
from crawler.state.settings import Settings

_SETTINGS: Final = ("include", "replace", "encounters", "sub_hexes", "hex_miles", "rivers", "date")
"""Those of a campaign that its procedure may give."""


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "tables/procedures").glob("*.toml"))}


def take(sources: Sources, folder: Path) -> None:
    """Lay the file that `procedure` names, if it names one, under all that the campaign says."""
    key = names.find("procedure", sources.settings)
    if key is None or not isinstance(typed := sources.settings[key], str):
        return
    try:
        if Path(typed).suffix:
            path = (Path() if sources.was_set("procedure") else folder) / typed
            sources.settings[key] = path.name
        else:
            name = sources.settings[key] = names.match(typed, [*BUILT_IN, *shipped()], "procedure")
            if name in BUILT_IN:
                return
            path = shipped()[name]
        sources.lay_under(path, _SETTINGS)
    except Refusal as error:
        sources.attempt(("procedure",), error)


def is_procedure(keys: Collection[str]) -> bool:
    """Whether a TOML file with these keys is one, and not a campaign."""
    own = (key for key in keys if not names.find(key, _SETTINGS))
    is_campaign = any(names.find(key, Settings.__struct_fields__) for key in own)
    return not is_campaign and any(names.find(key, ("travel", "checks")) for key in keys)


def check(sources: Sources, settings: Settings, rulebook: Rulebook) -> None:
    """Check the date, the weather, and every word that is used for a circumstance."""
    seasons = _seasons(sources, settings)
    weathers = kinds_of_weather(rulebook, WEATHER in settings.replace)
    if settings.weather:
        try:
            settings.weather = names.match(settings.weather, weathers, "weather")
        except Malformed as error:
            sources.attempt(("weather",), error)
    own = [*weathers, *(seasons or ()), *settings.regions]
    if sources.sections and (strangers := procedure_checks.check(rulebook, own, sources.complain)):
        said = "is no terrain, weather, season or region of this campaign, so it never holds"
        sources.findings.warn(settings.procedure, f"each of {listed(strangers[:12])} {said}.")
    for name, raw in sources.sections.get("checks", {}).items() if rulebook.checks else ():
        if isinstance(raw, dict) and not any(names.find(key, ("when", "at")) for key in raw):
            sources.complain(("checks", name), 'Say when it is rolled, as in when = "watch".')
    known = circumstances.known(rulebook, own)
    for word in procedure_checks.unknown_words(settings.encounters, known):
        said = names.unknown(word, known, "terrain or other circumstance")
        sources.complain(("encounters", word), said)
    for part in "replace", "encounters":
        for key, name in getattr(settings, part).items():
            has = rulebook.tables[name].variants.keys() - {"day", "night"}
            lacks = [season for season in seasons or () if by.word(season) not in has]
            if has and seasons == []:
                mend = 'Give the campaign a date, such as date = "1 May", and seasons.'
                sources.complain((part, key), f"This table goes by the season. {mend}")
            elif has and lacks:
                said = f"This table goes by the season, and has no column for {listed(lacks)}."
                sources.complain((part, key), said)


def _seasons(sources: Sources, settings: Settings) -> list[str] | None:
    """None if the calendar is at fault."""
    if not settings.date:
        if settings.calendar:
            sources.complain(("calendar",), "Give the campaign a date too, on which it begins.")
        return []
    try:
        return Almanac(settings.calendar or Calendar(), settings.date).seasons
    except Malformed as error:
        sources.attempt(("date",), error)
        return None
