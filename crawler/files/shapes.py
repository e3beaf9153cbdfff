"""Fitting what people type to our structs and dataclasses, and saying all that does not fit."""

import dataclasses
import datetime
import json
import re
import types
import typing
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeVar

import msgspec

from crawler.base import names
from crawler.base.circumstances import DEFAULT, When
from crawler.base.notation import Notation, decode_hook
from crawler.content.characters import Character

T = TypeVar("T")
Key = tuple[str | int, ...]
Complain = Callable[[Key, str], None]

MISFIT: Final = object()
"""What `tidy` makes of something that cannot be used at all."""


class Typed(str):
    """A value from the command line, where commas make a list. In a file they are only commas."""


_TYPES = {
    "int": "a whole number",
    "str": "text in quotes",
    "bool": "true or false",
    "float": "a number",
    "object": "a table of keys",
    "array": "a list",
}


def build(raw: object, kind: type[T]) -> T:
    """Make a struct from data that is known to fit."""
    return msgspec.convert(raw, kind, dec_hook=decode_hook)


def tidy(raw: Any, kind: Any, key: Key, complain: Complain) -> Any:
    """Return the data as `build` needs it: keys and words spelled our way, numbers as numbers.

    Whatever cannot be made to fit is complained of, by its key, and left out, so that the rest
    can still be built and checked.
    """
    bare = typing.get_args(kind)[0] if typing.get_origin(kind) is Annotated else kind
    origin, arguments = typing.get_origin(bare), typing.get_args(bare)
    if origin in (types.UnionType, typing.Union):
        return _tidy_union(raw, arguments, key, complain)
    if origin is Literal:
        return _one_of(raw, arguments, key, complain)
    if origin is dict and arguments[0] == When:
        return _tidy_cases(raw, arguments[1], key, complain)
    if isinstance(raw, dict) and origin is dict and raw:
        pairs = [
            (tidy(name, arguments[0], at, complain), tidy(each, arguments[1], at, complain))
            for name, each in raw.items()
            for at in [(*key, name)]
        ]
        return dict(pair for pair in pairs if MISFIT not in pair) or MISFIT
    if bare is Character and isinstance(raw, str):  # a name alone will do
        raw = {"name": raw}
    if isinstance(raw, dict) and has_keys(bare):
        return _tidy_struct(raw, bare, key, complain)
    if origin is list and isinstance(raw, Typed) and raw.startswith(("[{", '["')):
        with suppress(ValueError, RecursionError):
            raw = json.loads(raw)
    if origin is list and isinstance(raw, dict | int):  # one effect, or one hour, needs no brackets
        raw = [raw]
    if origin in (list, tuple) and isinstance(raw, str):
        parts = raw.strip("[]").split(",") if isinstance(raw, Typed) else [raw]
        raw = [part.strip() for part in parts if part.strip()]
    if origin in (list, tuple) and isinstance(raw, list) and raw:
        most = next((meta.max_length for meta in getattr(kind, "__metadata__", ())), None)
        if most and raw[most:]:
            complain(key, f"There can be {most} at most.")
            return MISFIT
        items = [tidy(each, arguments[0], (*key, n), complain) for n, each in enumerate(raw)]
        return MISFIT if MISFIT in items else items
    return _tidy_value(raw, kind, bare, key, complain)


def _tidy_cases(raw: Any, kind: Any, key: Key, complain: Complain, *within: str) -> dict[str, Any]:
    """A value for each circumstance. One alone is for all, and nested keys must all hold."""
    if not isinstance(raw, dict):
        value = tidy(raw, kind, (*key, *within), complain)
        words = [word for word in within if names.name_key(word) != DEFAULT]
        return {} if value is MISFIT else {names.printable(" + ".join(words)) or DEFAULT: value}
    cases = (_tidy_cases(each, kind, key, complain, *within, word) for word, each in raw.items())
    return {when: value for case in cases for when, value in case.items()}


