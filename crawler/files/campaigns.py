"""Campaign files, and making a `Campaign` of one."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

import tomli

from crawler.base import hexes, names
from crawler.base.disk import DATA, is_file, is_folder, real_path
from crawler.base.errors import Malformed, Refusal
from crawler.base.rolling import Tables
from crawler.content.goods import parse_money
from crawler.content.rulebook import Rulebook
from crawler.engine.rules import outset
from crawler.files import (
    arc_checks,
    foreign,
    key_text,
    keys,
    procedures,
    rulebooks,
    shapes,
    textmapper,
)
from crawler.files.findings import Findings
from crawler.files.rulebook_checks import Checker
from crawler.files.sources import Sources
from crawler.state.campaign import RUMOURS, WEATHER, Campaign
from crawler.state.settings import Extras, Origin, Settings
from crawler.world.atlas import Atlas
from crawler.world.drawn_map import DrawnMap

STARTER: Final = "starter"


class _Key(NamedTuple):
    path: Path
    entries: list[key_text.Written]
    preface: str


@cache
def shipped() -> dict[str, dict[str, Any]]:
    """The keys of each campaign that comes with Hexcrawler, the starter first."""
    paths = sorted((DATA / "campaigns").glob("*.toml"), key=lambda p: (p.stem != STARTER, p.stem))
    return {path.stem: tomli.loads(path.read_text(encoding="utf-8")) for path in paths}


def _file_of(campaign: str) -> Path:
    path = Path(campaign)
    if path.suffix.lower() in (".txt", ".md"):
        raise Refusal(f"A campaign's file ends in .toml. For a map, use: --map {path}")
    if path.suffix or len(path.parts) > 1:
        return path
    if is_file(own := Path(f"{campaign}.toml")) and not names.find(campaign, shipped()):
        return own
    known = {name: name for name in shipped()} | {k["title"]: n for n, k in shipped().items()}
    return DATA / "campaigns" / f"{known[names.match(campaign, known, 'campaign')]}.toml"


def load(
    campaign: str | None = None,
    map_file: str | None = None,
    settings: Sequence[str] = (),
    seed: str = "",
) -> Campaign:
    """Make a campaign from a name or file, a map, and `KEY=VALUE` settings.

    With neither campaign nor map it is the starter. `seed` grows the map, if it is generated.
    Raises Problems, listing all that is wrong.
    """
    if map_file and map_file.lower().endswith(".toml"):
        raise Refusal(f"A map is Text Mapper text. For a campaign, use: --campaign {map_file}")
    sources, folder = Sources(), Path()
    origin = Origin(map_file=map_file and str(real_path(Path(map_file))), settings=list(settings))
    if campaign or not map_file:
        path = _file_of(campaign or STARTER)
        origin.campaign = path.stem if DATA / "campaigns" in path.parents else str(real_path(path))
        sources.add_file(path)
        folder = path.parent
    else:
        sources.settings["title"] = names.printable(Path(map_file).stem)[:80]
    if map_file:
        sources.settings = shapes.merge(sources.settings, {"map": map_file})
    sources.add_settings(settings)

    procedures.take(sources, folder)
    chosen, has_land = _settings(sources)
    has_other_map = map_file or sources.was_set("map")
    if has_other_map and folder == DATA / "campaigns" and not sources.was_set("key"):
        chosen.key = ""  # ours are for our own maps
    if folder == DATA / "campaigns" and (has_other_map or sources.was_set("key")):
        arc_checks.drop_places(chosen)
    arc_checks.drop_overridden(chosen, sources.was_set)
    key = _key(sources, chosen, folder, Path() if map_file else folder)
    rulebook, extras = _rulebook(sources, chosen, folder)
    extras.origin = origin
    _check_settings(sources, chosen, rulebook)
    procedures.check(sources, chosen, rulebook)
    folder = Path() if map_file else folder
    drawn = _drawn(sources, chosen, folder, rulebook, seed, key) if has_land else DrawnMap()
    # After any problem a key is not laid over the map, and its places would seem to be missing.
    if key:
        sources.findings.raise_any()
    if RUMOURS in chosen.replace and not sources.findings.problems:
        keys.spread_rumours(drawn, rulebook, seed)
    drawn.hex_miles, drawn.rivers = chosen.hex_miles, chosen.rivers
    atlas = Atlas(drawn, rulebook.barriers)
    if atlas.walkable:
        _check_places(sources, chosen, atlas, rulebook)
    elif atlas.terrain:
        sources.complain(("map",), "It has no land to start on. Add a hex such as: 0101 plains")
    sources.findings.raise_any()
    made = Campaign(chosen, atlas, rulebook, extras, sources.findings.warnings)
    _check_outset(sources, made)
    return made


def read_map(path: Path) -> tuple[DrawnMap, list[str]]:
    """A map by itself, and any warnings."""
    findings, rulebook = Findings(), rulebooks.load()
    if is_key(path):
        drawn = _keyed(None, _Key(path, *key_text.read(path)), rulebook, None, "", findings)
    else:
        drawn = textmapper.read(foreign.read_text(path), path, rulebook, None, findings)
    findings.raise_any()
    return drawn, findings.warnings


def is_key(path: Path) -> bool:
    """Whether a file is a hex key, and not a map. A map's lines have no sentences in them."""
    if is_folder(path) or path.suffix.lower() in (".csv", ".tsv"):
        return bool(key_text.read(path)[0])
    text = foreign.read_text(path)
    if textmapper.holds_map(text):
        return False
    if path.suffix.lower() != ".md":
        hex_lines = re.findall(r"(?m)^\d{4}\S*\s(.*)", re.sub(r'"[^"\n]*"| #.*', "", text))
        prose = sum(
            bool(re.search(r"[a-z]\.( |$)|^[—–]|^[A-Z]\w+ [A-Z]", each)) for each in hex_lines
        )
        return prose * 2 > len(hex_lines)
    entries = key_text.parse(text, path)[0]
    return bool(entries) and bool(re.search(r"(?im)^(#+ .*\d{4}|\| *hex|[-*]+ ?\**\d{4})", text))


