"""Laying a key over a map: what each entry's words mean, and what in them is rolled."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Final

from crawler.base import hexes, names
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.hexes import Cell
from crawler.base.tables import CALL
from crawler.content.creatures import Creature
from crawler.content.goods import parse_money
from crawler.content.rows import counted, split_note, with_dice_rolled
from crawler.content.rulebook import Rulebook
from crawler.files.findings import Findings
from crawler.files.key_labels import split_asides
from crawler.files.key_text import Written
from crawler.state.campaign import RUMOURS
from crawler.world.drawn_map import SETTLEMENT, DrawnMap, Site
from crawler.world.key import PLENTY, KeyEntry, Saying, Ware

_SUM: Final = r"(?<![\d,])(?:\d{1,3},\d{3}|\d{1,6}) ?[csg]p\b"
_ADDRESS: Final = re.compile(r"(?<![\w.])(?:\d{1,4}\.\d{2,4}|\d{4})(?!\w)")
_PRICED: Final = re.compile(rf"(?i)(.{{1,80}}?)[ ,:(]+(?:at |for )?({_SUM})(?: each)?\)?")
_MARKED_HIDDEN: Final = re.compile(r"(?i) ?[(\[](?:hidden|secret|concealed)[)\]]")
_LONGEST_NAME: Final = 6
"""In words."""


def as_map(entries: Iterable[Written]) -> str:
    """The Text Mapper text of the terrain that a key gives, each hex on its entry's line."""
    lines: list[str] = []
    for entry in entries:
        if entry.address and (terrain := " ".join(entry.parts.get("terrain", ()))):
            lines += [""] * (entry.line - 1 - len(lines))
            lines.append(" ".join([entry.address, *re.findall(r"[\w-]+", terrain.lower())]))
    return "\n".join(lines)


def link(entries: Iterable[Written], find: Callable[[str, Written], str | None]) -> None:
    """Make each link that `find` knows a call on that table."""
    for entry in entries:

        def call(found: re.Match[str], entry: Written = entry) -> str:
            label = found[2] or re.split(r"[#^]", found[1])[-1]
            return f"[[{find(found[1], entry) or found[1]}|{label}]]"

        for lines in entry.parts.values():
            lines[:] = [CALL.sub(call, line) if "[[" in line else line for line in lines]


def lay_over(
    drawn: DrawnMap, entries: Iterable[Written], rulebook: Rulebook, seed: str, findings: Findings
) -> None:
    """Give a map its key. An entry names its place if the map does not, and an inn is a haven."""
    grid, by_hex = hexes.grid(drawn.sub_hexes), dict[Cell, tuple[Cell, Written]]()
    places = {names.name_key(site.name): at for at, site in drawn.sites.items() if site.name}
    for written in entries:
        if any(map(_MARKED_HIDDEN.search, written.parts["name"])):
            written.parts["name"] = [_MARKED_HIDDEN.sub("", each) for each in written.parts["name"]]
            written.is_hidden = True
        name = "".join(written.parts["name"][:1])
        if not written.address and names.name_key(name) in places:
            written.address = grid.address(places[names.name_key(name)])
        if not written.address:
            drawn.preface += _loose(written, findings)
            continue
        if hexes.is_address(name.partition(" ")[0]):
            findings.problem(written.where, "This names several hexes. Give each its own entry.")
        try:
            at = grid.parse(written.address)
        except Malformed as error:
            findings.problem(written.where, str(error))
            continue
        if (centre := grid.hex_of(at)) not in drawn.hexes:
            findings.problem(written.where, f"Hex {grid.locate(at)} is not on the map.")
        elif centre in by_hex:
            first = by_hex[centre][1].where
            findings.problem(written.where, f"Hex {grid.locate(at)} has an entry already: {first}.")
        else:
            sites = (
                cell
                for cell in grid.cells_of(centre)
                if (site := drawn.sites.get(cell))
                and (not site.hidden or site.name in written.parts["name"])
            )
            by_hex[centre] = at if "/" in written.address else next(sites, at), written
    for at, written in by_hex.values():
        places |= {str(grid.locate(at)): at, names.name_key("".join(written.parts["name"][:1])): at}
    for centre, (at, written) in by_hex.items():
        # Each hex has its own dice, so that no edit elsewhere changes what was rolled here.
        dice = Dice(f"{seed}/key/{grid.locate(at)}")
        entry = _Reader(written, rulebook, dice, places, findings).entry(at)
        if any(entry.labelled()):
            drawn.key[centre] = entry
        _mark_on_map(drawn, entry, written.is_hidden)


