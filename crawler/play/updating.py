"""Bringing a journey's campaign up to date with the files that it came from."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from msgspec.structs import asdict

from crawler.base.errors import Problems
from crawler.base.hexes import Cell
from crawler.base.words import count
from crawler.engine.journey import Journey
from crawler.engine.rules.party import pack
from crawler.engine.rules.travel import ground, lost
from crawler.state import Tale
from crawler.state.campaign import Campaign
from crawler.state.known import Progress, Quest

_MOST_NAMED: Final = 6
_FOR_THE_OUTSET: Final = ("party", "start", "hour", "revealed", "opening", "opening_hint")
"""Settings that have done their work already."""


def differences(old: Campaign, new: Campaign) -> list[str]:
    """What is not the same, a line for each kind of thing."""
    before, after = _parts(old), _parts(new)
    return [line for kind in after for line in _compare(kind, before[kind], after[kind])]


def _parts(campaign: Campaign) -> dict[str, dict[str, object]]:
    drawn, grid, extras = campaign.atlas.drawn, campaign.atlas.grid, campaign.extras
    features = campaign.atlas.terrain, drawn.sites, drawn.regions
    settings = asdict(campaign.settings)
    return {
        "hex": {
            str(grid.locate(at)): [each.get(c) for c in grid.cells_of(at) for each in features]
            for at in drawn.hexes
        },
        "line": {f"{line} from {grid.locate(line.hexes[0])}": line for line in drawn.lines},
        "key entry": {f"{grid.locate(at)}": entry for at, entry in drawn.key.items()}
        | {"the preface": drawn.preface},
        "table": {
            table.name: [(str(t.dice), [r.text + str(r) for r in t.rows]) for t in versions]
            for table in extras.tables
            for versions in [(table, *table.variants.values())]
        },
        "rule": {
            f"{section}.{name}": raw
            for section, entries in extras.sections.items()
            for name, raw in entries.items()
        },
        "setting": {k: repr(v) for k, v in settings.items() if k not in _FOR_THE_OUTSET},
    }


def _compare(kind: str, old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    plural = {"hex": "hexes", "key entry": "key entries"}.get(kind, f"{kind}s")
    for what, names in (
        ("added", [name for name in new if name not in old]),
        ("changed", [name for name in new if name in old and old[name] != new[name]]),
        ("removed", [name for name in old if name not in new]),
    ):
        if names:
            some = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
            yield f"{count(len(names), kind, plural)} {what}: {some}"


def check(journey: Journey, new: Campaign) -> None:
    """Raise Problems if the journey could not go on in a new version of its campaign."""
    if new.atlas.grid.size != journey.atlas.grid.size:
        raise Problems(
            [f"The journey has {journey.atlas.grid.size} sub-hexes to a hex. Keep that."]
        )
    if found := [*_stranded(journey, new), *_unplayable(journey, new)]:
        raise Problems(found)


def _stranded(journey: Journey, new: Campaign) -> Iterator[str]:
    state, old, address = journey.state, journey.atlas, journey.atlas.grid.address
    if journey.land.fold and old.corners != new.atlas.corners:
        yield "A recursion has remade this land, so the map must keep its size."
    places: dict[str, Cell | None] = {
        "The party": (at := ground.truly(journey)),
        "The goal": new.goal,
    }
    for thread in state.threads:
        places[f"The thread '{thread.title}'"] = thread.place
        places[f"The pay for '{thread.title}'"] = thread.job.home if thread.job else None
    for what, cell in places.items():
        if cell is None or (cell in journey.land.fords and cell in new.atlas.terrain):
            continue
        if cell not in new.atlas.walkable and not (cell in old.barred and cell in new.atlas.barred):
            now = new.atlas.terrain.get(cell, "off the map")
            yield f"{what} is at {address(cell)}, which would be {now}."
            if cell == at:
                return
        elif not new.atlas.joins(state.at, cell, new.atlas.can_walk) and old.joins(
            state.at, cell, old.can_walk
        ):
            yield f"{what} is at {address(cell)}, and no way would lead there from the party."


def _unplayable(journey: Journey, new: Campaign) -> Iterator[str]:
    state, scenes = journey.state, new.rulebook.scenes
    tales = [s for s in (*state.scenes, *journey.land.waiting) if isinstance(s, Tale)]
    for tale in tales:
        if tale.script not in scenes or tale.stage not in scenes[tale.script].stages:
            yield f"The party is in the midst of {tale.script}, whose stage would be gone."
    for thread in state.threads:
        if (at := thread.tale) and (
            at.script not in scenes or at.stage not in scenes[at.script].threads
        ):
            yield f"The thread '{thread.title}' would be gone from {at.script}."
    for name, quest in state.quests.items():
        challenge = new.challenges.get(name)
        if quest != Quest() and (
            challenge is None or quest.found + quest.hinted > len(challenge.fragments)
        ):
            yield f"The party has begun on {name}, so it and its Fragments must stay."
    for name in {
        *journey.land.reshaped.values(),
        *journey.land.mistaken.values(),
    } - new.rulebook.terrains.keys():
        yield f"Some ground has turned to {name}, so that terrain must stay."


def fit(journey: Journey) -> None:
    """Make a journey's state agree with the campaign that it has just been given."""
    state, land, party, campaign = journey.state, journey.land, journey.party, journey.campaign
    land.edition += 1
    lost.set_right(journey)  # the ground that it has mistaken may have changed
    by_cell: list[dict[Cell, Any]] = [
        land.known, land.hidden, land.spent, land.portals, land.landmarks, land.reshaped,
        land.fords, land.places, land.left,
    ]  # fmt: skip
    for book in by_cell:
        for cell in [cell for cell in book if cell not in journey.atlas.terrain]:
            del book[cell]
    if state.weather not in campaign.kinds_of_weather:
        state.weather = "clear"
    state.route = [end for end in state.route[:1] if end in journey.atlas.walkable]
    state.quests = {name: state.quests.get(name, Quest()) for name in campaign.challenges}
    for clock in campaign.settings.clocks:
        progress = state.clocks.setdefault(clock.name, Progress(0, clock.segments))
        progress.filled, progress.segments = min(progress.filled, clock.segments), clock.segments
    state.standing = {n: f.standing for n, f in campaign.settings.factions.items()} | state.standing
    state.memories = {
        name: tale
        for name, tale in state.memories.items()
        if name in campaign.rulebook.scenes and tale.stage in campaign.rulebook.scenes[name].stages
    }
    carried, party.pack, party.load, party.gear = party.pack, {}, 0, {}
    for name, number in carried.items():  # what they weigh may have changed
        pack.stow(campaign.rulebook, party, name, number)