def restore(settings: Settings, drawn: DrawnMap, extras: Extras) -> Campaign:
    """The campaign that a save holds."""
    rulebook = rulebooks.load(extras)
    return Campaign(settings, Atlas(drawn, rulebook.barriers), rulebook, extras)


def _settings(sources: Sources) -> tuple[Settings, bool]:
    """The settings, less any that are wrong, and whether those that make the map are right."""
    raw = shapes.merge({"party": {}}, sources.settings)
    if isinstance(raw["party"], dict):
        party = shapes.merge({"traveller": ""}, raw["party"])
        try:
            drawn = rulebooks.traveller(str(party.pop("traveller")), sources.sections)
            raw["party"] = shapes.merge(drawn, party)
        except Malformed as error:
            sources.attempt(("party", "traveller"), error)
            raw["party"] = party
    wrong = set()

    def complain(key: shapes.Key, message: str) -> None:
        wrong.add(names.name_key(str(key[0])))
        sources.complain(key, message)

    raw = shapes.tidy(raw, Settings, (), complain)
    return shapes.build(raw, Settings), not wrong & {"map", "generate", "subhexes"}


def _rulebook(sources: Sources, settings: Settings, folder: Path) -> tuple[Rulebook, Extras]:
    replace, encounters = dict[str, str](), dict[str, str]()
    for key, given, found in (
        ("replace", settings.replace, replace),
        ("encounters", settings.encounters, encounters),
    ):
        for name, reference in given.items():
            try:
                stock = rulebooks.stock_tables() if name.lower().startswith("stock") else []
                ours = [WEATHER, RUMOURS, *(t.name for t in [*rulebooks.our_tables(), *stock])]
                spelled = names.match(name, ours, "built-in table") if key == "replace" else name
                found[spelled] = sources.table(reference, folder)
            except Refusal as error:
                sources.attempt((key, name), error)
    settings.replace, settings.encounters = replace, encounters
    return sources.rulebook(settings)


def _check_settings(sources: Sources, settings: Settings, rulebook: Rulebook) -> None:
    checker = Checker(rulebook, sources.complain)
    for number, challenge in enumerate(settings.challenges):
        key = ("challenges", number)
        checker.effects((*key, "reward"), challenge.reward)
        for fragment in challenge.fragments:
            types = rulebook.house.fragments.types
            checker.named((*key, "fragments"), fragment.type, types, "type of Fragment")
        earlier = [each.name for each in settings.challenges[:number]]
        if names.find(challenge.name, [*rulebook.scenes, *rulebook.creatures, *earlier]):
            sources.complain((*key, "name"), "Something else has this name. Choose another.")
    arc_checks.check(checker, settings, strict=not sources.was_set("clocks"))
    try:
        parse_money(settings.party.purse if settings.party else "0cp")
    except Malformed as error:
        sources.attempt(("party", "purse"), error)


def _beside(folder: Path, name: str) -> Path:
    """A file that a campaign names, or else one of ours of that name."""
    ours = DATA / "maps" / name
    is_theirs = is_file(folder / name) or is_folder(folder / name)
    return ours if is_file(ours) and not is_theirs else folder / name


def _key(sources: Sources, settings: Settings, folder: Path, map_folder: Path) -> _Key | None:
    """The key, read before the rulebook is made, since its links bring tables with them."""
    try:
        if settings.key:
            path = _beside(Path() if sources.was_set("key") else folder, settings.key)
        elif not (settings.map and is_key(path := _beside(map_folder, settings.map))):
            return None
        key = _Key(path, *key_text.read(path))
        if not key.entries:
            raise Malformed(f"{path} holds no entry. One begins like: ## 0304 The Old Mill")
    except Refusal as error:
        if settings.key:
            sources.attempt(("key",), error)
        return None  # a map's faults are told when it is read
    linked = cache(sources.linked)
    keys.link(key.entries, lambda target, entry: linked(target, entry.file))
    settings.map = settings.map if settings.key else ""
    settings.key = path.name
    return key


