"""A campaign's way of travelling: finding its procedure, and checking what depends on it."""

from pathlib import Path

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
from crawler.state.campaign import BUILT_IN, WEATHER, Settings, kinds_of_weather


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "tables/procedures").glob("*.toml"))}


def take(sources: Sources, settings: Settings, folder: Path) -> None:
    """Lay the file that `procedure` names, if it names one, under the campaign's own content."""
    typed = settings.procedure
    try:
        if Path(typed).suffix:
            path = (Path() if sources.was_set("procedure") else folder) / typed
            settings.procedure = path.name
        else:
            settings.procedure = names.match(typed, [*BUILT_IN, *shipped()], "procedure")
            if settings.procedure in BUILT_IN:
                return
            path = shipped()[settings.procedure]
        sources.lay_under(path)
    except Refusal as error:
        sources.attempt(("procedure",), error)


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
    if sources.sections:
        procedure_checks.check(rulebook, own, sources.complain)
    known = circumstances.known(rulebook, own)
    procedure_checks.check_words(("encounters",), settings.encounters, known, sources.complain)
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