def spread_rumours(drawn: DrawnMap, rulebook: Rulebook, seed: str) -> None:
    """Give each settlement and inn that has no rumours a few from the campaign's table."""
    grid, places = hexes.grid(drawn.sub_hexes), dict[str, Cell]()
    for at, site in drawn.sites.items():
        places |= {names.name_key(site.name): at} if not site.hidden else {}
    for centre, keyed in drawn.key.items():
        places |= {str(grid.locate(centre)): keyed.at, names.name_key(keyed.name): keyed.at}
    for at, site in drawn.sites.items():
        entry = drawn.key.get(grid.hex_of(at)) or KeyEntry(at, site.name)
        has_folk = drawn.patches.get(at) == SETTLEMENT or site.kind == "inn"
        if has_folk and entry.at == at and not entry.rumours:
            dice, wanted = Dice(f"{seed}/rumours/{grid.locate(at)}"), rulebook.house.places.rumours
            rows = dict.fromkeys(rulebook.tables.draw(RUMOURS, dice) for _ in range(4 * wanted))
            for row in list(rows)[:wanted]:
                told, note = split_note(with_dice_rolled(row, dice))
                about = next((cell for cell in _named(places, told, note) if cell != at), None)
                entry.rumours.append(Saying(told, note, about))
            drawn.key[grid.hex_of(at)] = entry


def _loose(written: Written, findings: Findings) -> str:
    """A section that is about no one hex, as more of the Referee's preface."""
    if written.parts["landmark"]:
        said = "has no address, and is no name on the map. It is only the Referee's note."
        findings.warn(written.where, f"{names.quote(written.parts['name'][0])} {said}")
    lines = (line for lines in written.parts.values() for line in lines)
    return "".join(f"\n{CALL.sub(lambda link: link[2] or link[1], line)}" for line in lines)


def _mark_on_map(drawn: DrawnMap, entry: KeyEntry, is_marked_hidden: bool) -> None:
    site = drawn.sites.get(entry.at)
    if is_marked_hidden:
        name = (site.name if site else "") or entry.name
        site = drawn.sites[entry.at] = Site(site.kind if site else "", name, True)
        if drawn.patches.get(entry.at) == SETTLEMENT:  # its ground would give it away
            del drawn.patches[entry.at]
    # With nothing to be seen there, its name would give away what only the Referee knows.
    is_hidden = not entry.is_seen and any(entry.labelled())
    if entry.name and not (site and site.name):
        hidden = site.hidden if site else is_hidden
        site = drawn.sites[entry.at] = Site(site.kind if site else "", entry.name, hidden)
    entry.name = entry.name or (site.name if site else "")
    if entry.inn and not (site and site.hidden):
        drawn.patches[entry.at] = SETTLEMENT


