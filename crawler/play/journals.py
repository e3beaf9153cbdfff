"""Making a Document of a save's journal, or of a Referee's log."""

from functools import partial

from crawler.play import log
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.state.entries import Entry, Filter
from crawler.state.hours import day_of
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


def of_days_ahead(seat: Seat, number: int) -> Document:
    """What the next days bring, if the party keeps to its route or makes for its goal."""
    with seat.spare_copy() as game:
        state, goal = game.view.state, game.campaign.goal
        stops = list(state.route) or ([] if goal in (None, state.at) else [goal])
        last_day = day_of(state.clock) + number - 1
        log.roll(game, log.Itinerary([stop for stop in stops if stop is not None], last_day))
    entries = [e for turn in game.unsaved for e in turn.entries if e.day <= last_day]
    view = Seat(game, "referee").view
    laid_out = days(entries, view, partial(briefing.lay_out, rulebook=view.rulebook, dice=True))
    caution = (
        "Nothing is saved. Each scene, and any that is open now, counts as passed with no harm or "
        "delay. Any other choice on the way changes the dice after it."
    )
    return Document("The days ahead", [caution], laid_out, entries, entries, view)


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
