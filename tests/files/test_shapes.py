"""Tables in the shapes that people keep them in."""

import json
import random
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest

from crawler.base.dice import TableDice
from crawler.files import checking
from tests.files.reading import load, markdown, problems, roll, rows, says, warnings

SKY = ("d6", {"1-3": "Haar", "4-5": "Thaw", "6": "Hail"})
SKY_ROWS = ("1-3 | Haar", "4-5 | Thaw", "6 | Hail")


def names(file):
    return [table.name.partition("#")[2] for table in checking.check(Path(file)).tables]


@pytest.mark.parametrize(
    "text",
    [
        markdown("dice: d6 | Sky", *SKY_ROWS) + "^sky",
        markdown("d6 | Sky", *SKY_ROWS) + "\n^sky",
        markdown("Sky | d6", "Haar | 1-3", "Thaw | 4-5", "Hail | 6"),
        markdown("d6 | Sky", "— | Calm", *SKY_ROWS),
        markdown("d6 | Sky", "1-3 | Haar", "4-5† | Thaw", "6* | Hail"),
        markdown("d6 | 1-3 | 4-5 | 6", "Sky | Haar | Thaw | Hail"),
        markdown(" | | ", "1-3 | 4-5 | 6", "Haar | Thaw | Hail"),
        markdown(" | ", "d6 | Sky", *SKY_ROWS),
        markdown("d6 | Sky | | d6 | Sky", "1-3 | Haar | | 6 | Hail", "4-5 | Thaw | | | "),
        markdown("d6 | Sky", "\x1b[32m1-3\x1b[0m | Haar", *SKY_ROWS[1:]),
        markdown("Sky", "1-3 Haar", "4-5 Thaw", "6 Hail"),
        "## Sky (d6)\n\n- 1-3 Haar\n- 4-5 Thaw\n- 6 Hail",
        "## Sky\n\n1-3 - Haar\n4-5 - Thaw\n6 - Hail",
    ],
)
def test_one_table_in_many_shapes(write, text):
    assert rows(write("sky.md", text)) == SKY


@pytest.mark.parametrize("name", ["sky.txt", "sky.csv"])
def test_a_row_that_wraps_in_a_paste_is_one_row(write, name):
    text = "The Sky\nd6 Sky\n1-3 Haar, thick as\nwool\n4-5 Thaw\n6 Hail"
    assert rows(write(name, text)) == ("d6", SKY[1] | {"1-3": "Haar, thick as wool"})


def test_counts_in_a_plain_list_are_not_ranges(write):
    assert rows(write("t.txt", "3 otters\n2 herons\nA coot"))[1] == {
        "1": "3 otters",
        "2": "2 herons",
        "3": "A coot",
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Sky\nd2,Result\n1,Haar\n2,Hail\n\nSea\nd2,Result\n1,Chop\n2,Swell"),
        ("t.csv", "d2;Sky\n1;Haar\n2;Hail\nd2;Sea\n1;Chop\n2;Swell"),
        ("t.txt", "Sky\n1 Haar\n2 Hail,\nand plenty\n\nSea (d2)\n1 Chop\n2 Swell"),
    ],
)
def test_tables_one_under_another(write, name, text):
    assert names(write(name, text)) == ["Sky", "Sea"]
    assert roll(f"{name}#Sea", 2) == "Swell"


def test_a_block_id_names_a_table_and_links_find_it(write):
    calls = "1 | `dice: [](t.md#^fish)`", "2 | `dice: [[t#^fish]]` and `dice: 2d4` more"
    fish = markdown("Fish", "Dace", "Tench")
    write("t.md", f"## Net\n{markdown('d2 | Haul', *calls)}\n^net\n\n## Pond\n{fish}^fish")
    assert rows("t.md#fish")[1] == {"1": "Dace", "2": "Tench"}
    assert (roll("t.md#Net", 1, 2), roll("t.md#net", 2, 1, 3, 4)) == ("Tench", "Dace and 7 more")


