"""Whatever faces the player is the same in two worlds that differ only in what is unseen."""

from pathlib import Path

import pytest

from tests.harness import map_text

SEEN = '0303 plains tower "Known Tower"\n0202-0303-0404 road "Old Road"\n'
HIDDEN = """0707 swamp ruin "Secret Hall"
0708 bleak-forest
0807 water
0801 mountains village "Hidden Vale"
0404/3 plains
0601-0702-0801 river "Unseen Water"
0706-0707 trail
"""
LOOKS = [
    "status", "status --json", "map", "map --json", "journal", "journal --json",
    "journal --search Secret", "journal --search Hidden --json", "route 0707", "route 0807 --json",
    "route 0808/0", "route Secret Hall", "route Secret Hal", "do travel Hidden Vale",
    "do portal 0707", "do portal 0807", "do portal 0808", "journal --place 0808",
]  # fmt: skip
FILES = ["map.svg", "map.png", "map.txt", "journal.html", "journal.md", "journal.csv"]


@pytest.fixture
def all_that_is_shown(crawler, tmp_path, monkeypatch):
    def play(name, text):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        Path("land.txt").write_text(text)
        crawler("new", "a.db", "--map", "land.txt", "--start", "0303", "--seed", "5")
        shown = [crawler("do", "a.db", "move E", "--dice", "2,4", "--json")]
        crawler("do", "a.db", "referee weather fog")
        crawler("do", "a.db", "referee fatigue 7")
        shown.append(crawler("do", "a.db", "move W", "--dice", "1,2,2,5"))
        assert "Portal" in shown[-1]
        for look in LOOKS:
            command, *words = look.split()
            result = crawler.run(command, "a.db", *words)
            shown.append((look, result.exit_code, result.output))
        for file in FILES:
            crawler(file.partition(".")[0], "a.db", "-o", file)
            shown.append(Path(file).read_bytes())
        return shown

    return play


def test_nothing_shown_depends_on_what_is_unseen(all_that_is_shown):
    land = map_text("plains", 8) + SEEN
    with_secrets = land.replace("0808 plains\n", "") + HIDDEN
    for one, other in zip(
        all_that_is_shown("one", land), all_that_is_shown("other", with_secrets), strict=True
    ):
        assert one == other


def test_the_referee_sees_it_all(crawler, write):
    crawler("new", "a.db", "--map", write("land.txt", map_text("plains", 8) + HIDDEN))
    assert len(crawler.json("map", "a.db", "--referee")["cells"]) == 8 * 8 * 7
    assert "Secret Hall" in crawler("map", "a.db", "--referee")


def test_what_a_lead_holds_is_for_the_referee_alone(crawler, write):
    campaign = '[tables.Lead]\nrows = ["Giant Toad of Secrets"]\n'
    write("c.toml", campaign)
    crawler("new", "a.db", "--campaign", "c.toml", "--map", write("land.txt", map_text("plains")))
    assert "Secrets" not in crawler("do", "a.db", "step 0303", "--dice", "2,6", "--json")
    for words in ["status"], ["journal"], ["journal", "--search", "toad"], ["map"]:
        assert "Secrets" not in crawler(words[0], "a.db", *words[1:], "--json")
    crawler("journal", "a.db", "-o", "page.html")
    assert "Secrets" not in Path("page.html").read_text()
    assert "Secrets" in crawler("journal", "a.db", "--referee")


def test_an_oracle_in_a_corner_reveals_just_what_exists_and_visits_none(crawler, write):
    crawler(
        "new",
        "a.db",
        "--map",
        write("land.txt", map_text("forest")),
        "--start",
        "0101",
        "--set",
        "weather=clear",
    )
    crawler("do", "a.db", "move E", "--dice", "1,6,5")
    cells = crawler.json("map", "a.db")["cells"]
    assert {cell["at"][:4] for cell in cells} == {"0101", "0102", "0201"}
    assert len(cells) == 21
    assert [cell["at"] for cell in cells if cell["visited"]] == ["0101/0", "0101/2"]


def test_a_rigged_roll_and_a_hidden_place_are_kept_from_the_players(crawler):
    crawler("new", "a.db", "--set", "procedure=both")
    for action in "referee wilds rare-opportunity", "referee hide Charcoal End", "note Psst":
        assert "rare-opp" not in crawler("do", "a.db", action, "--json")
    told = crawler("journal", "a.db") + crawler("journal", "a.db", "--json")
    assert "rare-opp" not in told
    assert "Charcoal" not in told
    assert "Charcoal" in crawler("journal", "a.db", "--referee")
    handout = crawler("log", "--from", "a.db", "--days", 1, "--players")
    assert "Referee" not in handout
    assert "Psst" not in handout


def test_what_a_parley_would_bring_is_not_told_beforehand(crawler, write):
    write(
        "c.toml",
        'procedure = "wilds"\nhour = 9\n[tables]\nEncounter = ["Hunters"]\nParley = ["A Debt"]',
    )
    crawler("new", "a.db", "--campaign", "c.toml", "--map", write("m.txt", map_text("plains")))
    played = crawler("do", "a.db", "move E", "--dice", "1,2", "--json")
    assert "Hunters" in played
    assert "A Debt" not in played + crawler("journal", "a.db", "--json")
    assert "A Debt" in crawler("journal", "a.db", "--json", "--referee")
