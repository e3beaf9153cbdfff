"""Making a Document of a save's journal, or of a Referee's log."""

from functools import partial

from crawler.play import log
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.state.entries import Entry, Filter
from crawler.story import briefing, tale
from crawler.story.document import Document, days


def of_save(seat: Seat, only: Filter, dice: bool = True, mapped: bool = False) -> Document:
    """`mapped` reads the whole history too, which a page needs for its map."""
    view, entries, is_part = seat.view, seat.entries(only), any(only._replace(days=None))
    laid_out = days(entries, view, partial(tale.lay_out, dice=dice, is_whole=not is_part))
    for day in laid_out if is_part else ():
        day.summary = ""  # it would be of only the entries that were found
    preface = ["Nothing in the journal fits."] if any(only) and not entries else []
    history = seat.entries() if any(only) and mapped else entries
    return Document(view.title, preface, laid_out, entries, history, view, dice)


def of_log(
    game: SavedGame,
    entries: list[Entry],
    history: list[Entry],
    as_tale: bool,
    for_players: bool,
    dice: bool,
) -> Document:
    """A log whose scenes were played out is told `as_tale`. So is the players' copy."""
    seat, dice = Seat(game, "players" if for_players else "referee"), dice and not for_players
    view, entries, history = seat.view, seat.shown(entries), seat.shown(history)
    if for_players and not as_tale:  # the players have yet to make these
        entries = [entry for entry in entries if entry.kind != "check"]
    document = Document(view.title, [], [], entries, history, view, dice)
    if as_tale or for_players:
        document.days = days(entries, view, partial(tale.lay_out, dice=dice))
        document.closing = "" if view.state.ending else game.writer.narrator.closing()
        return document
    document.days = days(
        entries, view, partial(briefing.lay_out, rulebook=view.rulebook, dice=dice)
    )
    wyrd = "[n] is the Wyrd die. " if dice and "sigil" in game.campaign.procedures else ""
    ours = (
        "Creatures' numbers, time and weather" if view.rulebook.is_sigil else "Moods and distances"
    )
    document.preface.append(
        f"Scenes are left for the players, and count as passed with no harm or delay. {wyrd}"
        f"{ours} are house rules."
    )
    document.closing = briefing.totals(entries, view.grid, view.truly())
    for name, spares in log.spare_encounters(game.campaign, game.journey.seed, entries).items():
        if spares:
            document.spares[name] = briefing.spare(spares, view.rulebook, dice)
    return document
