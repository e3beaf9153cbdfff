"""Writing a key for a map, from the tables in tables/stock/.

A row is an entry in the key's own form, with {slots} for the places and people round about. Its
rumours and work are moved to the nearest settlement, which is what ties a region together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from crawler.base import hexes
from crawler.base.dice import Dice
from crawler.base.hexes import Cell
from crawler.base.rolling import Tables
from crawler.base.tables import Row
from crawler.base.words import capital
from crawler.content.scenes import SLOT_NAME
from crawler.world.drawn_map import SETTLEMENT, DrawnMap

_LABEL: Final = re.compile(
    r"(?:^|\s)(Name|Landmark|Hidden|Secret|Treasure|Lair|Scene|Encounters|Inn|Person|Wares|Rumour"
    r"|Work): "
)
_ORDER: Final = "Landmark Inn Person Wares Rumour Work Scene Lair Encounters Hidden Treasure Secret"
_KEYED: Final = 0.27
"""The share of the land that has an entry."""
_KINDS: Final = {"lair": 0.13, "holding": 0.12, "remains": 0.16}
"""The shares of those that are not of their terrain's own table."""
_HEXES_A_FACTION: Final = 150
_MOST_FACTIONS: Final = 8
_MOST_HEARD: Final = {"Rumour": 5, "Work": 2}
_PEOPLE: Final = {"thorp": 1, "village": 2}
"""Beside the innkeeper. Anywhere larger has 3."""


@dataclass
class _Faction:
    name: str
    about: str
    prize: str
    prize_about: str
    seat: Cell = 0
    rival: "_Faction | None" = None


@dataclass
class _Place:
    at: Cell
    table: str
    name: str = ""
    parts: list[tuple[str, str]] = field(default_factory=list)


