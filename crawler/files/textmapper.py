"""Text Mapper maps: reading them."""

import html
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from crawler.base import hexes
from crawler.base.errors import Malformed
from crawler.base.hexes import HEX_PATTERN, Hex
from crawler.base.names import name_key, nearest, printable, quote
from crawler.base.notation import PLAIN_DASHES
from crawler.content.rulebook import Rulebook
from crawler.files.findings import Findings, at_line
from crawler.world.drawn_map import MOST_SUB_HEXES, REGIONS, SETTLEMENT, DrawnMap, Line, Site

SIZE_COMMENT: Final = "# sub-hexes:"
HIDDEN: Final = "hidden"

_PLACE: Final = re.compile(rf"{HEX_PATTERN}(\d\d|\.\d+)?(?:/(\d+))?[:,;]?", re.ASCII)
_POINT: Final = re.compile(rf"{HEX_PATTERN}(\d\d|\.\d+)?(?:-|$)", re.ASCII)
_LABEL: Final = re.compile(
    r"(?:(\w{1,20})=)?[\"“”„]([^\"“”„]*)[\"“”](?:\s*\d+)?((?:\s*[a-z]+\([^()\"“]*\))*)"
)
_STYLING: Final = re.compile(
    r"<|(?:text|glow|label|other|url|include|option)\b|\S+\s+(?:attributes|path|lib|xml)\b", re.I
)
_FENCE: Final = re.compile(r"^[ \t]*(`{3,}|~{3,})([^`\n]*)$", re.M)
# Not 01-10, which is far more often a row of a table.
_PLAINLY_A_HEX: Final = re.compile(r"(?:-?\d{4}|-\d\d-\d\d|-?\d\d+\.-?\d\d+)[\d./]*\s+\D")
_FIRST_WORD: Final = re.compile(r"([^\s,;\"“]*)[\s,;]*(.*)", re.DOTALL)
_ICON: Final = 1
_ASSUMED: Final = "plains"


@dataclass
class _Place:
    """All that is said of one hex or sub-hex."""

    line: int
    words: list[tuple[str, int]] = field(default_factory=list)
    """Each with its line."""
    labels: list[tuple[int, str]] = field(default_factory=list)
    """Each after its rank. The first of the lowest rank is the place's name."""


def read(
    text: str, file: object, rulebook: Rulebook, sub_hexes: int | None, findings: Findings
) -> DrawnMap:
    """Read a map, into hexes of so many sub-hexes: by default, as the map says, or 7."""
    said = re.search(rf"^{SIZE_COMMENT} *(1|7|19|37)\b", text, re.MULTILINE | re.IGNORECASE)
    reader = _Reader(file, rulebook, sub_hexes or (int(said[1]) if said else 7), findings)
    for number, line in enumerate(_map_in(text, file).split("\n"), 1):
        if (line := line.strip()) and not line.startswith("#"):
            reader.statement(number, line)
    return reader.finish()


def holds_map(text: str) -> bool:
    """Whether a Markdown note has a map in a fenced block."""
    return bool(_blocks(text))


def _map_in(text: str, file: object) -> str:
    """In an Obsidian note, the map is a fenced block. Its lines keep their numbers."""
    if not (blocks := _blocks(text)):
        return text
    if len(blocks) > 1:
        raise Malformed(f"{file} holds {len(blocks)} maps. Put the one that you want in a file.")
    return "\n" * text.count("\n", 0, blocks[0].start) + text[blocks[0]]


def _blocks(text: str) -> list[slice]:
    """The blocks marked as maps, or failing those the bare ones that look like maps."""
    blocks: dict[str, list[slice]] = {"text-mapper": [], "": []}
    fences = _FENCE.finditer(text if "```" in text or "~~~" in text else "")
    for opening in fences:
        end = next((fence.start() for fence in fences if fence[1].startswith(opening[1])), None)
        blocks.get(opening[2].strip().lower(), []).append(slice(opening.end(), end))
    return blocks["text-mapper"] or [block for block in blocks[""] if _looks_like_map(text[block])]


def _looks_like_map(text: str) -> bool:
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    lines = [line for line in lines if not (_STYLING.match(line) or _points(line.split()[0]))]
    return 2 * sum(bool(_PLAINLY_A_HEX.match(line)) for line in lines) >= max(1, len(lines))