def test_a_link_finds_a_note_anywhere_in_its_vault(write):
    for folder in ".obsidian", "tables", "far/away":
        Path(folder).mkdir(parents=True)
    write("far/away/Fish.md", markdown("d2 | Fish", "1 | Dace", "2 | Tench") + "^fish")
    write("tables/Net.md", markdown("d1 | Haul", "1 | `dice: [[Fish#^fish]]`"))
    assert roll("tables/Net.md", 1, 2) == "Tench"


def test_a_column_of_ranges_for_each_place(write):
    lines = "1-4 | 1 | Coot", "5 | 2-3 | Vole", "6 | 4-6 | Kite", "- | - | Elk"
    write("t.md", "## Life\n" + markdown("Mere | Down | Result", *lines))
    assert rows("t.md#Life: Down") == ("d6", {"1": "Coot", "2-3": "Vole", "4-6": "Kite"})
    assert (roll("t.md#Mere", 4), roll("t.md#Down", 4)) == ("Coot", "Kite")


@pytest.mark.parametrize(
    ("above", "dice"),
    [("## Road (d4+d6)", "d4+d6"), ("## Road\n\nRoll 1d4 + 1d6 each day.", "1d4+1d6")],
)
def test_dice_that_are_named_above_the_table(write, above, dice):
    text = f"{above}\n\n" + markdown("Roll | Meets", "2-3 | Monk", "4-8 | Carter", "9-10 | Earl")
    assert rows(write("t.md", text) + "#Road")[0] == dice


def test_a_bell_curve_is_not_rolled_flat(write):
    text = markdown("Roll | Meets", "1-6 | Vole", "7-9 | Kite", "10-12 | Elk")
    assert rows(write("t.md", f"## Down (2d6)\n{text}"))[0] == "2d6"


def test_ranges_that_several_dice_would_fit_are_refused(write):
    text = markdown("Roll | Meets", "2-3 | Monk", "4-8 | Carter", "9-10 | Earl")
    [problem] = problems(write("t.md", text))
    assert says(problem, "line 3", "Several dice give 2 to 10")


def test_a_grid_that_is_looked_up_is_no_roll_table(write):
    looked_up = markdown("Level | Purse", "0-1 | Thin", "2-8 | Fair", "9+ | Fat")
    text = f"## Pay\n{looked_up}\n## Sky\n{markdown('d6 | Sky', *SKY_ROWS)}"
    assert names(write("t.md", text)) == ["Sky"]


@pytest.mark.parametrize("head", ["d10", "Roll"])
def test_the_0_of_a_d10_is_ten(write, head):
    write("t.md", markdown(f"{head} | Find", "1-9 | Nail", "0 | Ring"))
    assert (roll("t.md", 10), roll("t.md", 1)) == ("Ring", "Nail")


def test_fate_dice(write):
    write("t.md", markdown("Roll 2dF | Luck", *(f"{n} | luck {n}" for n in range(-2, 3))))
    odds = Counter(roll("t.md", *faces) for faces in product((1, 2, 3), repeat=2))
    assert [odds[f"luck {n}"] for n in range(-2, 3)] == [1, 2, 3, 2, 1]


def test_two_dice_in_turn(write):
    write("t.md", markdown("d2 | d3 | Mark", "1 | 1-2 | Post", " | 3 | Pump", "2 | 1-3 | Kiln"))
    assert [roll("t.md", *faces) for faces in ((1, 2), (1, 3), (2, 3))] == ["Post", "Pump", "Kiln"]


def test_a_list_is_a_table_only_if_dice_fit_it(write):
    steps = "## Steps\n\n1. Pack\n2. Leave\n\n"
    write("t.md", steps + "## Lane Folk (d4)\n\n1. A monk\n2. 2d4 carters\n3. A sow\n4. Nothing")
    assert names("t.md") == ["Lane Folk"]
    assert (rows("t.md")[0], roll("t.md", 2)) == ("d4", "2d4 carters")


def test_columns_of_coin(write):
    write("t.md", markdown("d6 | CP | SP", "1-4 | `dice: 3d6` | –", "5-6 | 2 | `dice: 1d4`"))
    assert (roll("t.md", 1, 4, 4, 4), roll("t.md", 5, 3)) == ("12 CP", "2 CP 3 SP")


