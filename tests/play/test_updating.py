"""A Referee's preparation, from their notes to a handout, and changes made on the way."""

from pathlib import Path

import pytest

from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from tests.harness import map_text

KEY = """Overall, a troll runs things.
## 0303 Town
Landmark: Roofs.
Work: Go to the Oak. Pays 1sp. (troll money)
## 0403 Oak
Landmark: An oak <b>.
Hidden: A purse.
Secret: A troll.
"""
MAP = map_text("plains") + '0403/2 hidden cave "Troll Hole"\n0303-0304 hidden trail "Troll Walk"\n'


@pytest.fixture
def vale(crawler, write):
    write("m.txt", MAP)
    write("k.md", KEY)
    write("c.toml", 'map = "m.txt"\nkey = "k.md"\nstart = "Town"\nfog = false')
    crawler("new", "s.db", "--campaign", "c.toml", "--seed", 1)


def test_a_referee_s_log_has_each_entry_in_full_and_the_players_has_no_secret(crawler, vale):
    log = "log", "--campaign", "c.toml", "--to", "Oak", "--seed", 1
    assert all(part in crawler(*log) for part in ("troll money", "Hidden: A purse.", "A troll."))
    for ending in "md", "html", "json", "csv":
        crawler(*log, "--players", "-o", f"p.{ending}")
        text = Path(f"p.{ending}").read_text("utf-8")
        assert (
            "An oak" in text
            and "troll" not in text.lower().replace("controll", "")
            and "A purse" not in text
        )


@pytest.mark.parametrize("ending", ["html", "svg", "txt"])
@pytest.mark.parametrize("source", [["c.toml", "--players"], ["s.db"]])
def test_a_handout_has_no_secret(crawler, vale, source, ending):
    crawler("map", *source, "-o", f"p.{ending}")
    text = Path(f"p.{ending}").read_text("utf-8")
    assert "Town" in text and "troll" not in text.lower() and "hidden" not in text


def test_a_gazetteer_has_everything_as_text_and_links(crawler, vale):
    crawler("map", "c.toml", "-o", "g.html")
    page = Path("g.html").read_text("utf-8")
    assert all(part in page for part in ("A troll.", "Troll Hole", "a troll runs things"))
    assert 'href="#hex-0403"' in page and 'id="hex-0403"' in page


def test_a_note_shows_on_coming_back(crawler, vale):
    crawler("do", "s.db", "note", "@0101", "Bring a spade")
    assert "spade" not in crawler("do", "s.db", "referee place 0102")
    assert "Your note: Bring a spade" in crawler("do", "s.db", "referee place 0101/3")


def test_an_update_says_what_differs_keeps_the_journey_and_can_be_undone(crawler, vale, write):
    crawler("do", "s.db", "work")
    before, journal = crawler.json("status", "s.db"), crawler("journal", "s.db")
    assert crawler("update", "s.db") == "Nothing differs.\n"
    write("k.md", KEY.replace("An oak", "A stump"))
    write("m.txt", MAP.replace("0606 plains", "0606 swamp"))
    differences = crawler.json("update", "s.db")["differences"]
    assert differences == ["1 hex changed: 0606", "1 key entry changed: 0403"]
    assert crawler.json("status", "s.db") == before
    assert crawler("journal", "s.db").startswith(journal.rstrip())

    with SavedGame.open(Path("s.db")) as game:
        seat = Seat(game)
        grounds = []
        for action in "undo", "redo":
            seat.do(action)
            grounds.append(seat.view.terrain(seat.view.grid.parse("0606")).name)
        assert grounds == ["plains", "swamp"]
    assert "A stump" in crawler("do", "s.db", "referee place 0403")


@pytest.mark.parametrize(
    ("sunk", "cause"),
    [
        (["0303"], "The party is at 0303/0, which would be water"),
        (["0403"], "The thread 'Go to the Oak. Pays 1sp' is at 0403/0, which would be water"),
        ([f"0403/{n}" for n in range(1, 7)], "no way would lead there"),
    ],
)
def test_an_edit_that_would_strand_anything_is_refused(crawler, vale, write, sunk, cause):
    crawler("do", "s.db", "work")
    write("c.toml", 'map = "m.txt"\nkey = "k.md"\nstart = "0101"\nfog = false')
    write("m.txt", MAP + "".join(f"{at} water\n" for at in sunk))
    before, result = Path("s.db").read_bytes(), crawler.run("update", "s.db")
    assert result.exit_code and cause in " ".join(result.stderr.split())
    assert Path("s.db").read_bytes() == before