class _Reader:
    def __init__(
        self, file: object, rulebook: Rulebook, sub_hexes: int, findings: Findings
    ) -> None:
        self.file, self.findings = file, findings
        self.grid = hexes.grid(sub_hexes)
        self.drawn = DrawnMap(sub_hexes=sub_hexes)
        self.hexes: dict[Hex, _Place] = {}
        self.parts: dict[tuple[Hex, int], _Place] = {}
        self.line_hexes = 0
        self.told: set[str] = set()
        words = rulebook.words
        # What a word means, and its rank: our own name, then an icon, then a colour.
        self.terrains = {
            name_key(word): (rank, terrain)
            for rank, meanings in (
                (0, words.colours),
                (_ICON, {name: name for name, each in rulebook.terrains.items() if each.like}),
                (_ICON, words.terrain),
                (2, {name: name for name, each in rulebook.terrains.items() if not each.like}),
            )
            for word, terrain in meanings.items()
        }
        self.kinds = {name: terrain.kind for name, terrain in rulebook.terrains.items()}
        self.sites = {name_key(word): word for word in (*words.sites, *words.settlements)}
        self.settlements = words.settlements
        self.line_kinds = {name_key(word): word for word in words.lines}
        self.aliases = {name_key(word): name_key(meant) for word, meant in words.aliases.items()}
        self.place_words = {*self.terrains, *self.sites, *REGIONS, HIDDEN}

    def problem(self, number: int, message: str) -> None:
        self.findings.problem(at_line(self.file, number), message)

    def warn_once(self, topic: str, number: int, message: str) -> None:
        if topic not in self.told:
            self.told.add(topic)
            self.findings.warn(at_line(self.file, number), message)

    def statement(self, number: int, line: str) -> None:
        first, rest = _FIRST_WORD.findall(line)[0]
        first = first if first.isascii() else first.translate(PLAIN_DASHES)
        if place := _PLACE.fullmatch(first):
            self._place(number, place, rest)
        elif points := _points(first):
            if all(self._is_on_the_ground(number, point) for point in points):
                self._line(number, list(map(Hex.matched, points)), rest)
        elif first.lower() == "license":
            self.drawn.credit = _clean(re.sub(r"<[^<>]*>", "", rest))
        elif option := re.match(r"(?i)option\s+(swap-even-odd|horizontal)", line):
            self.problem(
                number,
                f"'option {option[1]}' changes which hexes touch, and is not supported. "
                "Draw the map with flat tops and the even columns lower.",
            )
        elif _STYLING.match(line):
            return
        elif re.match(r"-?\d", first):
            self.problem(number, f"{quote(first)} is not a coordinate. Write 0304, or 112.104.")
        else:
            self.warn_once(line, number, f"{quote(line)} is no hex, line or style. It is skipped.")

    def _is_on_the_ground(self, number: int, found: re.Match[str]) -> bool:
        if level := (found[5] or "").strip(".0"):
            self.warn_once("levels", number, "levels other than 00 are skipped.")
        return not level

    def _place(self, number: int, found: re.Match[str], rest: str) -> None:
        if not self._is_on_the_ground(number, found):
            return
        hex_ = Hex.matched(found)
        if found[6] is None:
            place = self.hexes.setdefault(hex_, _Place(number))
            if len(self.hexes) * self.grid.size > MOST_SUB_HEXES:
                raise Malformed(
                    f"{self.file} is too large: the limit is {MOST_SUB_HEXES:,} sub-hexes."
                )
        elif len(found[6]) < 3 and int(found[6]) < self.grid.size:
            place = self.parts.setdefault((hex_, int(found[6])), _Place(number))
        elif not self.grid.radius:
            said = "what is said of sub-hexes is skipped, on whole hexes, but for their sites."
            self.warn_once("sub-hexes", number, said)
            words, labels = self._words_and_labels(number, rest)
            place = self.hexes.setdefault(hex_, _Place(number))
            if not place.labels:
                place.words += [(w, number) for w in words if name_key(w) not in self.terrains]
                place.labels += labels
            return
        else:
            last = self.grid.size - 1
            self.problem(number, f"Sub-hexes run from /0 to /{last}. Mend it, or set sub_hexes.")
            return
        words, labels = self._words_and_labels(number, rest)
        place.words += [(word, number) for word in words]
        place.labels += labels

    def _words_and_labels(self, number: int, rest: str) -> tuple[list[str], list[tuple[int, str]]]:
        if rest.replace("-", "").isalpha():
            return [rest], []
        # A label that is moved or turned is most often the title of a whole region.
        labels = [
            (0 if key else 2 if moved else 1, label)
            for key, text, moved in _LABEL.findall(rest)
            if key.lower() in ("", "name") and (label := _clean(text))
        ]
        rest = _LABEL.sub(" ", rest)
        if re.search(r"[\"“”„]", rest):
            self.problem(number, "A label's quotes are not closed. Close them.")
        words = re.split(r"[\s,;]+", rest.partition(" #")[0])
        return [w for w in words if w and not re.fullmatch(r"[\d.%]+|.*[=(].*", w)], labels

    def _line(self, number: int, points: list[Hex], rest: str) -> None:
        words, labels = self._words_and_labels(number, rest)
        is_hidden = HIDDEN in map(name_key, words)
        words = [word for word in words if name_key(word) != HIDDEN]
        known = (key for word in words for key in self._keys(word, self.line_kinds) or ())
        kind = self.line_kinds.get(next(known, ""))
        if kind is None:
            kind = re.sub(r"^[\W\d]+|[^\w-]", "", words[0].lower() if words else "") or "line"
            self.warn_once(kind, number, f"a {quote(kind)} line is drawn, but has no effect.")
        run = points[:1]
        for a, b in pairwise(points):
            run += a.line_to(b)[1:]
            if (self.line_hexes + len(run)) * (self.grid.radius * 2 + 1) > MOST_SUB_HEXES:
                raise Malformed(f"{self.file}: its lines cross over {MOST_SUB_HEXES:,} sub-hexes.")
        self.line_hexes += len(run)
        centres = list(map(self.grid.centre, run))
        self.drawn.lines.append(Line(kind, centres, _name(labels), is_hidden))

    def finish(self) -> DrawnMap:
        drawn, grid = self.drawn, self.grid
        for hex_, place in self.hexes.items():
            centre = grid.centre(hex_)
            drawn.hexes[centre] = self._describe(centre, place, _ASSUMED) or _ASSUMED
        for (hex_, part), place in self.parts.items():
            if hex_ not in self.hexes:
                self.problem(place.line, f"Hex {hex_} is not on the map. Add a line: {hex_} plains")
                continue
            centre = grid.centre(hex_)
            cell = centre + grid.offsets[part]
            if terrain := self._describe(cell, place, drawn.hexes[centre]):
                drawn.patches[cell] = terrain
        drawn.patches = {
            cell: terrain
            for cell, terrain in drawn.patches.items()
            if terrain != drawn.hexes[grid.hex_of(cell)]
        }
        if not drawn.hexes and not self.findings.problems:
            self.problem(0, "It holds no hexes. A map has lines such as: 0101 forest")
        return drawn

    def _keys(self, word: str, known: Container[str]) -> list[str] | None:
        """The known words that make up one such as `hill_caves`. None if any part is unknown."""
        if name_key(word) in known:
            return [name_key(word)]
        keys, parts = [], re.split(r"[-_]+", word, maxsplit=5)
        while parts:
            longest_first = (
                (length, key)
                for length in range(len(parts), 0, -1)
                for key in _forms(name_key("".join(parts[:length])))
                if key in known or key in self.aliases
            )
            length, key = next(longest_first, (0, ""))
            key = key if key in known else self.aliases.get(key, key)
            if not length or (key and key not in known):
                return None
            keys += [key] if key else []
            del parts[:length]
        return keys

    def _describe(self, cell: int, place: _Place, otherwise: str) -> str | None:
        """Note a place's site and region. Returns its terrain, if any of its words gives one."""
        best, kind, unknown, is_hidden = (-1, ""), "", [], False
        for word, line in place.words:
            if (keys := self._keys(word, self.place_words)) is None:
                unknown.append((word, line))
                continue
            if meanings := [self.terrains[key] for key in keys if key in self.terrains]:
                # Of joined words the first icon tells: jungle_hill is forest, snow_field desert.
                rank, terrain = max(meanings, key=lambda meaning: meaning[0] >= _ICON)
                rank = rank if keys == [name_key(word)] else min(rank, _ICON)
                # Water is a background, on which Text Mapper's generators draw islands.
                if rank >= best[0] or (self.kinds.get(best[1]) == "water" and rank == _ICON):
                    best = rank, terrain
            keys = [key for key in keys if key not in self.terrains]
            if kind not in self.settlements:  # and the last site: capital_village is a village
                kind = next((self.sites[key] for key in keys[::-1] if key in self.sites), kind)
            is_hidden |= HIDDEN in keys
            for region in REGIONS:
                if region in keys:
                    self.drawn.regions[cell] = region
        for word, line in unknown:
            if name_key(word) not in self.told:
                said = f"{quote(word)} is an unknown word, so the place is {best[1] or otherwise}."
                near = len(self.told) < 200 and nearest(word, [*self.terrains, *self.sites], 0.8)
                mend = f"Did you mean '{near}'?" if near else "Quote a name; [words] adds a word."
                self.warn_once(name_key(word), line, f"{said} {mend}")
        if kind or place.labels:
            self.drawn.sites[cell] = Site(kind, _name(place.labels)[:200], is_hidden)
        if kind in self.settlements and not is_hidden:  # its ground would give it away
            self.drawn.patches[cell] = SETTLEMENT
        return best[1] or None


def _forms(key: str) -> Iterator[str]:
    """A word, then without its number, then in the singular."""
    yield key
    yield (key := key.rstrip("0123456789"))
    yield re.sub(r"(?<=sh|ch|ss|no)es$|(?<!s)s$", "", key)


def _points(text: str) -> list[re.Match[str]] | None:
    points, at = [], 0
    while found := _POINT.match(text, at):
        points.append(found)
        at = found.end()
    return points if at == len(text) and len(points) > 1 else None


def _name(labels: list[tuple[int, str]]) -> str:
    return min(labels, key=lambda label: label[0])[1] if labels else ""


def _clean(label: str) -> str:
    return " ".join(printable(html.unescape(label)).split())