def test_a_roll_for_each_column(write):
    grid = markdown("d2 | Trade | Air", "1 | Cooper | Glum", "2 | Fowler | Jolly")
    assert roll(write("t.md", f"Roll for each column.\n\n{grid}"), 1, 2) == "Cooper — Jolly"
    assert roll(write("u.md", grid), 1) == "Cooper — Glum"


def test_a_table_that_expects_a_modifier(write):
    write("t.md", markdown("d6+ | Host", "2-6 | A miller", "7-12 | An abbot"))
    assert (roll("t.md", 1), roll("t.md", 5, modifier=2)) == ("A miller", "An abbot")
    assert warnings("t.md") == []


def test_nested_headings_tell_namesakes_apart(write):
    seasons = [
        f"## {season}\n### Sky\n{markdown('d1 | Sky', f'1 | {sky}')}"
        for season, sky in (("Lent", "Haar"), ("Yule", "Hail"))
    ]
    write("t.md", "\n".join(seasons))
    assert names("t.md") == ["Lent: Sky", "Yule: Sky"] and roll("t.md#Yule#Sky") == "Hail"


@pytest.mark.parametrize(
    "text",
    [
        markdown("d1 | Day | Night", "1 | Lark | Owl"),
        markdown("Day | Night | Bird", "1 | - | Lark", "- | 1 | Owl"),
        f"### Day\n{markdown('Bird', 'Lark')}\n### Night\n{markdown('Bird', 'Owl')}",
    ],
)
def test_day_and_night(write, text):
    table, tables = load(write("t.md", f"## Heath\n{text}") + "#Heath")
    heard = [tables.draw(table.name, TableDice("1"), when=(hour,)) for hour in ("day", "night")]
    assert heard == ["Lark", "Owl"]


def test_a_grid_reads_the_same_however_it_is_laid_out(write):
    chance = random.Random(13)
    for _ in range(40):
        sides = chance.choice([6, 8, 12, 20, 100])
        ends = [0, *sorted(chance.sample(range(1, sides), 3)), sides]
        spans = [f"{a + 1}-{b}" if b > a + 1 else str(b) for a, b in pairwise(ends)]
        cells = [f"{span} | thing {n}" for n, span in zip("abcd", spans, strict=True)]
        die, things = f"d{sides}", " | ".join(f"thing {n}" for n in "abcd")
        layouts = [
            markdown(f"{die} | Thing", *cells),
            markdown(" | ".join([die, *spans]), f"Thing | {things}"),
            markdown(f"{die} | Thing | {die} | Thing", *map(" | ".join, (cells[::2], cells[1::2]))),
            f"# Things ({die})\n\n" + "\n".join(cell.replace(" |", "") for cell in cells),
        ]
        right = die, {span: f"thing {n}" for n, span in zip("abcd", spans, strict=True)}
        assert [rows(write("t.md", text)) for text in layouts] == [right] * 4


@pytest.mark.parametrize(
    ("name", "text", "called"),
    [
        ("t.txt", ";fish\n1,dace\n2,tench", "Hex Describe"),
        ("t.db", json.dumps({"name": "Fish", "results": []}), "Foundry pack"),
        ("t.wxx", "\x1f", "Worldographer"),
        ("t.tmx", "<map/>", "Tiled"),
        ("t.xlsx", "PK", "spreadsheet"),
        ("t.md", "<table><tr><td>1</td><td>Dace</td></tr></table>", "HTML"),
    ],
)
def test_a_format_that_is_not_read_is_named_in_one_line(write, name, text, called):
    [problem] = problems(write(name, text))
    assert says(problem, called, "does not read")


def test_check_shows_how_it_read_each_table(write):
    [table] = checking.check(
        Path(write("t.md", "# Sky\n" + markdown("d6 | Sky", *SKY_ROWS)))
    ).tables
    assert checking.how_read(table) == "Sky: d6, 3 rows, 1-3 'Haar' to 6 'Hail'"