class _Reader:
    def __init__(
        self,
        written: Written,
        rulebook: Rulebook,
        dice: Dice,
        places: dict[str, Cell],
        findings: Findings,
    ) -> None:
        self.written, self.parts, self.rulebook = written, written.parts, rulebook
        self.dice, self.places, self.findings = dice, places, findings

    def entry(self, at: Cell) -> KeyEntry:
        entry = KeyEntry(
            at,
            name=self._filled(" ".join(filter(None, self.parts["name"][-1:])))[:200],
            landmark=self._told("Landmark", " ".join(self.parts["landmark"])),
            hidden=self._told("Hidden", " ".join(self.parts["hidden"])),
            secret=" ".join(map(self._for_referee, self.parts["secret"])),
            treasure=self._treasure(),
            lair=self._played("lair"),
            scene=self._played("scene"),
            encounters=[self._encounter(row) for row in self._listed("encounters")],
            wares=list(filter(None, map(self._ware, self._listed("wares")))),
        )
        if names.find(entry.name, self.parts["terrain"]):  # then it is only a word for the ground
            entry.name = ""
        for label in "inn", "people", "rumours", "work":
            setattr(entry, label, [self._saying(line, label, at) for line in self.parts[label]])
        entry.text = "\n".join(map(self._for_referee, self.parts["text"]))
        return entry

    def _filled(self, text: str) -> str:
        return self.rulebook.tables.fill(text, self.dice).replace("\n", "; ")

    def _rolled(self, text: str) -> str:
        return with_dice_rolled(self._filled(text), self.dice)

    def _told(self, label: str, text: str) -> str:
        told, aside = split_asides(self._filled(text))
        self.parts["text"] += [f"{label}, aside: {aside}"] if aside else []
        return with_dice_rolled(told, self.dice)

    def _treasure(self) -> list[str]:
        """Words that only describe a find, as in `200gp in a chest, cursed`, are its note."""
        rows: list[str] = []
        for row in map(self._rolled, self._listed("treasure")):
            told, aside = split_asides(row)
            if coin := re.fullmatch(rf"({_SUM}) (?!and )(.+)", told, re.IGNORECASE):
                told, aside = coin[1], f"{coin[2]} {aside}".strip()
            if rows and re.fullmatch(r"[a-z]+ed", told):
                rows[-1] += f" ({told})"
            elif told:
                rows.append(f"{told} ({aside})" if aside else told)
        return rows

    def _for_referee(self, text: str) -> str:
        """Its dice stay beside their totals, since they may be for harm that is yet to come."""
        return with_dice_rolled(self._filled(text), self.dice, keep=True)

    def _listed(self, label: str) -> list[str]:
        parted = (
            re.split(r";" if ";" in line else r",\s(?![^()]*\))", line.rstrip("."))
            for line in self.parts[label]
        )
        return [each.strip() for line in parted for each in line if each.strip()]

    def _encounter(self, row: str) -> str:
        is_table = row in self.rulebook.tables and self.rulebook.meaning(row, None)[0] is None
        return f"[[{row}]]" if is_table else row

    def _played(self, label: str) -> str:
        """A lair's creature, or a scene. Mere description is left for the Referee."""
        if not (row := self._rolled(" ".join(self.parts[label])).rstrip(".")):
            return ""
        thing, told, _ = self.rulebook.meaning(row, None)
        if isinstance(thing, Creature) or counted(told)[0] or (thing and label == "scene"):
            return row
        wanted = "a creature that is known, or a number of any" if label == "lair" else "a scene"
        said = f"{names.quote(row)} is not {wanted}, so it is only the Referee's note."
        self.findings.warn(self.written.where, said)
        self.parts["text"].append(f"{label.capitalize()}: {row}")
        return ""

    def _ware(self, row: str) -> Ware | None:
        row = self._told(f"Wares, {row}", re.sub(rf"\(({_SUM})\)", r"\1", row))
        priced = _PRICED.fullmatch(row)
        number, name = counted(priced[1] if priced else row)
        item = self.rulebook.item(name)
        if not priced and item.name not in self.rulebook.items:
            said = f"{names.quote(row)} has no price, so it is not for sale. Write: {name} 5cp"
            self.findings.warn(self.written.where, said)
            self.parts["text"].append(f"Wares: {row}")
            return None
        if number is None:
            number = 1 if item.kind == "gear" else PLENTY
        return Ware(
            item.name, min(number, PLENTY), parse_money(priced[2]) if priced else item.price
        )

    def _saying(self, line: str, label: str, at: Cell) -> Saying:
        told, note = split_asides(self._rolled(line))
        if label in ("inn", "people"):
            return Saying(told, note)
        about = next((cell for cell in _named(self.places, told, note) if cell != at), None)
        sums = re.findall(_SUM, told, re.IGNORECASE) if label == "work" else []
        if sums and about is None:
            said = "names no other place, so you must judge when it is done, and pay for it."
            self.findings.warn(self.written.where, f"{names.quote(told)} {said}")
        return Saying(told, note, about, parse_money(sums[-1]) if sums else 0)


def _named(places: dict[str, Cell], told: str, note: str) -> Iterable[Cell]:
    """The keyed places that some words mean: by address, and then by name."""
    words = re.findall(r"[\w'’.-]+", f"{told} {note}")
    phrases = (
        names.name_key(re.sub(r"['’]s$|\.$", "", " ".join(words[start : start + length])))
        for start, word in enumerate(words)
        for length in range(_LONGEST_NAME if word[0].isupper() or word == "the" else 0, 0, -1)
    )
    found = chain(_ADDRESS.findall(f"{note} {told}"), phrases)
    return (places[each] for each in found if each and each in places)
