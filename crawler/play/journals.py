"""Making a Document of a save's journal, or of a Referee's log."""

from functools import partial
from typing import TYPE_CHECKING

from crawler import __version__
from crawler.play import log
from crawler.play.telling import Telling
from crawler.state.entries import ASIDES, Entry
from crawler.story import briefing, tale
from crawler.story.document import Document, days

if TYPE_CHECKING:  # a log needs no database, and is quicker for not importing one
    from crawler.play.saved_game import SavedGame
    from crawler.saves.save import Filter


def of_save(
    saved: "SavedGame",
    only: "Filter",
    referee: bool = False,
    dice: bool = True,
    mapped: bool = False,
) -> Document:
    """`mapped` reads the whole history too, which a page needs for its map."""
    journey, entries = saved.game.journey, saved.save.entries(only)
    is_part = any(only)
    laid_out = days(
        entries, journey, partial(tale.lay_out, dice=dice, fold=not is_part, referee=referee)
    )
    preface = [f"Seed {saved.seed}."] if referee else []
    if is_part:
        for day in laid_out:
            day.summary = ""  # it would be of only the entries that were found
        preface += [] if entries else ["Nothing in the journal fits."]
    history = saved.save.entries() if is_part and mapped else entries
    title = journey.campaign.settings.title
    return Document(title, preface, laid_out, entries, history, journey, referee, dice)


def of_log(
    telling: Telling,
    entries: list[Entry],
    history: list[Entry],
    command: str,
    remarks: list[str],
    as_tale: bool,
    for_players: bool,
    dice: bool,
) -> Document:
    """`command` is the one that makes this log again."""
    journey = telling.game.journey
    campaign, dice = journey.campaign, dice and not for_players
    if for_players:
        unsaid = ("referee", "reroll", *ASIDES, *(() if as_tale else ("check",)))
        entries = [entry for entry in entries if entry.kind not in unsaid]
    again = f"Seed {journey.seed}. Hexcrawler {__version__}. To make this again: {command}"
    preface = [] if for_players else [again]
    preface += remarks
    if as_tale or for_players:
        lay_out = partial(tale.lay_out, dice=dice, referee=not for_players)
    else:
        lay_out = partial(briefing.lay_out, dice=dice)
        preface.append(
            "Scenes are left for the players, and count as passed with no harm or delay. "
            + ("[n] is the Wyrd die. " if dice and "sigil" in campaign.procedures else "")
            + "Creatures' numbers, time and weather are house rules."
        )
    title, laid_out = campaign.settings.title, days(entries, journey, lay_out)
    document = Document(title, preface, laid_out, entries, history, journey, not for_players, dice)
    if not as_tale and not for_players:
        spares = log.spare_encounters(campaign, journey.seed, entries)
        document.closing = briefing.totals(entries, journey.atlas.grid.miles_a_step)
        document.spares = {
            name: briefing.spare(each, dice) for name, each in spares.items() if each
        }
    elif not journey.state.ending:
        document.closing = telling.writer.narrator.closing()
    return document
