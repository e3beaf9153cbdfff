"""Saves that cannot be used are refused in plain words, and left as they were."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Migrations

from crawler.base.disk import draft_of
from crawler.base.errors import Refusal
from crawler.play.saved_game import SavedGame
from crawler.saves import schema
from crawler.saves.save import Stale
from tests.harness import ROOT, map_text
from tests.saves.helpers import STILL, of, snapshot, sql, story

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and owners")
COMMANDS = [("status",), ("do", "move E"), ("journal",), ("map",)]


def files(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def run_after(preparation, *words):
    """Run the command in a process of its own, once some Python has been run there."""
    script = f"import os, sys\nfrom crawler.cli import main\n{preparation}\nmain(sys.argv[1:])"
    return subprocess.run(
        [sys.executable, "-B", "-c", script, *map(str, words)],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


def with_room_for(size, *words):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return run_after(limit, *words)


def refusal(result):
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    return result.stderr


@posix
@pytest.mark.parametrize("room", ["none", "for the rollback journal only"])
def test_a_full_disk_loses_only_the_turn_that_did_not_fit(new, crawler, room):
    new()("move E", STILL)
    before = files()
    size = 0 if room == "none" else len(before["a.db"])
    assert "full" in refusal(with_room_for(size, "do", "a.db", "note " + "word " * 9000))
    assert files() == before
    crawler("do", "a.db", "note Room again")


@posix
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("new", "b.db"), "full"),
        (("journal", "a.db", "-o", "old.html", "--force"), "Cannot write old.html"),
    ],
)
def test_a_full_disk_leaves_nothing_half_written(new, write, words, message):
    new()
    write("old.html", "An earlier export")
    before = files()
    assert message in refusal(with_room_for(5000, *words))
    assert files() == before


# Root may write anywhere, so it loads all that it needs and then becomes nobody.
AS_NOBODY = """
import shutil
shutil.copy(sys.argv[2], "spare.db")
main(["do", "spare.db", "move E"], standalone_mode=False)
main(["status", "spare.db"], standalone_mode=False)
os.remove("spare.db")
if os.getuid() == 0:
    try:
        os.setuid(65534)
    except OSError:
        sys.exit(77)