def _drawn(
    sources: Sources,
    settings: Settings,
    folder: Path,
    rulebook: Rulebook,
    seed: str,
    key: _Key | None,
) -> DrawnMap:
    drawn, findings = None, sources.findings
    try:
        if settings.map:
            if sources.was_set("generate"):
                mend = "Choose a campaign that grows its own, such as borderland."
                sources.complain(("generate",), f"The map is read from a file. {mend}")
            path = _beside(folder, settings.map)
            settings.map = path.name
            text = foreign.read_text(path)
            drawn = textmapper.read(text, path, rulebook, settings.sub_hexes, findings)
        elif settings.generate:  # which rolls on tables, so they must be sound
            if findings.problems:
                return DrawnMap()
            drawn = _generated(settings, rulebook, seed)
            seed = settings.generate.seed
            if settings.generate.stocked and not key:
                text = stocked(drawn, seed, rulebook, list(settings.factions))
                key = _Key(Path("the key"), *key_text.parse(text, Path("the key")))
        elif not key:
            if not settings.key:
                sources.complain(
                    ("map",), 'Give the campaign a map = "FILE", or a [generate] table.'
                )
            return DrawnMap()
        if key and not findings.problems:
            return _keyed(drawn, key, rulebook, settings.sub_hexes, seed, findings)
    except Refusal as error:
        sources.attempt(("map" if settings.map else "key" if key else "generate",), error)
    return drawn or DrawnMap()


def _keyed(
    drawn: DrawnMap | None,
    key: _Key,
    rulebook: Rulebook,
    sub_hexes: int | None,
    seed: str,
    findings: Findings,
) -> DrawnMap:
    """A map with its key. With no map, the key's own terrain is one."""
    if drawn is None:
        if not (text := keys.as_map(key.entries)):
            mend = "Give each entry a Terrain, or name it as a campaign's key, beside a map."
            raise Malformed(f"{key.path} is a key with no terrain, so it is no map. {mend}")
        drawn = textmapper.read(text, key.path, rulebook, sub_hexes, findings)
    drawn.preface = key.preface
    keys.lay_over(drawn, key.entries, rulebook, seed, findings)
    return drawn


def stocked(drawn: DrawnMap, seed: str, rulebook: Rulebook, factions: Sequence[str] = ()) -> str:
    """A new key for a map, in Markdown. A user's table takes the place of ours of its name."""
    from crawler.world import stocking

    tables = Tables([*rulebooks.stock_tables(), *rulebook.tables])
    return stocking.write_key(drawn, seed, tables, factions)


def _generated(settings: Settings, rulebook: Rulebook, seed: str) -> DrawnMap:
    from crawler.world import generation

    plan = settings.generate
    assert plan
    plan.seed = plan.seed or seed
    size = generation.parse_size(plan.size)
    made = generation.generate(
        size, plan.seed, settings.sub_hexes or 7, rulebook.tables, plan.heart
    )
    address = hexes.grid(made.drawn.sub_hexes).address
    settings.start = settings.start or address(made.start)
    settings.goal = settings.goal or address(made.goal)
    return made.drawn


def _check_places(sources: Sources, settings: Settings, atlas: Atlas, rulebook: Rulebook) -> None:
    if names.name_key(settings.goal) == "none":
        settings.goal = ""
    for challenge in settings.challenges:
        if names.name_key(challenge.place) == "goal":
            challenge.place = settings.goal
    bare = Campaign(Settings(), atlas, rulebook, Extras())
    places: list[tuple[shapes.Key, str]] = [
        (("start",), settings.start),
        (("goal",), settings.goal),
    ]
    places += [(("challenges", n, "place"), c.place) for n, c in enumerate(settings.challenges)]
    places += [(("revealed",), place) for place in settings.revealed]
    places += [(("regions", n), place) for n, area in settings.regions.items() for place in area]
    places += arc_checks.places(settings)
    for key, place in places:
        try:
            if key[0] in ("revealed", "regions"):
                bare.area(place)
            elif key[0] in ("clocks", "endings"):
                bare.place(place)
            elif place:
                bare.ground(place, str(key[-1]))
        except Malformed as error:
            sources.attempt(key, error)


def _check_outset(sources: Sources, campaign: Campaign) -> None:
    party = outset.muster(campaign)
    if party.immobile:
        said = f"This fills {party.slots_used} of {party.slots} slots, so the party cannot move."
        sources.complain(("party",), f"{said} Carry less, or raise party.slots.")
    sources.findings.raise_any()
