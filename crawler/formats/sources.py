"""Gathering a user's TOML files and --set keys into one set of settings and content."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from crawler import names
from crawler.campaign import Extras
from crawler.content.rulebook import Rulebook
from crawler.errors import Malformed, Problems, Refusal
from crawler.formats import rulebook_checks, rulebooks, shapes, table_checks, toml_tables
from crawler.formats.findings import Findings
from crawler.formats.shapes import Key
from crawler.formats.table_files import Shelf, is_file_reference, split
from crawler.formats.toml_files import TomlFile, dotted
from crawler.tables import Table

_CONTENT = (*rulebooks.SECTIONS, "tables")


class Sources:
    """Later files, and then --set, override earlier ones. Complaints name the right source."""

    def __init__(self) -> None:
        self.findings = Findings()
        self.settings: dict[str, Any] = {}
        self.sections: dict[str, Any] = {}
        self._files: list[TomlFile] = []
        self._set: list[Key] = []
        self._tables: dict[str, tuple[Table, object]] = {}
        self._shelf = Shelf(self.findings)

    def complain(self, key: Key, message: str) -> None:
        folded = tuple(names.fold(str(part)) for part in key)
        if any(folded[: len(each)] == each[: len(folded)] for each in self._set):
            self.findings.problem(f"--set {dotted(key)}", message)
            return
        for depth in range(len(key), 0, -1):
            for file in reversed(self._files):
                if file.has(key[:depth]):
                    self.findings.problem(file.where(key), message)
                    return
        self.findings.problem(dotted(key), message)

    def attempt(self, key: Key, error: Refusal) -> None:
        """Record a refusal that came of following a key."""
        if isinstance(error, Problems):
            self.findings.problems += [p for p in error.problems if p not in self.findings.problems]
        else:
            self.complain(key, str(error))

    def add_file(self, path: Path, content_only: bool = False) -> None:
        file = TomlFile(path)
        self._files.append(file)
        included = file.data.get("include", []) if not content_only else []
        self.include(included, path.parent)
        for typed in file.data if content_only else ():
            if not names.find(typed, _CONTENT):
                self.complain((typed,), names.unknown(typed, _CONTENT, "section"))
        self._add({k: v for k, v in file.data.items() if k != "include"}, file, content_only)

    def include(self, files: object, folder: Path) -> None:
        for name in files if isinstance(files, list) else str(files).split(","):
            try:
                self.add_file(folder / str(name), content_only=True)
            except Refusal as error:
                self.attempt(("include",), error)

    def add_settings(self, pairs: Sequence[str]) -> None:
        """Take `KEY=VALUE` pairs, where a key may be dotted."""
        for pair in pairs:
            key, equals, text = pair.partition("=")
            parts = [part.strip() for part in key.split(".")]
            if not equals or not all(parts):
                raise Malformed(f"{names.quote(pair)} is not a setting. Write KEY=VALUE: hour=22")
            self._set.append(tuple(map(names.fold, parts)))
            value: Any = text.strip()
            if self._set[-1] == ("include",):
                self.include(value, Path())
                continue
            if self._set[-1][0] in ("map", "replace", "encounters") and is_file_reference(value):
                value = str(Path(value).absolute())
            for part in reversed(parts):
                value = {part: value}
            self._add(value, None, content_only=False)

    def _add(self, data: dict[str, Any], file: TomlFile | None, content_only: bool) -> None:
        for typed, value in data.items():
            section = names.find(typed, _CONTENT)
            if section == "tables":
                self._add_tables(value, file)
            elif section:
                self.sections = shapes.merge(self.sections, {section: value})
            elif not content_only:
                self.settings = shapes.merge(self.settings, {typed: value})

    def _add_tables(self, written: object, file: TomlFile | None) -> None:
        if not isinstance(written, dict) or file is None:
            self.complain(("tables",), "Write each table in a file, as [tables.NAME].")
            return
        for name, raw in written.items():
            if table := toml_tables.read(name, raw, self.complain):
                found = Findings()
                table_checks.check_rows(table, "", found)
                where = (
                    file.where(("tables", name)).partition(", tables")[0] if found.problems else ""
                )
                for problem in found.problems:
                    self.findings.problem("", where + problem)
                self._tables[names.fold(name)] = table, file.path

    def table(self, reference: str, folder: Path) -> str:
        """The name under which a table, given by name or as `FILE#TABLE`, can be rolled."""
        if not is_file_reference(reference):
            known = [table for table, _ in self._tables.values()] + rulebooks.our_tables()
            return names.match(reference, (table.name for table in known), "table")
        path, wanted = split(reference, folder)
        if path.suffix.lower() != ".toml":
            return self._shelf.take(path, wanted)
        if path not in [file.path for file in self._files]:
            self.add_file(path, content_only=False)
        own = [table.name for table, file in self._tables.values() if file == path]
        if not wanted and len(own) == 1:
            return own[0]
        self.findings.raise_any()
        if not wanted:
            listed = "".join(f"\n  {name}" for name in own)
            raise Malformed(f"{path} holds {len(own)} tables. Name one, as {path}#NAME:{listed}")
        return names.match(wanted, own, "table")

    def check_tables(self, path: Path) -> int:
        """Take every table of another tool's file. Returns how many there are."""
        count = self._shelf.take_all(path)
        self._shelf.tables()
        return count

    def book(self, replace: dict[str, str] | None = None) -> tuple[Rulebook, Extras]:
        """The rulebook that all this makes. `replace` maps our tables' names to the user's."""
        sections = rulebooks.tidy(self.sections, self.complain)
        theirs = [table for table, _ in self._tables.values()] + self._shelf.tables()
        self.findings.raise_any()
        by_name = {table.name: table for table in [*rulebooks.our_tables(), *theirs]}
        for ours, name in (replace or {}).items():
            table = by_name[name]
            theirs.append(Table(ours, table.dice, table.rows, loose=table.loose))
        theirs = [rulebook_checks.respell(table, self.complain) for table in theirs]
        extras = Extras(sections=sections, tables=theirs)
        book = rulebooks.load(extras)
        if theirs:
            files = {table.name: file for table, file in self._tables.values()}
            table_checks.check_calls(
                theirs, book.tables, lambda table: files.get(table.name, "replace"), self.findings
            )
        if sections:
            rulebook_checks.Checker(book, self.complain).everything()
        return book, extras
