"""Finding a table in a user's file, with all that it links to."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from crawler import names
from crawler.errors import Malformed, Refusal
from crawler.formats import table_checks
from crawler.formats.files import read_text
from crawler.formats.findings import Findings
from crawler.formats.grids import Read
from crawler.notation import looks_like_dice
from crawler.tables import CALL, Table, Tables

# Modules by name, so that each one's library is imported only for its own kind of file.
READERS: Final = {
    ".md": "markdown_tables",
    ".markdown": "markdown_tables",
    ".csv": "csv_tables",
    ".tsv": "csv_tables",
    ".json": "foundry",
    ".yml": "foundry",
    ".yaml": "foundry",
}
_FOUNDRY_ID: Final = re.compile(r"\w{16}")


def split(reference: str, folder: Path) -> tuple[Path, str]:
    """Read `FILE` or `FILE#TABLE`. Either may hold a # of its own."""
    for found in re.finditer("#|$", reference):
        path = folder / reference[: found.start()]
        if path.suffix.lower() in (*READERS, ".toml"):
            return path, reference[found.end() :]
    raise Malformed(
        f"{names.quote(reference)} is no file of tables. Those end in .toml, {', '.join(READERS)}."
    )


def is_file_reference(text: str) -> bool:
    return re.search(r"\.[A-Za-z]{2,8}(#|$)", text) is not None


class Shelf:
    """Other tools' tables, read as they are asked for.

    Each goes by `file.md#Name`, so that it can neither hide nor be taken for one of ours.
    """

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self._files: dict[Path, list[Read]] = {}
        self._labels: dict[Path, str] = {}
        self._taken: dict[str, tuple[Table, Path]] = {}
        self._waiting: list[tuple[Read, Path]] = []
        self._asked: set[str] = set()
        self._links: dict[tuple[str, Path], str | None] = {}

    def reads(self, path: Path) -> list[Read]:
        if (real := path.resolve()) not in self._files:
            module = import_module(f"crawler.formats.{READERS[path.suffix.lower()]}")
            read: Callable[[str, Path], list[Read]] = module.read
            self._files[real] = read(read_text(path), path)
            twins = sum(other.name == real.name for other in self._files)
            self._labels[real] = re.sub(r"[][|]", "", path.name) + "+" * (twins - 1)
        return self._files[real]

    def take(self, path: Path, wanted: str) -> str:
        """Take one table, and those that it calls. Returns the name that it goes by."""
        reads = self.reads(path)
        if not reads:
            raise Malformed(f"{path} holds no table.")
        read = _select(reads, wanted)
        if read is None and wanted:
            said = names.unknown(wanted, (each.name for each in reads), "table")
            raise Malformed(f"{path}: {said}")
        if read is None:
            listed = "".join(f"\n  {each.name}" for each in reads if each.rank)
            raise Malformed(f"{path} holds several tables. Name one, as {path}#NAME:{listed}")
        return self._ask_for(read, path)

    def take_all(self, path: Path) -> int:
        reads = self.reads(path)
        if not reads:
            raise Malformed(f"{path} holds no table.")
        for read in reads:
            if read.rank:
                self._ask_for(read, path)
        return len(reads)

    def _ask_for(self, read: Read, path: Path) -> str:
        name = f"{self._labels[path.resolve()]}#{re.sub(r'[][|]', '', read.name)}"
        if name not in self._asked:
            self._asked.add(name)
            self._waiting.append((read, path))
        return name

    def tables(self) -> list[Table]:
        """All that has been taken, linked up and checked."""
        while self._waiting:
            read, path = self._waiting.pop(0)
            for problem in read.findings.problems:
                self.findings.problem("", problem)
            if read.table:
                table_checks.check_rows(read.table, path, self.findings)
                rows = [replace(row, text=self._linked(row.text, path)) for row in read.table.rows]
                name = self._ask_for(read, path)
                self._taken[name] = Table(name, read.table.dice, rows, loose=read.table.loose), path
        tables = [table for table, _ in self._taken.values()]
        if not self.findings.problems:
            table_checks.check_calls(
                tables, Tables(tables), lambda table: self._taken[table.name][1], self.findings
            )
        return tables

    def _linked(self, text: str, path: Path) -> str:
        def link(call: re.Match[str]) -> str:
            target, label = call[1].strip(), call[2] or re.split(r"[#^]", call[1])[-1]
            if looks_like_dice(target):
                return f"[[{target}]]"
            if (target, path) not in self._links:
                self._links[target, path] = self._follow(target, label, path)
                if self._links[target, path] is None:
                    said = (
                        f"the link {names.quote(label)} finds no table, so it rolls as its label."
                    )
                    self.findings.warn(str(path), said)
            name = self._links[target, path]
            return f"[[{name}]]" if name else label

        return CALL.sub(link, text)

    def _follow(self, target: str, label: str, path: Path) -> str | None:
        """Look for a link's table in the file that it names, and then in its own."""
        file, _, heading = target.replace("^", "#").partition("#")
        heading = heading.lstrip("#")
        for other in _files_named(file, path):
            try:
                reads = self.reads(other)
            except Refusal:
                continue  # a link to something else altogether
            by_id = _FOUNDRY_ID.fullmatch(file) and other.suffix != ".md"
            if read := _select(reads, file if by_id else heading):
                return self._ask_for(read, other)
        names_a_page = bool(file and heading) or file.startswith("/")
        for wanted in [] if names_a_page else filter(None, (heading, file, label)):
            if read := _select(self.reads(path), wanted):
                return self._ask_for(read, path)
        return None


def _files_named(name: str, beside: Path) -> list[Path]:
    """The files near `beside` that a link may mean. Nothing is ever downloaded."""
    try:
        if READERS[beside.suffix.lower()] == "foundry":
            mark = re.compile(rb"_id\"?: *\"?" + re.escape(name.encode()))
            siblings = sorted(beside.parent.glob(f"*{beside.suffix}"))
            return [path for path in siblings if path.is_file() and mark.search(path.read_bytes())]
        paths = [beside.parent / (name + suffix) for suffix in ("", ".md") if name[:1] not in "/"]
        return [path for path in paths if path.suffix.lower() in READERS and path.is_file()]
    except (OSError, ValueError):
        return []


def _select(reads: list[Read], wanted: str) -> Read | None:
    """The one table that a name means or, with no name, the one that its file is for."""
    wanted = _key(wanted)
    for fits in (
        [read for read in reads if _key(read.name) == wanted],
        [read for read in reads if not wanted or wanted in map(_key, read.aliases)],
    ):
        best = [read for read in fits if read.rank == max(each.rank for each in fits)]
        if len(best) == 1:
            return best[0]
    return None


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() or name
