"""The Still Watch, which grows more uneasy the longer nothing happens."""

from typing import Final

from crawler.base import names
from crawler.base.tables import Result
from crawler.content.rows import split_note, with_dice_rolled
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import quests, rows
from crawler.engine.rules.travel import weather
from crawler.state import events
from crawler.state.known import OLD_PASSAGE

TRUE_QUIET: Final = "True quiet"
WATCHED: Final = "Watched"
TOO_STILL: Final = "Too still"
SILENCE_BREAKS: Final = "The silence breaks"
ROWS: Final = (
    TRUE_QUIET, OLD_PASSAGE, "Shifting sky", "Distant sound", WATCHED, "Sign of the pattern",
    TOO_STILL, SILENCE_BREAKS,
)  # fmt: skip


def draw(journey: Journey) -> Result:
    return journey.tables.roll("Still Watch", journey.dice, journey.state.sigil.still_count)


def play(journey: Journey, rolled: Result) -> None:
    state = journey.state
    told, note = split_note(rolled.text)
    name = told if told in ROWS else names.find(told, ROWS) or with_dice_rolled(told, journey.dice)
    state.sigil.still_count += 1
    if journey.is_told:
        journey.emit(events.Still(name, rolled.total, note))
    if name in (TRUE_QUIET, OLD_PASSAGE):
        if name not in state.here:
            state.here.append(name)
    elif name in (WATCHED, TOO_STILL):
        state.sigil.carried = name
    elif name == "Shifting sky":
        weather.reroll(journey)
    elif name == "Sign of the pattern":
        quests.hint(journey)
    elif name == SILENCE_BREAKS:
        state.sigil.still_count = 0
        met = rows.draw_encounter(journey, "Uncommon")
        rows.bring(journey, met, "silence", "uncommon")