"""


@posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_save_or_folder_is_explained(new, folder_mode, file_mode):
    new()
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        save = Path(shutil.copy("a.db", folder))
        save.chmod(file_mode)
        save.parent.chmod(folder_mode)
        before = files(folder)
        result = run_after(AS_NOBODY, "do", save, "move E")
        if result.returncode == 77:
            pytest.skip("cannot give up root")
        assert "read-only. Copy it" in refusal(result)
        assert files(folder) == before


@pytest.mark.parametrize("kept", [100, 4096, 20_000, -4096, -1])
def test_a_truncated_save_is_refused_untouched(new, crawler, write, kept):
    new()("move E", STILL)
    write("a.db", Path("a.db").read_bytes()[:kept])
    before = files()
    for command, *more in COMMANDS:
        assert "damaged, or was cut short" in crawler.refuses(command, "a.db", *more)
    assert files() == before


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM campaign",
        "DELETE FROM head",
        "DELETE FROM facts",
        "DROP TABLE facts",
        "UPDATE facts SET value = '{' WHERE key = 'party'",
        "UPDATE facts SET value = '[]' WHERE key = 'clock'",
        "UPDATE campaign SET map = 'null'",
    ],
)
def test_a_save_with_parts_missing_is_refused_untouched(new, crawler, damage):
    new()
    sql("a.db", damage)
    before = files()
    assert "damaged" in crawler.refuses("do", "a.db", "move E")
    assert files() == before


@pytest.mark.parametrize("content", [b"", b"Dear diary", b"SQLite format 3\0", "a database"])
def test_a_foreign_file_is_refused_untouched(crawler, write, content):
    if isinstance(content, bytes):
        write("a.db", content)
    else:
        sql("a.db", "CREATE TABLE events (id)")
    before = files()
    for command, *more in COMMANDS:
        assert "a.db is not a Hexcrawler save" in crawler.refuses(command, "a.db", *more)
    assert "exists already" in crawler.refuses("new", "a.db")
    assert files() == before


def test_another_program_s_write_ahead_log_is_not_folded_in(crawler):
    with closing(sqlite3.connect("live.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE recipes (name)")
        shutil.copy("live.db", "a.db")
        shutil.copy("live.db-wal", "a.db-wal")
    before = files()
    assert "not a Hexcrawler save" in crawler.refuses("status", "a.db")
    assert files() == before


def test_a_save_from_a_later_version_is_refused_untouched(new, crawler):
    new()
    sql("a.db", f"PRAGMA user_version = {schema.VERSION + 1}")
    before = files()
    for command, *more in COMMANDS:
        message = crawler.refuses(command, "a.db", *more)
        assert "later Hexcrawler" in message and "Upgrade" in message
    assert files() == before


def test_a_mistyped_save_makes_no_file(new, crawler):
    new(save="thornwood")
    assert "no save at b.db" in crawler.refuses("status", "b.db")
    assert "Did you mean 'thornwood'" in crawler.refuses("status", "thornwod")
    assert not Path("b.db").exists() and list(files("home")) == ["thornwood.db"]


def test_a_draft_left_by_a_killed_process_does_not_get_in_the_way(new, crawler):
    draft_of(Path("a.db")).write_text("Half a save")
    new()
    assert crawler.json("status", "a.db")["day"] == 1
    assert set(files()) == {"a.db", "map.txt"}


@pytest.mark.parametrize("action", ["move W", "note Mine", "undo", "reroll"])
def test_the_stale_one_of_two_players_is_told_and_reloads(journey, action):
    first = journey("plains", "weather=clear")
    first.do("move E", [2, 1])
    with SavedGame.open(first.save.path) as second:
        first.do("move SE", [2, 1])
        with pytest.raises(Stale, match="played on elsewhere"):
            second.do(action)
        assert (snapshot(second), story(second)) == (snapshot(first), story(first))
        second.do(action)


def test_a_turn_undone_and_replaced_elsewhere_is_noticed(journey):
    first = journey()
    first.do("note One")
    with SavedGame.open(first.save.path) as second:
        first.do("undo")
        first.do("note Two")
        with pytest.raises(Stale):
            second.do("note Three")
        assert [note["text"] for note in of("note", story(second))] == ["Two"]


@pytest.fixture
def upgrade(monkeypatch):
    """Become the next version, whose migration runs some statements."""

    def upgrade(*statements):
        later, version = Migrations(schema.migrations.name), schema.VERSION + 1

        @later(name="999_later")
        def migrate(db):
            for statement in (f"PRAGMA user_version = {version}", *statements):
                db.execute(statement)

        monkeypatch.setattr(schema, "migrations", later)
        monkeypatch.setattr(schema, "VERSION", version)

    return upgrade


def test_a_migration_backs_the_file_up_first(new, crawler, upgrade):
    do = new()
    do("move E", STILL)
    old, rows = schema.VERSION, sql("a.db", "SELECT * FROM events")
    upgrade("ALTER TABLE head ADD COLUMN later")
    do("move W", STILL)
    backup = f"a.db.format{old}.bak"
    assert sql(backup, "PRAGMA user_version") == [(old,)]
    assert sql(backup, "SELECT * FROM events") == rows
    assert sql("a.db", "PRAGMA user_version") == [(old + 1,)]
    assert sql("a.db", "SELECT later FROM head") == [(None,)]
    Path(backup).unlink()
    crawler("status", "a.db")
    assert set(files()) == {"a.db", "map.txt"}


def test_a_migration_that_fails_changes_nothing(new, upgrade):
    new()
    before = Path("a.db").read_bytes()
    upgrade("DELETE FROM events", "SELECT * FROM nowhere")
    with pytest.raises(Refusal):
        SavedGame.open(Path("a.db"))
    assert Path("a.db").read_bytes() == before


def test_a_save_plays_the_same_without_its_campaign_map_and_tables(crawler, write):
    sources = [
        write("wood.txt", map_text("forest")),
        write("beasts.csv", "d2,Result\n1,Newt\n2,Yeti"),
        write("mine.toml", 'map = "wood.txt"\nstart = "0303"\n[encounters]\nforest = "beasts.csv"'),
    ]
    crawler("new", "a.db", "--campaign", "mine.toml", "--seed", "1")
    Path("far é way").mkdir()
    shutil.copy("a.db", "far é way/b.db")

    def play(save):
        crawler("do", save, "move E", "--dice", "3,5,2")
        for action in ("resolve", "travel 0505"):
            crawler("do", save, action)
        return crawler.json("journal", save, "--referee")["events"]

    at_home = play("a.db")
    for source in sources:
        Path(source).unlink()
    assert play("far é way/b.db") == at_home
    assert of("encounter", at_home)[0]["name"] == "Yeti"


def test_editing_a_table_never_changes_a_past_entry(crawler, write):
    write("wood.txt", map_text("forest"))
    write("beasts.csv", "d1,Result\n1,Yeti")
    write("mine.toml", 'map = "wood.txt"\nstart = "0303"\n[encounters]\nforest = "beasts.csv"')
    crawler("new", "a.db", "--campaign", "mine.toml")
    crawler("do", "a.db", "move E", "--dice", "3,5")
    before = crawler("journal", "a.db")
    write("beasts.csv", "d1,Result\n1,Newt")
    assert "Yeti" in before and crawler("journal", "a.db") == before


def test_a_misuse_of_sqlite_is_not_called_damage(journey):
    game = journey()
    with ThreadPoolExecutor(1) as other_thread, pytest.raises(Refusal, match="thread") as refusal:
        other_thread.submit(game.entries).result()
    assert "damaged" not in str(refusal.value)
