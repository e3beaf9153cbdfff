"""Oracles in Datasworn, the JSON form of Ironsworn's and Starforged's tables."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from crawler.base.errors import Malformed
from crawler.base.names import printable
from crawler.base.notation import Notation
from crawler.base.tables import Row, Table
from crawler.files.grids import Read

_LINK: Final = re.compile(r"\[([^\[\]]*)\]\((?:id:|datasworn:)?([^()]*)\)")
_TEMPLATE: Final = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")


class _Roll(Struct):
    oracle: str | None = None
    """None means the row's own table."""
    auto: bool = False
    number_of_rolls: int = 1


class _Range(Struct):
    min: int | None = None
    max: int | None = None


class _Row(_Range):
    roll: _Range | None = None
    text: str = ""
    text2: str | None = None
    text3: str | None = None
    oracle_rolls: list[_Roll] | None = None
    template: dict[str, str] | None = None


class _Oracle(Struct, rename={"id": "_id"}):
    """A table, or a collection of them."""

    id: str = ""
    name: str = ""
    dice: str = "1d100"
    rows: list[_Row] | None = None
    contents: dict[str, "_Oracle"] | None = None
    collections: dict[str, "_Oracle"] | None = None


def is_datasworn(data: object) -> bool:
    return isinstance(data, dict) and ("oracles" in data or "oracle_type" in data)


def read(data: dict[str, Any], path: Path) -> list[Read]:
    """Each oracle goes by its name, after as many of its collections' as tell it from the rest."""
    try:
        oracles = msgspec.convert(data.get("oracles", {"": data}), dict[str, _Oracle], strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(f"{path} is not Datasworn as we know it: {error}.") from None
    found = [each for oracle in oracles.values() for each in _tables(oracle, ())]
    endings = Counter(names[n:] for names, _ in found for n in range(len(names)))
    reads = []
    for names, oracle in found:
        tails = [names[n:] for n in reversed(range(len(names)))]
        name = ": ".join(next((tail for tail in tails if endings[tail] == 1), names))
        rows = [
            Row(span.min, span.max, _text(row, oracle.id))
            for row in oracle.rows or ()
            if (span := row.roll or row).min is not None and span.max is not None
        ]
        reads.append(Read(name, None, [oracle.id, *map("#".join, tails)], rank=2))
        try:
            reads[-1].table = Table(name, Notation(oracle.dice), rows)
        except Malformed as error:
            reads[-1].findings.problem(f"{path}, table {name}", str(error))
    return reads


def _tables(oracle: _Oracle, names: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], _Oracle]]:
    names = (*names, printable(oracle.name))
    if oracle.rows:
        yield names, oracle
    for within in oracle.contents, oracle.collections:
        for each in (within or {}).values():
            yield from _tables(each, names)


def _text(row: _Row, own: str) -> str:
    """A link to an oracle that the row rolls by itself gives way to the result. Any other roll
    that it asks for follows its words."""
    rolls = [
        (r.oracle or own, r.auto)
        for r in row.oracle_rolls or ()
        for _ in range(min(r.number_of_rolls, 9))
    ]

    def link(found: re.Match[str]) -> str:
        if (found[2], True) not in rolls:
            return found[1]
        rolls.remove((found[2], True))
        return f"[[{found[2]}|{found[1]}]]"

    if template := (row.template or {}).get("text"):
        return printable(_TEMPLATE.sub(lambda found: _call(found[1]), template))
    text = " — ".join(filter(None, (row.text, row.text2, row.text3)))
    text = _LINK.sub(link, " ".join(re.sub(r"__|\*\*", "", printable(text)).split()))
    calls = [_call(oracle) for oracle, _ in rolls]
    if calls and Row(0, 0, text).rolls_again():
        return "\n".join(calls)
    return " — ".join([text, *calls])


def _call(oracle: str) -> str:
    return f"[[{oracle}|{oracle.rpartition('/')[2].replace('_', ' ').title()}]]"
