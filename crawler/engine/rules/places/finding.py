"""Coming upon a keyed place, finding what is hidden, and clearing a lair."""

from itertools import pairwise

from crawler.base.hexes import STEPS, Cell
from crawler.content.rows import split_note
from crawler.engine.journey import Journey
from crawler.engine.rules.party import growth, pack
from crawler.engine.rules.places import talk
from crawler.engine.rules.story import arcs, people
from crawler.engine.rules.travel import fog, ground, paths
from crawler.engine.rules.travel.ground import dealings, remember
from crawler.state import Drawn, events
from crawler.world.drawn_map import ROADS, Line
from crawler.world.key import KeyEntry, Saying


def come(journey: Journey) -> None:
    """The party has come to a sub-hex. A hex's Landmark is seen from any part of it."""
    if entry := ground.entry_here(journey):
        _see(journey, entry)
    if journey.state.at in journey.campaign.felt_at and not journey.land.drift:
        arcs.come(journey)
    if journey.land.people and journey.state.at in journey.atlas.sites:
        people.call_on(journey)


def _see(journey: Journey, entry: KeyEntry) -> None:
    if not dealings(journey, entry.at).entered:
        remember(journey, entry.at, entered=True)
        if entry.landmark:
            if not ground.is_hidden(journey, entry.at):
                fog.uncover(journey, [entry.at])
            journey.emit(events.Place("landmark", known_name(journey, entry), entry.landmark))
    if entry.at == journey.state.at and ground.place_here(journey):
        _reach(journey, entry)


def known_name(journey: Journey, entry: KeyEntry) -> str:
    """An entry's name, unless that is the name of a site which is still hidden."""
    site = journey.atlas.sites.get(entry.at)
    is_secret = site and site.name == entry.name and ground.is_hidden(journey, entry.at)
    return "" if is_secret else entry.name


def as_known(journey: Journey, entry: KeyEntry) -> KeyEntry:
    """As much of an entry as the players have been told."""
    so_far = dealings(journey, entry.at)
    reached = so_far.reached

    def told(sayings: list[Saying]) -> list[Saying]:
        return [Saying(each.told) for each in sayings]

    return KeyEntry(
        entry.at,
        known_name(journey, entry),
        landmark=entry.landmark if so_far.entered else "",
        hidden=entry.hidden if so_far.searched else "",
        secret=entry.secret if so_far.revealed else "",
        inn=told(entry.inn) if reached else [],
        people=told(entry.people[: so_far.heard]),
        wares=entry.wares if reached else [],
        rumours=told(entry.rumours[: so_far.heard]),
        work=told(entry.work[: so_far.hired]),
    )


def _reach(journey: Journey, entry: KeyEntry) -> None:
    if not dealings(journey, entry.at).reached:
        remember(journey, entry.at, reached=True)
        for each in entry.inn:
            journey.emit(events.Place("person", entry.name, each.told))
        if entry.scene:
            journey.land.waiting.append(Drawn(entry.scene, "lead"))
    if is_guarded(journey, entry):
        journey.land.waiting.append(Drawn(entry.lair, "lair"))
    talk.see_to_jobs(journey)


def is_guarded(journey: Journey, entry: KeyEntry) -> bool:
    return bool(entry.lair) and not dealings(journey, entry.at).cleared


def search(journey: Journey, success: bool) -> bool:
    """Exploring finds what is hidden in its own sub-hex for sure, and with `success` anything
    else in the hex. Returns whether it has found anything."""
    at, grid = journey.state.at, journey.atlas.grid
    cells = grid.cells_of(grid.hex_of(at)) if success else [at]
    shown = [show_site(journey, cell) for cell in cells if cell in journey.atlas.sites]
    for line, run in journey.atlas.hidden_lines:
        shown.append(not set(cells).isdisjoint(run) and show_line(journey, line, run))
    found, entry = any(shown), ground.entry_at(journey, at)
    if entry is None or entry.at not in cells:
        return found
    if entry.at == at and (is_guarded(journey, entry) or not dealings(journey, at).reached):
        _reach(journey, entry)
    if is_guarded(journey, entry):  # its hoard is not to be had so easily
        return found or entry.at == at
    return _turn_up(journey, entry) or found


def show_site(journey: Journey, cell: Cell) -> bool:
    """Find a cell's hidden site. Returns whether there was one to find."""
    if not ground.is_hidden(journey, cell):
        return False
    remember(journey, cell, shown=True)
    fog.uncover(journey, [cell])
    journey.emit(events.Place("found", str(ground.site_at(journey, cell))))
    growth.earn(journey, "discovery")
    return True


def show_line(journey: Journey, line: Line, run: list[Cell]) -> bool:
    """Find a hidden line, from end to end. A road is then as quick as any other."""
    if line.mark in journey.land.lines_found:
        return False
    journey.land.lines_found[line.mark] = 1
    fog.uncover(journey, run)
    for cell, onward in pairwise(run if line.kind in ROADS else ()):
        if cell in journey.atlas.terrain and onward in journey.atlas.terrain:
            paths.lay(journey, cell, STEPS.index(onward - cell))
    journey.emit(events.Place("found", str(line)))
    return True


def _turn_up(journey: Journey, entry: KeyEntry) -> bool:
    if dealings(journey, entry.at).searched or not (entry.hidden or entry.treasure):
        return False
    remember(journey, entry.at, searched=True)
    if entry.hidden:
        journey.emit(events.Place("hidden", entry.name, entry.hidden))
    growth.earn(journey, "discovery")
    for row in entry.treasure:
        pack.gain(journey, *split_note(row))
    talk.see_to_jobs(journey)
    return True


def lair_of(journey: Journey, creature: str) -> KeyEntry | None:
    """The place at which the party stands, if a creature is the one that guards it."""
    entry = ground.place_here(journey)
    if entry is None or not is_guarded(journey, entry):
        return None
    lives_there = journey.rulebook.meaning(entry.lair, "common")[0]
    return entry if lives_there and lives_there.name == creature else None


def beaten(journey: Journey, creature: str) -> None:
    """A creature is beaten. If that is in its lair, it is gone for good and its hoard is open."""
    if entry := lair_of(journey, creature):
        remember(journey, entry.at, cleared=True)
        journey.emit(events.Place("cleared", entry.name))
        if not _turn_up(journey, entry):
            talk.see_to_jobs(journey)


def encounter(journey: Journey) -> str | None:
    """The row that the key gives for an encounter here: its own, or now and then a lair's."""
    at, dice = ground.truly(journey), journey.world_dice
    if not journey.atlas.key:
        return None
    if (entry := ground.entry_at(journey, at)) and entry.encounters:
        return dice.pick(entry.encounters, "encounter")
    near = journey.atlas.lairs.get(journey.atlas.grid.hex_of(at), ())
    lairs = [e for e in near if is_guarded(journey, e) and ground.entry_at(journey, e.at)]
    if lairs and dice.die(6, "lair") <= journey.house.places.lair_in_six:
        return dice.pick(lairs, "lair").lair
    return None
