"""The rulebook: our tables/ folder, with a user's own content laid over it."""

from functools import cache
from typing import Any, Final

import msgspec
import tomli

from crawler.base import names
from crawler.base.disk import DATA
from crawler.base.errors import Problems
from crawler.base.rolling import Tables
from crawler.base.tables import Table
from crawler.content.characters import Background, Knack, Traveller
from crawler.content.creatures import Creature
from crawler.content.goods import Item
from crawler.content.house import House, MapWords, Terrain
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Script
from crawler.content.tactics import Tactic
from crawler.content.travel import March, Sky, TravelCheck
from crawler.files import bestiary, shapes, toml_tables
from crawler.files.shapes import Complain
from crawler.files.toml_files import dotted
from crawler.state.settings import Extras

SECTIONS: Final[dict[str, Any]] = {
    "house": House,
    "words": MapWords,
    "terrains": dict[str, Terrain],
    "travellers": dict[str, Traveller],
    "creatures": dict[str, Creature],
    "items": dict[str, Item],
    "scenes": dict[str, Script],
    "prose": dict[str, list[str]],
    "backgrounds": dict[str, Background],
    "knacks": dict[str, Knack],
    "tactics": dict[str, Tactic],
    "travel": March,
    "checks": dict[str, TravelCheck],
    "weathers": dict[str, Sky],
}
"""The parts of a rulebook that a TOML file may hold, beside `tables`."""

_WORD_LISTS: Final = ("settlements", "sites", "lines")


def _read_folders(*folders: str) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = {}
    for path in sorted(path for each in folders for path in (DATA / "tables").glob(each)):
        if path.stem != "glossary":
            for section, entries in tomli.loads(path.read_text(encoding="utf-8")).items():
                sections.setdefault(section, {}).update(entries)
    return sections


@cache
def _ours() -> dict[str, dict[str, Any]]:
    return _read_folders("*.toml", "creatures/*.toml", "scenes/**/*.toml")


@cache
def our_prose() -> dict[str, list[str]]:
    """The narrator's lines. Only a journal needs them, so they are read apart from the rest."""
    return _read_folders("prose/*.toml")["prose"]


@cache
def stock_tables() -> list[Table]:
    """Likewise, only the making of a key needs these."""
    tables = _read_folders("stock/*.toml")["tables"]
    return [toml_tables.read_own(name, raw) for name, raw in tables.items()]


@cache
def our_glossary() -> dict[str, dict[str, str]]:
    return tomli.loads((DATA / "tables/glossary.toml").read_text(encoding="utf-8"))


@cache
def our_tables() -> list[Table]:
    return [toml_tables.read_own(name, raw) for name, raw in _ours()["tables"].items()]


def traveller(name: str, sections: dict[str, Any]) -> dict[str, Any]:
    """A ready-made party's sheet, as raw keys. With no name, the first."""
    theirs = {part: raw for part, raw in sections.items() if part == "travellers"}
    sheets = _laid_over("travellers", tidy(theirs, lambda key, message: None))  # told of later
    return dict(sheets[names.match(name, sheets, "traveller") if name else next(iter(sheets))])


def names_in(section: str, sections: dict[str, Any]) -> list[str]:
    theirs = sections.get(section)
    return [*_ours()[section], *(theirs if isinstance(theirs, dict) else ())]


def _laid_over(section: str, sections: dict[str, Any]) -> dict[str, Any]:
    ours, theirs = _ours().get(section, {}), sections.get(section, {})
    if section == "scenes":  # a scene is replaced whole, since its stages lean on one another
        touched = set(map(names.name_key, theirs))
        ours = {name: {} if names.name_key(name) in touched else raw for name, raw in ours.items()}
    if section == "words":  # a list of words is added to
        theirs = {
            part: [*ours[name], *(word for word in words if word not in ours[name])]
            if isinstance(words, list) and (name := names.find(part, _WORD_LISTS))
            else words
            for part, words in theirs.items()
        }
    return shapes.merge(ours, theirs) if theirs else ours


def tidy(sections: dict[str, Any], complain: Complain) -> dict[str, Any]:
    """Check a user's sections, and return each entry that they touch, whole and tidied."""
    tidied: dict[str, Any] = {}
    for section, theirs in sections.items():
        if not isinstance(theirs, dict):
            complain((section,), f"Write this as a [{section}] table.")
            continue
        merged = _laid_over(section, sections)
        if section not in ("house", "words", "travel"):
            touched = set(map(names.name_key, theirs))
            merged = {name: raw for name, raw in merged.items() if names.name_key(name) in touched}
        fitting = shapes.tidy(merged, SECTIONS[section], (section,), complain)
        if fitting is not shapes.MISFIT:
            tidied[section] = fitting
    return tidied


def _terrains(sections: dict[str, Any]) -> dict[str, Any]:
    """Each terrain, with the keys of whatever it is like under its own."""
    terrains = _laid_over("terrains", sections)

    def whole(name: str, *seen: str) -> dict[str, Any]:
        like = names.find(terrains[name].get("like", ""), terrains.keys() - {name, *seen})
        base = whole(like, name, *seen) if like else {}
        return {**base, **terrains[name], **({"like": base.get("like") or like} if like else {})}

    return {name: whole(name) for name in terrains}


def _build(section: str, sections: dict[str, Any]) -> Any:
    """A user's part is checked already. Ours is checked only if it fails, which is quicker."""
    raw = _terrains(sections) if section == "terrains" else _laid_over(section, sections)
    if section == "house":  # a mode is whole as it is stored, and one speed may stand for several
        raw = raw | {"modes": raw["modes"] | sections.get("house", {}).get("modes", {})}
    try:
        return shapes.build(raw, SECTIONS[section])
    except msgspec.ValidationError as error:
        problems = []
        shapes.tidy(
            raw,
            SECTIONS[section],
            (section,),
            lambda key, said: problems.append(f"tables/, {dotted(key)}: {said}"),
        )
        raise Problems(problems or [f"tables/, {section}: {error}"]) from None


def load(extras: Extras | None = None) -> Rulebook:
    extras = extras or Extras()
    parts = {section: _build(section, extras.sections) for section in SECTIONS}
    tables = our_tables()
    if not extras.bestiary:
        tables = bestiary.without_any(tables, parts, _ours(), extras.sections)
    elif not extras.is_sigil:
        tables = bestiary.without_sigils(tables, parts)
    return Rulebook(**parts, tables=Tables([*tables, *extras.tables]), is_sigil=extras.is_sigil)
