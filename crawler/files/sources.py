"""Gathering a user's TOML files and --set keys into one set of settings and content."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from crawler.base import names
from crawler.base.disk import is_file, real_path
from crawler.base.errors import Malformed, Problems, Refusal
from crawler.base.notation import looks_like_dice
from crawler.base.rolling import Tables
from crawler.base.tables import CALL, Table
from crawler.content.rulebook import Rulebook
from crawler.files import rulebook_checks, rulebooks, shapes, table_checks, toml_tables
from crawler.files.findings import Findings, at_line
from crawler.files.shapes import Key
from crawler.files.table_files import READERS, Shelf, is_file_reference, label_of, split
from crawler.files.toml_files import TomlFile, dotted
from crawler.state.campaign import BUILT_IN
from crawler.state.settings import Extras, Settings

_CONTENT = (*rulebooks.SECTIONS, "tables")
_NAMED_BY_ROWS = ("creatures", "items", "scenes")


class Sources:
    """Later files, and then --set, override earlier ones. Complaints name the right source."""

    def __init__(self, findings: Findings | None = None) -> None:
        self.findings = findings or Findings()
        self.settings: dict[str, Any] = {}
        self.sections: dict[str, Any] = {}
        self._files: list[TomlFile] = []
        self._set: list[Key] = []
        self._tables: dict[str, tuple[Table, Path]] = {}
        self._borrowed: dict[Path, dict[str, str]] = {}
        self._shelf = Shelf(self.findings)

    def complain(self, key: Key, message: str) -> None:
        if self.findings.is_full:
            return
        folded = tuple(names.name_key(str(part)) for part in key)
        if any(folded[: len(each)] == each[: len(folded)] for each in self._set):
            self.findings.problem(f"--set {dotted(key)}", message)
            return
        for depth in range(len(key), 0, -1):
            for file in reversed(self._files):
                if file.has(key[:depth]):
                    self.findings.problem(file.where(key), message)
                    return
        self.findings.problem(dotted(key), message)

    def was_set(self, key: str) -> bool:
        """Whether --set gave a key, or anything under it."""
        return any(each[0] == key for each in self._set)

    def attempt(self, key: Key, error: Refusal) -> None:
        """Record a refusal that came of following a key."""
        if isinstance(error, Problems):
            self.findings.problems += [p for p in error.problems if p not in self.findings.problems]
        else:
            self.complain(key, str(error))

    def add_file(self, path: Path, content_only: bool = False) -> None:
        file = TomlFile(path)
        self._files.append(file)
        match file.data:
            case {"calendar": {"seasons": dict(seasons)}}:
                self._shelf.seasons += seasons
        for typed, value in file.data.items():
            if names.name_key(typed) == "include" and not content_only:
                self.include(value, path.parent)
            elif content_only and not names.find(typed, _CONTENT):
                self.complain((typed,), names.unknown(typed, _CONTENT, "section"))
        self._files.sort(key=lambda each: each is file)  # its own keys stand over those included
        data = {k: v for k, v in file.data.items() if names.name_key(k) != "include"}
        self._add(data, file, content_only)

    def lay_under(self, path: Path, allowed: Collection[str]) -> None:
        """Take a file's content, and its `allowed` settings, where nothing has given them yet."""
        given = self.settings, self.sections, self._tables, self._files
        self.settings, self.sections, self._tables, self._files = {}, {}, {}, []
        try:
            self.add_file(path)
            for typed in [typed for typed in self.settings if not names.find(typed, allowed)]:
                self.complain((typed,), names.unknown(typed, [*_CONTENT, *allowed], "section"))
                del self.settings[typed]
        finally:
            self.settings = shapes.merge(_rooted(self.settings, path.parent), given[0])
            self.sections = shapes.merge(self.sections, given[1])
            self._tables |= given[2]
            self._files += given[3]

    def include(self, files: object, folder: Path) -> None:
        for name in files if isinstance(files, list) else str(files).split(","):
            try:
                if (path := folder / str(name).strip()).suffix.lower() in READERS:
                    self._shelf.take_all(path)
                else:
                    self.add_file(path, content_only=True)
            except Refusal as error:
                self.attempt(("include",), error)

    def add_settings(self, pairs: Sequence[str]) -> None:
        """Take `KEY=VALUE` pairs, where a key may be dotted."""
        for pair in pairs:
            key, equals, text = pair.partition("=")
            parts = [part.strip() for part in key.split(".")]
            if not equals or not all(parts):
                raise Malformed(f"{names.quote(pair)} is not a setting. Write KEY=VALUE: hour=22")
            self._set.append(tuple(map(names.name_key, parts)))
            value: Any = shapes.Typed(text.strip())
            if self._set[-1] == ("include",):
                self.include(value, Path())
                continue
            if self._set[-1][0] in ("map", "procedure"):  # unless it is here, it is one of ours
                value = str(Path(value).absolute()) if is_file(Path(value)) else value
            elif self._set[-1][0] in ("replace", "encounters") and is_file_reference(value):
                value = str(Path(value).absolute())
            self._check_named(parts)
            for part in reversed(parts):
                value = {part: value}
            self._add(value, None, content_only=False)

    def _check_named(self, parts: list[str]) -> None:
        """A slip in a creature's name would otherwise make a new one, which nothing meets."""
        section = names.find(parts[0], ("creatures", "items", "terrains", "travellers"))
        if section and parts[1:]:
            known = rulebooks.names_in(section, self.sections)
            if not names.find(parts[1], known) and names.nearest(parts[1], known, 0.85):
                self.complain((section, parts[1]), names.unknown(parts[1], known, section[:-1]))

    def _add(self, data: dict[str, Any], file: TomlFile | None, content_only: bool) -> None:
        for typed, value in data.items():
            section = names.find(typed, _CONTENT)
            if section == "tables":
                self._tables |= self._tables_in(value, file)
            elif section:
                self.sections = shapes.merge(self.sections, {section: value})
            elif not content_only:
                self.settings = shapes.merge(self.settings, {typed: value})

    def _tables_in(self, written: object, file: TomlFile | None) -> dict[str, tuple[Table, Path]]:
        if not isinstance(written, dict) or file is None:
            self.complain(("tables",), "Write each table in a file, as [tables.NAME].")
            return {}
        tables = {}
        for typed, raw in written.items():
            name, found = names.printable(typed), Findings()
            if table := toml_tables.read(name, raw, self.complain):
                table_checks.check_rows(table, "", found)
            for problem in found.problems if not self.findings.is_full else []:
                where = at_line(file.path, file.line_of(("tables", typed)))
                self.findings.problem("", where + problem)
            for warning in found.warnings:
                self.findings.warn("", f"{file.path}{warning}")
            tables[names.name_key(name)] = table or table_checks.stand_in(name), file.path
        return tables

    def table(self, reference: str, folder: Path) -> str:
        """The name under which a table, given by name or as `FILE#TABLE`, can be rolled."""
        if not is_file_reference(reference) or names.name_key(reference) in self._tables:
            known = [table for table, _ in self._tables.values()] + rulebooks.our_tables()
            return names.match(reference, (table.name for table in known), "table")
        path, wanted = split(reference, folder)
        if path.suffix.lower() != ".toml":
            return self._shelf.take(path, wanted)
        if real_path(path) not in self._borrowed:
            self._borrowed[real_path(path)] = self._borrow(path)
        own = self._borrowed[real_path(path)]
        if not own:
            raise Malformed(f"{path} holds no table. Write one as [tables.NAME].")
        if not wanted and len(own) > 1:
            listed = "".join(f"\n  {name}" for name in own)
            raise Malformed(f"{path} holds {len(own)} tables. Name one, as {path}#NAME:{listed}")
        return own[names.match(wanted, own, "table") if wanted else next(iter(own))]

    def _borrow(self, path: Path) -> dict[str, str]:
        """Take a TOML file's tables and what they name, hiding nothing that is here already.

        Returns the name that each of its tables goes by: `file.toml#Name`, if its own is taken.
        """
        other = Sources(self.findings)
        other.add_file(path)
        self._files[:0] = other._files
        named = {part: raw for part, raw in other.sections.items() if part in _NAMED_BY_ROWS}
        self.sections = shapes.merge(named, self.sections)
        label = label_of(path, sum(each.name == path.name for each in self._borrowed))
        ours = {names.name_key(table.name) for table in rulebooks.our_tables()}
        theirs = {
            folded: table.name
            if folded not in ours
            and (
                folded not in self._tables or real_path(self._tables[folded][1]) == real_path(file)
            )
            else f"{label}#{table.name}"
            for folded, (table, file) in other._tables.items()
        }

        def call(found: re.Match[str]) -> str:
            return f"[[{name}]]" if (name := theirs.get(names.name_key(found[1]))) else found[0]

        for folded, (table, file) in other._tables.items():
            renamed = table.rewritten(theirs[folded], partial(CALL.sub, call))
            self._tables[names.name_key(renamed.name)] = renamed, file
        return {table.name: theirs[folded] for folded, (table, _) in other._tables.items()}

    def linked(self, target: str, beside: Path) -> str | None:
        return None if looks_like_dice(target) else self._shelf.linked(target, beside)

    def all_tables(self, path: Path) -> list[Table]:
        """Take and check every table of another tool's file."""
        own = set(self._shelf.take_all(path))
        return [table for table in self._shelf.tables() if table.name in own]

    def rulebook(self, settings: Settings | None = None) -> tuple[Rulebook, Extras]:
        """The rulebook that all this makes, less what is wrong with it, which is in `findings`."""
        settings = settings or Settings()
        sections = rulebooks.tidy(self.sections, self.complain)
        files = {table.name: file for table, file in self._tables.values()}
        own = [
            rulebook_checks.respell(table, ("tables", table.name), self.complain)
            for table, _ in self._tables.values()
        ]
        theirs = own + self._shelf.tables()
        known = Tables([*rulebooks.our_tables(), *theirs])
        for ours, name in settings.replace.items():
            copy = known[name].rewritten(ours)
            theirs.append(rulebook_checks.respell(copy, ("replace", ours), self.complain))
        extras = Extras(sections, theirs, None, settings.procedure in BUILT_IN, settings.bestiary)
        rulebook = rulebooks.load(extras)
        if own:
            table_checks.check_calls(own, rulebook.tables, lambda t: files[t.name], self.findings)
        if sections:
            rulebook_checks.Checker(rulebook, self.complain, settings.sub_hexes or 7).everything()
        for name in rulebook.prose:
            keys = {each.partition("@")[0] for each in rulebooks.our_prose()}
            if name.partition("@")[0] not in keys and not self.findings.is_full:
                self.complain(("prose", name), names.unknown(name, sorted(keys), "kind of prose"))
        return rulebook, extras


def _rooted(value: Any, folder: Path) -> Any:
    """Some settings, with each file that they name found from a folder."""
    if isinstance(value, dict):
        return {key: _rooted(each, folder) for key, each in value.items()}
    is_file_name = isinstance(value, str) and is_file_reference(value)
    return str(folder.absolute() / value) if is_file_name else value


def table_in_file(reference: str) -> tuple[str, Tables, list[str]]:
    """The name of the table at `FILE#TABLE`, all that it can call, and any warnings."""
    sources = Sources()
    name = sources.table(reference, Path())
    rulebook, _ = sources.rulebook()
    sources.findings.raise_any()
    return name, rulebook.tables, sources.findings.warnings
