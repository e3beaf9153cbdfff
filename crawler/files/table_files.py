"""Finding a table in a user's file, with all that it links to."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Final

from crawler.base import names
from crawler.base.disk import is_file, read_text, real_path
from crawler.base.errors import Malformed, Refusal
from crawler.base.notation import looks_like_dice
from crawler.base.rolling import Tables
from crawler.base.tables import CALL, Table
from crawler.files import foreign, grids, table_checks
from crawler.files.findings import Findings
from crawler.files.grids import Read

# Modules by name, so that each one's library is imported only for its own kind of file.
READERS: Final = {
    ".md": "markdown_tables",
    ".markdown": "markdown_tables",
    ".csv": "csv_tables",
    ".tsv": "csv_tables",
    ".txt": "csv_tables",
    ".json": "foundry",
    ".yml": "foundry",
    ".yaml": "foundry",
}
_FOUNDRY_ID: Final = re.compile(r"""(?:_id["']?\s{0,9}:\s{0,9}["']?|RollTable\.)([\w/:]+)""")
_ROLL_ON: Final = re.compile(r"(?i)roll (?:again |once )?on (?:the )?([^][]{1,80}?)(?: table)?\.?")
"""It needs no brackets to name another table of its own file."""
_MOST_NOTES: Final = 50_000


def split(reference: str, folder: Path) -> tuple[Path, str]:
    """Read `FILE` or `FILE#TABLE`. Either may hold a # of its own."""
    for found in re.finditer("#|$", reference):
        path = folder / reference[: found.start()]
        if path.suffix.lower() in (*READERS, ".toml"):
            return path, reference[found.end() :]
        foreign.refuse(path)
    raise Malformed(
        f"{names.quote(reference)} is no file of tables. Those end in .toml, {', '.join(READERS)}."
    )


def is_file_reference(text: str) -> bool:
    return re.search(r"\.[A-Za-z]{2,8}(#|$)", text) is not None


def label_of(path: Path, twins: int) -> str:
    """What goes before the # in the names of a file's tables, after so many files of its name."""
    return _callable(path.name) + "+" * twins


def _callable(name: str) -> str:
    return " ".join(re.sub(r"[][|]", "", names.printable(name)).split())


class _File:
    """The tables of one file, no two of them with one name."""

    def __init__(self, path: Path, label: str, seasons: list[str]) -> None:
        module = import_module(f"crawler.files.{READERS[path.suffix.lower()]}")
        read_all: Callable[[str, Path], list[Read]] = module.read
        self.path, self.label = path, label
        self.reads = grids.by_circumstance(read_all(foreign.read_text(path), path), seasons)
        self._by_name: dict[str, Read] = {}
        seen: Counter[str] = Counter()
        for read in self.reads:
            name = read.name = _callable(read.name) or "table"
            while _key(read.name) in self._by_name:
                seen[_key(name)] += 1
                read.name = f"{name} {seen[_key(name)] + 1}"
            self._by_name[_key(read.name)] = read

    def select(self, wanted: str) -> Read | None:
        """The one table that a name means or, with no name, the one that the file is for."""
        return self._by_name.get(_key(wanted)) or self._by_alias.get(_key(wanted))

    @cached_property
    def _by_alias(self) -> dict[str, Read]:
        rivals: dict[str, list[Read]] = {}
        for read in sorted(self.reads, key=lambda read: -read.rank):
            for alias in {"", *map(_key, read.aliases)}:
                rivals.setdefault(alias, []).append(read)
        return {
            alias: best
            for alias, (best, *others) in rivals.items()
            if not others or others[0].rank < best.rank
        }


class Shelf:
    """Other tools' tables, read as they are asked for.

    Each goes by `file.md#Name`, so that it can neither hide nor be taken for one of ours.
    """

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.seasons: list[str] = []
        """A campaign's own, which may head a table's columns."""
        self._files: dict[Path, _File] = {}
        self._taken: dict[str, tuple[Table, Path]] = {}
        self._waiting: deque[tuple[Read, _File]] = deque()
        self._asked: set[str] = set()
        self._links: dict[tuple[str, _File], str | None] = {}
        self._ids: dict[tuple[Path, str], dict[str, list[Path]]] = {}
        self._notes: dict[Path, dict[str, list[Path]]] = {}

    def _file(self, path: Path) -> _File:
        if path.suffix.lower() not in READERS:
            raise Malformed(f"{path} is no file of tables.")
        if (real := real_path(path)) not in self._files:
            twins = sum(
                names.name_key(f.path.name) == names.name_key(path.name)
                for f in self._files.values()
            )
            self._files[real] = _File(path, label_of(path, twins), self.seasons)
        if not self._files[real].reads:
            raise Malformed(
                f"{path} holds no table. One needs a header, such as d6 and Result, and rows."
            )
        return self._files[real]

    def take(self, path: Path, wanted: str) -> str:
        """Take one table, and those that it calls. Returns the name that it goes by."""
        file = self._file(path)
        read = file.select(wanted)
        if read is None:
            names_of = {
                each.name: map(_key, [each.name, *each.aliases]) for each in file.reads if each.rank
            }
            fitting = [
                name for name in names_of if any(_key(wanted) in each for each in names_of[name])
            ]
            if not fitting:
                raise Malformed(f"{path}: {names.unknown(wanted, names_of, 'table')}")
            if fitting[1:]:
                listed = "".join(f"\n  {name}" for name in fitting)
                raise Malformed(f"{path} holds several tables. Name one, as {path}#NAME:{listed}")
            read = file.select(fitting[0])
        assert read
        return self._ask_for(read, file)

    def take_all(self, path: Path) -> list[str]:
        file = self._file(path)
        return [self._ask_for(read, file) for read in file.reads if read.rank]

    def linked(self, target: str, beside: Path) -> str | None:
        """Take the table with dice that a link in some other file means, if there is one."""
        page, _, heading = re.sub(r"#?\^", "#^", target).partition("#")
        for path in self._pages(page, beside) if page else [beside]:
            with suppress(Refusal):
                file = self._file(path)
                if (read := file.select(heading)) and (heading or read.rank > 1):
                    return self._ask_for(read, file)
        return None

    def _ask_for(self, read: Read, file: _File) -> str:
        name = f"{file.label}#{read.name}"
        if name not in self._asked:
            self._asked.add(name)
            self._waiting.append((read, file))
        return name

    def tables(self) -> list[Table]:
        """All that has been taken, linked up and checked."""
        while self._waiting:
            read, file = self._waiting.popleft()
            name = self._ask_for(read, file)
            table = table_checks.stand_in(name)
            for problem in read.findings.problems:
                self.findings.problem("", problem)
            if read.table:
                read.table.name = read.name
                table_checks.check_rows(read.table, file.path, self.findings)
                table = read.table.rewritten(name, partial(self._linked, file))
            self._taken[name] = table, file.path
        tables = [table for table, _ in self._taken.values()]
        table_checks.check_calls(
            tables, Tables(tables), lambda table: self._taken[table.name][1], self.findings
        )
        return tables

    def _linked(self, file: _File, text: str) -> str:
        def link(call: re.Match[str]) -> str:
            target, label = call[1].strip(), call[2] or re.split(r"[#^]", call[1])[-1]
            if looks_like_dice(target):
                return f"[[{target}]]"
            if (target, file) not in self._links:
                self._links[target, file] = self._follow(target, label, file)
                if self._links[target, file] is None and not target.startswith("?"):
                    said = (
                        f"the link {names.quote(label)} finds no table, so it rolls as its label."
                    )
                    self.findings.warn(str(file.path), said)
            name = self._links[target, file]
            return f"[[{name}]]" if name else label

        if (bare := _ROLL_ON.fullmatch(text)) and (read := file.select(bare[1])):
            return f"[[{self._ask_for(read, file)}]]"
        return CALL.sub(link, text)

    def _follow(self, target: str, label: str, file: _File) -> str | None:
        """Look for a link's table in the file that it names, and then in its own.

        A target that begins with `?` is an id that need not be a table's.
        """
        page, _, heading = re.sub(r"#?\^", "#^", target.lstrip("?")).partition("#")
        by_id = READERS[file.path.suffix.lower()] == "foundry"
        if by_id and (read := file.select(page)):
            return self._ask_for(read, file)
        for path in self._with_id(page, file.path) if by_id else self._pages(page, file.path):
            try:
                other = self._file(path)
            except Refusal:
                continue  # a link to something else altogether
            # A note that merely has a grid in it, such as a creature's, is not for rolling.
            if (read := other.select(page if by_id else heading)) and (
                heading or read.rank > 1 or len(other.reads) == 1
            ):
                return self._ask_for(read, other)
        names_a_page = bool(page and heading) or page.startswith("/") or target.startswith("?")
        for wanted in [] if names_a_page else filter(None, (heading, page, label)):
            if read := file.select(wanted):
                return self._ask_for(read, file)
        return None

    def _pages(self, name: str, beside: Path) -> Iterator[Path]:
        """The files that a link may mean: beside its own or, as in Obsidian, in the same vault."""
        for ending in ("", ".md") if name[:1] not in "/" else ():
            path = beside.parent / (name + ending)
            if path.suffix.lower() in READERS and is_file(path):
                yield path
        vault = next((up for up in beside.resolve().parents if (up / ".obsidian").is_dir()), None)
        if vault and vault not in self._notes:
            notes = self._notes[vault] = {}
            for path in sorted(islice(vault.rglob("*.md"), _MOST_NOTES)):
                notes.setdefault(path.stem.casefold(), []).append(path)
        if vault:
            stem = name.rpartition("/")[2].removesuffix(".md")
            yield from self._notes[vault].get(stem.casefold(), [])

    def _with_id(self, identifier: str, beside: Path) -> list[Path]:
        """The Foundry files beside one that hold an id. Nothing is ever downloaded."""
        folder = beside.parent, beside.suffix
        if folder not in self._ids:
            ids = self._ids[folder] = {}
            for path in filter(is_file, sorted(beside.parent.glob(f"*{beside.suffix}"))):
                with suppress(Refusal):
                    for each in {
                        *_FOUNDRY_ID.findall(read_text(path)),
                        path.stem.rpartition("-")[2],
                    }:
                        ids.setdefault(each, []).append(path)
        return self._ids[folder].get(identifier, [])


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold() or name