def _tidy_value(raw: Any, kind: Any, bare: Any, key: Key, complain: Complain) -> Any:
    raw = str(raw) if isinstance(raw, Typed | datetime.date) else raw
    if bare is float and (part := re.fullmatch(r"(\d{1,4}) ?(?:/ ?([1-9]\d{0,3})|%)", str(raw))):
        raw = int(part[1]) / int(part[2] or 100)
    if bare is str and isinstance(raw, str | int) and not isinstance(raw, bool):
        raw = names.printable(str(raw))
    if bare is bool and isinstance(raw, str):
        raw = {"on": True, "yes": True, "off": False, "no": False}.get(raw.lower(), raw)
    try:
        value = msgspec.convert(raw, kind, strict=False, dec_hook=decode_hook)
    except msgspec.ValidationError as error:
        said = re.sub(r"`(\w+)`", lambda word: _TYPES.get(word[1], word[0]), str(error))
        said = said.partition(", got")[0]
        complain(key, said if bare is Notation else f"{said}, not {names.quote(str(raw))}.")
        return MISFIT
    return str(value) if bare is Notation else value


def _one_of(raw: Any, words: tuple[Any, ...], key: Key, complain: Complain) -> Any:
    by_name = {str(word): word for word in words}
    if (found := names.find(str(raw), by_name)) is None:
        complain(key, names.unknown(str(raw), by_name, "choice"))
        return MISFIT
    return by_name[found]


def _tidy_union(raw: Any, kinds: tuple[Any, ...], key: Key, complain: Complain) -> Any:
    if raw == "" and type(None) in kinds:
        return None
    kinds = tuple(kind for kind in kinds if kind is not type(None))
    if len(kinds) == 1:
        return tidy(raw, kinds[0], key, complain)
    if typing.get_origin(kinds[0]) is Literal:
        return _one_of(raw, sum(map(typing.get_args, kinds), ()), key, complain)
    by_tag = {kind.do: kind for kind in kinds}
    if not isinstance(raw, dict) or "do" not in raw:
        complain(key, 'An effect is written like { do = "harm", dice = "1d6" }.')
        return MISFIT
    tag = names.find(str(raw["do"]), by_tag)
    if tag is None:
        complain(key, names.unknown(str(raw["do"]), by_tag, "effect"))
        return MISFIT
    rest = {name: value for name, value in raw.items() if name != "do"}
    effect = _tidy_struct(rest, by_tag[tag], key, complain)
    return MISFIT if effect is MISFIT else {"do": tag, **effect}


class Field(NamedTuple):
    type: Any
    required: bool


def has_keys(kind: object) -> bool:
    """Whether something is a class that a file gives as a table of keys."""
    return isinstance(kind, type) and (
        issubclass(kind, msgspec.Struct) or dataclasses.is_dataclass(kind)
    )


@cache
def fields_of(kind: Any) -> dict[str, Field]:
    """The keys of a struct or a dataclass."""
    if issubclass(kind, msgspec.Struct):
        return {f.name: Field(f.type, f.required) for f in msgspec.structs.fields(kind)}
    hints = typing.get_type_hints(kind, include_extras=True)
    return {
        f.name: Field(hints[f.name], f.default is f.default_factory is dataclasses.MISSING)
        for f in dataclasses.fields(kind)
    }


def _tidy_struct(raw: dict[str, Any], kind: type, key: Key, complain: Complain) -> Any:
    fields, tidied = fields_of(kind), {}
    for typed, value in raw.items():
        if name := typed if typed in fields else names.find(typed, fields):
            tidied[name] = tidy(value, fields[name].type, (*key, typed), complain)
        else:
            complain((*key, typed), _unknown_key(typed, fields))
    required = [name for name, field in fields.items() if field.required]
    for name in required:
        if name not in tidied:
            complain(key, f"Add the key '{name}'.")
    fitting = {name: value for name, value in tidied.items() if value is not MISFIT}
    return fitting if all(name in fitting for name in required) else MISFIT


def _unknown_key(typed: str, fields: dict[str, Field]) -> str:
    """The key may only have been put a level too high."""
    for name, field in fields.items():
        for kind in (field.type, *typing.get_args(field.type)):
            if has_keys(kind) and (inner := names.find(typed, fields_of(kind))):
                if typing.get_origin(field.type) not in (list, dict):
                    return (
                        f"There is no key {names.quote(typed)} here. Did you mean '{name}.{inner}'?"
                    )
    return names.unknown(typed, fields, "key")


def merge(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Lay one set of keys over another, at every depth. Neither is changed."""
    merged = dict(base)
    spelled = {names.name_key(name): name for name in base}
    for typed, value in over.items():
        name = spelled.get(names.name_key(typed), typed)
        both = isinstance(value, dict) and isinstance(merged.get(name), dict)
        merged[name] = merge(merged[name], value) if both else value
    return merged
