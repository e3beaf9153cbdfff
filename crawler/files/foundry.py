"""Roll tables from Foundry VTT, versions 9 to 13, in JSON or YAML."""

import ast
import html
import json
import re
from pathlib import Path
from typing import Any

import yaml

from crawler.base.errors import Malformed
from crawler.base.names import printable, quote
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.tables import Row, Table
from crawler.files import datasworn, ranges
from crawler.files.grids import Read

_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_BOUND = re.compile(r"(-?\d{1,9})(?:\.0+)?")
_LINK = re.compile(r"@(\w{1,20})\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_REFERENCE = re.compile(r"&Reference\[([^\[\]]*)\](?:\{([^{}]*)\})?", re.IGNORECASE)
_INLINE = re.compile(
    r"\[\[(?:/(\w+)\s+)?([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*){0,9})\]\](?:\{([^{}]*)\})?"
)
_ROLLS = (None, "r", "roll", "gmr", "gmroll", "br", "blindroll", "pr", "publicroll")


class _PlainLoader(yaml.BaseLoader):
    """Makes only text, lists and tables, so that a result of No is not False."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise ValueError("It repeats a part with *, which Foundry never does")
        return super().compose_node(parent, index)


def read(text: str, path: Path) -> list[Read]:
    try:
        if path.suffix.lower() == ".json":
            data = json.loads(text, strict=False, parse_int=str, parse_float=str)
        else:
            data = yaml.load(printable(text), _PlainLoader)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        said = " ".join(str(error).split())
        raise Malformed(f"{path}: cannot be read. {said}. Export it again.") from None
    if datasworn.is_datasworn(data):
        return datasworn.read(data, path)
    tables = data if isinstance(data, list) else [data]
    if not all(isinstance(each, dict) and isinstance(each.get("results"), list) for each in tables):
        raise Malformed(
            f"{path} is no Foundry roll table, nor Datasworn: it has no results or oracles."
        )
    return [_table(each, path) for each in tables]


def _string(data: dict[str, Any], *keys: str) -> str:
    values = (data.get(key) for key in keys)
    return next((v for v in values if isinstance(v, str) and v not in ("", "null", "~")), "")


def _table(data: dict[str, Any], path: Path) -> Read:
    name = printable(_string(data, "name")) or path.stem
    # Export Data drops a table's id, but leaves it in the file's name, and in its `_stats`.
    ids = [_string(data, "_id"), path.stem.rpartition("-")[2]]
    ids += re.findall(r"RollTable\.(\w+)", str(data.get("_stats", "")))
    found = Read(name, None, [path.stem, *ids], rank=2)
    where, rows = f"{path}, table {quote(name)}", []
    for number, result in enumerate(data["results"], 1):
        match result:
            case {"drawn": True | "true"}:
                continue
            case {"range": [str(low), str(high)]} if span := _span(low, high):
                rows.append(Row(*span, _text(result)))
            case _:
                found.findings.problem(f"{where}, result {number}", "Give it a range, like [1, 3].")
    try:
        if not (rows or found.findings.problems):
            raise Malformed(
                "It has no results left. Add or reset some in Foundry, and export it again."
            )
        if not found.findings.problems:
            formula = _string(data, "formula").strip()
            dice = _dice(formula) if formula else ranges.implied_dice(rows)
            found.table = Table(name, dice, rows, loose=True)
    except Malformed as error:
        found.findings.problem(where, str(error))
    return found


def _span(low: str, high: str) -> tuple[int, int] | None:
    first, last = _BOUND.fullmatch(low), _BOUND.fullmatch(high)
    return (
        (int(first[1]), int(last[1])) if first and last and int(first[1]) <= int(last[1]) else None
    )


def _text(result: dict[str, Any]) -> str:
    """A result's words, whichever version wrote it."""
    parts = [_plain(_string(result, key)) for key in ("name", "text", "description")]
    text = ": ".join(dict.fromkeys(filter(None, parts)))
    if _string(result, "type") in ("", "0", "text"):
        return text
    collection = _string(result, "documentUuid", "documentCollection", "collection")
    target = _string(result, "documentUuid", "documentId", "resultId")
    # A pack may hold anything, so its link is tried, and is only a label if it finds no table.
    is_pack = _string(result, "type") in ("2", "pack")
    return (
        _link(collection, target, text)
        if not is_pack or "table" in collection.lower()
        else _link("table", f"?{target}", text)
    )


def _link(collection: str, target: str, label: str) -> str:
    """A link to a table is a nested roll. A link to anything else is just its label."""
    identifier = target.rpartition(".")[2]
    label = re.sub(r"[][|]", "", label or identifier)
    return f"[[{identifier}|{label}]]" if identifier and "table" in collection.lower() else label


def _plain(markup: str) -> str:
    text = _TAG.sub("", re.sub(r"(?i)<(?=/p|br|/li|/div|/td|/h\d)", " <", printable(markup)))
    text = " ".join(html.unescape(text).split())
    text = _INLINE.sub(_inline_roll, text)
    text = _REFERENCE.sub(lambda found: found[2] or found[1].partition(" apply=")[0], text)
    return printable(_LINK.sub(lambda to: _link(to[1] + to[2], to[2], to[3] or ""), text))


def _inline_roll(found: re.Match[str]) -> str:
    command, formula, label = found[1], found[2].partition("#")[0], found[3]
    formula = re.sub(r"\[[^\]]*\]", "", formula).strip()
    if command in _ROLLS and (not label or looks_like_dice(label)):
        try:
            return f"[[{_dice(formula)}]]"
        except Malformed:
            pass  # a formula that only Foundry can work out stays as it is written
    formula = re.sub(r"(.*?)\s*\bdc=(\d+)", r"DC \2 \1", formula[:200])
    return label or re.sub(r"\b\w+=(true|false)\b|\b\w+=", "", formula).strip()


def _dice(formula: str) -> Notation:
    """A formula in our notation. In Foundry `x` explodes, `*` multiplies, and d66 is one die."""
    dice: list[str] = []

    def name(found: re.Match[str]) -> str:
        dice.append(re.sub(r"d(666?)\b", r"d0\1", found[0].replace("x", "!")))
        return f"_{len(dice) - 1}"

    def terms(node: ast.expr, times: int) -> list[str]:
        match node:
            case ast.Name(id):
                multiplier = f"x{abs(times)}" if abs(times) != 1 else ""
                return [f"{'-' if times < 0 else '+'}{dice[int(id[1:])]}{multiplier}"]
            case ast.Constant(int(number)):
                return [f"{number * times:+}"]
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return terms(left, times) + terms(
                    right, times if isinstance(sign, ast.Add) else -times
                )
            case ast.BinOp(ast.Constant(int(by)), ast.Mult(), other) | ast.BinOp(
                other, ast.Mult(), ast.Constant(int(by))
            ):
                return terms(other, times * by)
        raise ValueError

    try:
        sum_ = re.sub(
            r"\d*d(?:\d+|f)(?:k[hl]?\d*|x\d*)?", name, re.sub(r"\[[^\]]*\]", "", formula.lower())
        )
        if len(sum_) > 200:
            raise ValueError
        return Notation("".join(terms(ast.parse(sum_.strip(), mode="eval").body, 1)).lstrip("+"))
    except (ValueError, SyntaxError, IndexError):
        raise Malformed(f"{quote(formula)} is a formula that only Foundry can work out.") from None
