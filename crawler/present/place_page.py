"""A place that has been pointed at: what is known of it, and what can be done about it."""

from functools import partial

from crawler.base.errors import Refusal
from crawler.base.hexes import Cell
from crawler.base.names import printable
from crawler.engine.actions import Ruling
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.present import menus, routes, status
from crawler.present.habits import Habits
from crawler.present.pages import Command, Page
from crawler.present.screens import Offer, Screen, ask_at_length, keyed, picked, prose
from crawler.story.captions import steps_to
from crawler.story.document import TextLine


def chosen(answer: str | None, choices: menus.Menu) -> "Command | None":
    """What an answer means, on a screen that takes a place."""
    if answer and answer.startswith("@"):
        return partial(_page, answer[1:], False)
    return picked(answer, choices)


def _page(address: str, with_routes: bool, seat: Seat, habits: Habits) -> Page:
    """A Referee, who points mostly to read, gets the routes only on asking."""
    view = seat.view
    cell = view.place(address)
    lines, choices = _known(view, cell) + prose(status.notes_on(seat, cell)), menus.Menu()
    if cell != view.state.at and menus.can_step(view):
        if view.is_referee and not with_routes:
            choices.append(Offer(partial(_page, address, True), "Travel here…"))
        else:
            try:
                ways, notes = routes.offers(seat, cell)
            except Refusal as refusal:
                ways, notes = [], [str(refusal)]
            choices += [Offer["Command"](*way) for way in ways]
            lines += [TextLine("dice", note) for note in notes]
    choices.append(Offer(partial(_note, address), "A note…", key="n"))
    if view.is_referee and not view.state.ending:  # last, so that a careless Enter reveals nothing
        choices += _rulings(view, cell)
    choices = keyed(choices)
    answer = yield Screen(
        title=str(view.site(cell) or address),
        lines=lines,
        items=[each.item() for each in choices],
        takes_place=True,
        about=cell,
    )
    return chosen(answer, choices)


def _known(view: View, cell: Cell) -> list[TextLine]:
    terrain, hex_of = view.terrain(cell), view.grid.hex_of
    ground = terrain.name.replace("-", " ") if terrain else "unknown"
    where = steps_to(view.grid, view.state.at, cell)
    address = f"{view.address(cell)}, " if view.site(cell) else ""
    lines = [TextLine("dice", f"{address}{ground}, {where}")]
    lines += prose(
        f"{t.kind.capitalize()}: {t.title}" for t in view.state.threads if t.place == cell
    )
    for entry in view.key():
        if hex_of(entry.at) == hex_of(cell):
            lines.append(
                TextLine("heading", f"{view.address(entry.at)} {view.site(entry.at) or ''}")
            )
            lines += prose(
                f"{label}: {text}" if label else text for label, text in entry.labelled()
            )
    return lines


def _rulings(view: View, cell: Cell) -> menus.Menu:
    address, hex_ = view.address(cell), str(view.grid.locate(cell))
    rulings: menus.Menu = [
        Offer(Ruling("reveal", hex_), f"Reveal {hex_}"),
        Offer(Ruling("hide", hex_), f"Hide {hex_}"),
    ]
    if (site := view.site(cell)) and site.hidden and site.name:
        rulings.append(Offer(Ruling("reveal", site.name), f"Reveal {site.name}"))
    if any(entry.at == cell and entry.secret for entry in view.key()):
        rulings.append(Offer(Ruling("secret", address), "Tell its Secret"))
    return [
        *rulings,
        Offer(Ruling("place", address), "Put the party here", "nothing is rolled"),
        Offer(partial(_private_note, address), "A private note…", "only the Referee can read it"),
    ]


def _note(address: str, seat: Seat, habits: Habits) -> Page:
    text = yield from ask_at_length(f"Note on {address}:")
    return f"note @{address} {text}" if text else None


def _private_note(address: str, seat: Seat, habits: Habits) -> Page:
    text = yield from ask_at_length(f"Private note on {address}:")
    return Ruling("note", printable(f"{address}: {text}")) if text else None
