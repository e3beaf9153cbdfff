"""No command writes over anybody's work."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crawler import api
from tests.harness import map_text

MINE = b"Three years of notes.\n"
ON_LAND = "--map land.txt --days 1"
PAGES = (".txt", ".md", ".html", ".csv", ".json")
COMMANDS = {
    "journal a.db": PAGES,
    "journal a.db --lonelog": (".md",),
    f"log {ON_LAND} --seed 1 --players": PAGES,
    f"simulate {ON_LAND} --seed 1 --runs 2 --jobs 1": (".html", ".json", ".csv", ".db", ".sqlite"),
    f"simulate {ON_LAND} --seed 1 --reopen 1 --save run.db": (".md",),
    "map a.db": (".svg", ".png", ".txt"),
    "generate --size 4x3 --seed 1": (".svg", ".png", ".txt"),
}
EVERY_WAY = [
    ("journal a.db", ".md"),
    (f"log {ON_LAND} --seed 1 --players", ".html"),
    (f"simulate {ON_LAND} --seed 1 --runs 2 --jobs 1", ".csv"),
    (f"simulate {ON_LAND} --seed 1 --runs 2 --jobs 1", ".json"),
    (f"simulate {ON_LAND} --seed 1 --runs 2 --jobs 1", ".db"),
    ("map a.db", ".svg"),
    ("map a.db", ".txt"),
]
"""One for each way in which a file is written."""
RUNS = f"simulate {ON_LAND} --runs 2 --jobs 1 -o runs.db --seed"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "land.txt").write_text(map_text("plains", 2))
    api.Game(api.load(map=folder / "land.txt"), seed=1).save(folder / "a.db")
    return folder


@pytest.fixture(autouse=True)
def _save(saved, tmp_path):
    shutil.copytree(saved, tmp_path, dirs_exist_ok=True)


def refusal(crawler, command, out, content, *more):
    """Why a command leaves a file as it is."""
    out.write_bytes(content)
    said = crawler.refuses(*command.split(), "-o", out, *more)
    assert out.read_bytes() == content
    assert not Path("run.db").exists()
    return said


@pytest.mark.parametrize("command", COMMANDS)
def test_a_users_file_takes_force_and_a_save_is_never_replaced(crawler, command):
    for out in (Path(f"out{ending}") for ending in COMMANDS[command]):
        assert "--force" in refusal(crawler, command, out, MINE)
        assert "is a save" in refusal(crawler, command, out, Path("a.db").read_bytes(), "--force")


@pytest.mark.parametrize(("command", "ending"), EVERY_WAY)
def test_an_export_is_replaced_without_force_only_while_it_is_unedited(crawler, command, ending):
    out = Path(f"out{ending}")
    out.write_bytes(MINE)
    crawler(*command.split(), "-o", out, "--force")
    ours = out.read_bytes()
    assert MINE not in ours
    if ending != ".db":
        crawler(*command.split(), "-o", out)
    assert "--force" in refusal(crawler, command, out, ours + MINE)
    assert not list(Path().glob(".*"))


def test_an_export_is_brought_up_to_date(crawler):
    crawler("journal", "a.db", "-o", "out.md")
    crawler("do", "a.db", "note", "Bring a spade")
    crawler("journal", "a.db", "-o", "out.md")
    assert "Bring a spade" in Path("out.md").read_text(encoding="utf-8")


def test_a_map_is_replaced_only_by_itself_or_with_force(crawler):
    generate = ["generate", "--size", "4x3", "-o", "new.txt", "--seed"]
    crawler(*generate, 1)
    first = Path("new.txt").read_bytes()
    crawler(*generate, 1)
    crawler("new", "b.db", "--map", "new.txt")
    for words in (
        [*generate, 2],
        ["map", "b.db", "-o", "new.txt"],
        ["journal", "b.db", "-o", "new.txt"],
        ["log", "--map", "new.txt", "--days", 1, "-o", "new.txt"],
    ):
        assert "--force" in crawler.refuses(*words)
        assert Path("new.txt").read_bytes() == first
    crawler(*generate, 2, "--force")
    assert Path("new.txt").read_bytes() != first


def test_a_map_does_not_become_an_export_by_taking_the_name_of_one(crawler):
    crawler("journal", "a.db", "-o", "out.txt")
    crawler("generate", "--size", "4x3", "-o", "out.txt", "--force")
    assert "--force" in crawler.refuses("journal", "a.db", "-o", "out.txt")


def test_a_database_of_runs_is_not_replaced_by_other_runs_without_force(crawler):
    crawler(*RUNS.split(), 1)
    first = Path("runs.db").read_bytes()
    assert "--force" in crawler.refuses(*RUNS.split(), 2)
    assert Path("runs.db").read_bytes() == first


def test_a_save_stays_whatever_asks_for_its_name(crawler):
    before = Path("a.db").read_bytes()
    crawler.refuses("new", "a.db")
    crawler.refuses("log", "--days", 1, "--save", "a.db", "--force")
    crawler.refuses("simulate", "--seed", 1, "--reopen", 1, "--save", "a.db", "--force")
    assert Path("a.db").read_bytes() == before


def leave_a_journal(name):
    """As a kill in mid-turn does, beside a file that has since been deleted."""
    shutil.copy("a.db", "killed.db")
    with closing(sqlite3.connect("killed.db", isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")  # so that the journal is whole from the first
        db.execute("BEGIN")
        db.execute("DELETE FROM facts")
        db.execute("DELETE FROM campaign")
        shutil.copy("killed.db-journal", f"{name}-journal")


@pytest.mark.parametrize(
    "command", ["new", "log --days 1 --save", "simulate --days 1 --reopen 1 --save"]
)
def test_a_stale_journal_does_not_harm_a_new_save(crawler, command):
    leave_a_journal("b.db")
    crawler(*command.split(), "b.db", "--seed", 2)
    assert crawler.json("status", "b.db")["title"] == "The Thornwood Road"
    with closing(sqlite3.connect("b.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_stale_journal_does_not_harm_a_database_of_runs(crawler):
    leave_a_journal("runs.db")
    crawler(*RUNS.split(), 1)
    with closing(sqlite3.connect("runs.db")) as db:
        assert db.execute("SELECT count(*) FROM runs").fetchall() == [(2,)]