class _Nearby:
    """Finds the nearest of some hexes, looking only in the tiles of the map round about."""

    def __init__(self, grid: hexes.Grid, places: Sequence[_Place]) -> None:
        self.grid, self.places = grid, places
        self.tiles: dict[tuple[int, int], list[_Place]] = defaultdict(list)
        for place in places:
            self.tiles[self._tile(place.at)].append(place)

    def _tile(self, cell: Cell) -> tuple[int, int]:
        column, row = self.grid.locate(cell)
        return column // 8, row // 8

    def to(self, cell: Cell) -> _Place | None:
        x, y = self._tile(cell)
        around = [self.tiles.get((x + i, y + j), []) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        near = [place for tile in around for place in tile if place.at != cell]
        near = near or [place for place in self.places if place.at != cell]
        return min(near, key=lambda place: hexes.distance(cell, place.at), default=None)


def write_key(drawn: DrawnMap, seed: str, tables: Tables, factions: Sequence[str] = ()) -> str:
    """Markdown. `factions` are a campaign's own, which then hold the ground in place of ours."""
    return "\n".join(_Stocker(drawn, Dice(f"{seed}/stocking"), tables, factions).lines()) + "\n"


def _mid_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


class _Stocker:
    def __init__(self, drawn: DrawnMap, dice: Dice, tables: Tables, own: Sequence[str]) -> None:
        self.drawn, self.dice, self.tables = drawn, dice, tables
        self.grid = hexes.grid(drawn.sub_hexes)
        self.decks: dict[str, list[Row]] = {}
        self.names = {site.name for site in drawn.sites.values()}
        self.past, _, self.history = self.deal("Stock country").partition(": ")
        wanted = min(2 + len(drawn.hexes) // _HEXES_A_FACTION, _MOST_FACTIONS)
        self.factions = [self._faction(name) for name in own or [""] * wanted]
        self.places = self._choose_places()
        for place in self.places:
            self._draw(place)
        self.towns = [p for p in self.places if drawn.patches.get(p.at) == SETTLEMENT]
        sites = [p for p in self.places if p.at in drawn.sites and p not in self.towns]
        lairs = [p for p in self.places if p.table.startswith("Stock lair")]
        kinds = {"town": self.towns, "site": sites or self.places, "lair": lairs or self.places}
        self.nearby = {slot: _Nearby(self.grid, among) for slot, among in kinds.items()}

    def deal(self, table: str) -> str:
        """A table's next row. None comes twice until all have come."""
        deck = self.decks.get(table) or self.decks.setdefault(table, [])
        deck += [] if deck else self.tables[table].rows
        row = deck.pop(self.dice.die(len(deck), table) - 1)
        return self.tables.fill(row.text, self.dice)

    def _faction(self, own: str) -> _Faction:
        name, _, about = (own, "", "") if own else self.deal("Stock faction").partition(": ")
        prize, _, prize_about = self.deal("Stock prize").partition(": ")
        return _Faction(name, about.replace("{person}", self._person()), prize, prize_about)

    def _person(self) -> str:
        return f"{self.deal('Stock given name')} {self.deal('Stock surname')}"

    def _choose_places(self) -> list[_Place]:
        """Each of the map's sites, and then other hexes, as far from one another as will do."""
        drawn, places = self.drawn, dict[Cell, _Place]()
        for at, site in drawn.sites.items():
            kind = site.kind if f"Stock {site.kind}" in self.tables else "ruin"
            places[self.grid.hex_of(at)] = _Place(at, f"Stock {kind}", site.name)
        land = [at for at, name in drawn.hexes.items() if f"Stock in {name}" in self.tables]
        land.sort(key=lambda at: self.dice.die(10**6, "order"))
        wanted, wild = round(len(drawn.hexes) * _KEYED), list[Cell]()
        for most_beside in 0, 1, 2, 6:
            for at in land:
                if len(places) < wanted and at not in places:
                    if sum(map(places.__contains__, self.grid.hexes_around(at))) <= most_beside:
                        places[at] = _Place(at, f"Stock in {drawn.hexes[at]}")
                        wild.append(at)
        self._seat_factions(places, wild)
        self._vary(places, wild)
        return sorted(places.values(), key=lambda place: self.grid.locate(place.at))

    def _seat_factions(self, places: dict[Cell, _Place], wild: list[Cell]) -> None:
        """Seats lie far apart, and each faction wants what the next one holds."""
        self.factions, seats = self.factions[: len(wild)], list[Cell]()
        for n, faction in enumerate(self.factions):
            faction.seat = max(
                wild[:40], key=lambda at: min((hexes.distance(at, s) for s in seats), default=0)
            )
            faction.rival = self.factions[(n + 1) % len(self.factions)]
            seats.append(faction.seat)
            wild.remove(faction.seat)
            places[faction.seat].table = "Stock seat"

    def _vary(self, places: dict[Cell, _Place], wild: list[Cell]) -> None:
        roads = {at for line in self.drawn.lines if line.kind != "river" for at in line.hexes}
        total = len(wild)
        for kind, share in _KINDS.items():
            wanted = round(total * share)
            for at in wild.copy():
                table = {
                    "lair": f"Stock lair in {self.drawn.hexes[at]}",
                    "holding": "Stock holding",
                    "remains": f"Stock remains of {self.past}",
                }[kind]
                if wanted and table in self.tables and not (kind == "lair" and at in roads):
                    places[at].table, wanted = table, wanted - 1
                    wild.remove(at)

    def _draw(self, place: _Place) -> None:
        for _ in range(3):  # rows share scenes, and one that has not been used is better
            _, *words = _LABEL.split(self.deal(place.table))
            place.parts = list(zip(words[::2], words[1::2], strict=True))
            if not (scene := dict(place.parts).get("Scene")) or scene not in self.names:
                break
        self.names.add(scene or "")
        if place.name:
            return
        first = dict(place.parts).get("Name", "Place")
        name = first = first.replace("{person}", self.deal("Stock surname"))
        for _ in range(30):  # a row that has come before goes by another name
            if name in self.names:
                name = f"{self.deal('Stock surname')}'s {first.removeprefix('The ').split()[-1]}"
        self.names.add(name)
        place.name = name

    def _filled(self, text: str, place: _Place, people: dict[str, str]) -> str:
        def word(slot: re.Match[str]) -> str:
            said = people[slot[1]] if slot[1] in people else self._slot(slot[1], place) or slot[0]
            if slot[1] in ("person", "other"):
                people[slot[1]] = said
            begins = re.search(r"(^|[.!?][\"”]? |\()[\"“]?$", text[: slot.start()])
            return capital(said) if begins else _mid_sentence(said)

        return SLOT_NAME.sub(word, text)

    def _slot(self, slot: str, place: _Place) -> str:
        if slot in ("person", "other"):
            return self._person()
        if slot in self.nearby:
            return (self.nearby[slot].to(place.at) or place).name
        if slot == "name" or not self.factions:
            return place.name
        faction = min(self.factions, key=lambda each: hexes.distance(place.at, each.seat))
        rival = faction.rival or faction
        words = {"faction": faction.name, "held": faction.prize}
        return (words | {"rival": rival.name, "prize": rival.prize}).get(slot, "")

    def _write_out(self) -> None:
        """Fill in the slots, and give each settlement its people and the news of its district."""
        news: dict[tuple[Cell, str], list[tuple[int, _Place, str]]] = defaultdict(list)
        for place in self.places:
            people: dict[str, str] = {}
            parts = [(label, self._filled(text, place, people)) for label, text in place.parts]
            place.parts = [part for part in parts if part[0] not in _MOST_HEARD]
            town = place if place in self.towns else self.nearby["town"].to(place.at)
            for label, text in parts if town else ():
                if town and label in _MOST_HEARD:
                    news[town.at, label].append((hexes.distance(town.at, place.at), place, text))
        for town in self.towns:
            rows = [("Inn", self.deal("Stock inn"))]
            folk = _PEOPLE.get(self.drawn.sites[town.at].kind, 3)
            rows += [("Person", self.deal("Stock person")) for _ in range(folk)]
            town.parts += [(label, self._filled(text, town, {})) for label, text in rows]
            for label, most in _MOST_HEARD.items():
                heard = sorted(news[town.at, label], key=lambda each: each[0])
                said = [self._pointing(text, label, place) for _, place, text in heard[:most]]
                if label == "Rumour" and heard:
                    place = heard[-1][1]
                    lie = self._filled(self.deal("Stock false rumour"), town, {"place": place.name})
                    said.insert(self.dice.die(len(said), "lie"), self._pointing(lie, "", place))
                town.parts += [(label, text) for text in said]

    def _pointing(self, text: str, label: str, place: _Place) -> str:
        """With its place's address in the Referee's note."""
        told, _, note = text.partition(" (")
        truth, see = "True." if label == "Rumour" else "", f"See {self.grid.locate(place.at)}."
        return f"{told} ({' '.join(filter(None, (truth, note.removesuffix(')'), see)))})"

    def lines(self) -> Iterator[str]:
        self._write_out()
        yield from (f"# The country of {self.past}", "", capital(self.history), "")
        seats = {place.at: _mid_sentence(place.name) for place in self.places}
        for each in self.factions:
            rival, seat = each.rival or each, f"{seats[each.seat]} ({self.grid.locate(each.seat)})"
            sentences = [
                f"- **{capital(each.name)}** hold the land round {seat}.",
                capital(each.about),
                f"They have {each.prize}. {capital(each.prize_about)}",
                f"They want {rival.prize}, which {rival.name} have.",
            ]
            yield " ".join(filter(None, sentences))
        order = _ORDER.split()
        for place in self.places:
            yield from ("", f"## {self.grid.locate(place.at)} {place.name}")
            parts = (part for part in place.parts if part[0] in order)
            for label, text in sorted(parts, key=lambda part: order.index(part[0])):
                yield f"- **{label}:** {text}"
