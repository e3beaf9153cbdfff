import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base import hexes
from crawler.files import rulebooks, textmapper, textmapper_out
from crawler.files.findings import Findings
from crawler.world.drawn_map import REGIONS, DrawnMap, Line, Site
from tests.files.reading import problems, says, sheet, warnings

BOOK = rulebooks.load()


@pytest.fixture
def cells(crawler, write):
    def cells(text, name="m.txt"):
        return {cell["at"]: cell for cell in crawler.json("map", write(name, text))["cells"]}

    return cells


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("marsh", "marsh"),
        ("light-green fir-forest", "forest"),
        ("mountain light-green", "mountains"),
        ("dark-green", "forest"),
        ("Bleak-Forest", "bleak-forest"),
        ("ocean", "ocean"),
        ("soil\n0304 hill", "hills"),
        ("forests heavy_evergreen_forest", "forest"),
        ("deep_sea", "sea"),
        ("sandy_deserts", "desert"),
        ("swamps fen", "fen"),
        ("mountain_ridges", "mountains"),
        ("volcanoes", "volcano"),
        ("green_hills", "hills"),
        ("jungle_hills", "jungle"),
        ("forest-mountains", "mountains"),
        ("snow_field", "desert"),
        ("green bushes cliff0 cliffs3 dry", "plains"),
        ("swamp2", "swamp"),
        ("water island", "plains"),
        ("plains water", "water"),
    ],
)
def test_words_give_terrain_and_an_icon_outranks_a_colour(cells, words, terrain):
    assert {cell["terrain"] for cell in cells(f"0304 {words}").values()} == {terrain}
    assert warnings("m.txt") == []


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("clear small_town", "town"),
        ("capital_large_town", "large-town"),
        ("capital_small_scale", "city"),
        ("soil town port", "town"),
        ("green_hill_caves", "cave"),
        ("coast underwater_city", "ruin"),
        ("fort", "keep"),
    ],
)
def test_joined_words_and_aliases_give_sites(write, words, kind):
    assert warnings(write("m.txt", f"0304 {words}")) == []
    assert list(sheet("m.txt").sites.values()) == [Site(kind)]


@pytest.mark.parametrize("word", ["forrest", "deep_see", "hevy_forest", "hillss", "forestes", "_"])
def test_a_misspelt_word_is_told(write, word):
    [warning] = warnings(write("m.txt", f"0101 {word}"))
    assert says(warning, f"'{word}'", "unknown")


def test_a_campaign_adds_aliases_to_ours(crawler, write):
    write("m.txt", "0101 bog glow2\n0102 deep_sea\n0101-0102 highway\n0101-0102 trail-down")
    write("c.toml", 'map = "m.txt"\n[words.aliases]\nbog = "swamp"\nglow = ""\nhighway = "road"')
    assert warnings("c.toml") == []
    assert crawler.json("map", "c.toml")["hexes"] == {"0101": "swamp", "0102": "sea"}


@pytest.mark.parametrize(
    "rest",
    ['ruin "Old Mill"', "“Old Mill” 20 ruin", 'name="Old Mill" ruin', 'ruin\n0304 "Old Mill"'],
)
def test_a_site_stands_at_its_hex_s_centre(cells, rest):
    sites = {at: cell["site"] for at, cell in cells(f"0304 forest {rest}").items() if cell["site"]}
    assert sites == {"0304/0": {"kind": "ruin", "name": "Old Mill"}}


@pytest.mark.parametrize(
    "labels",
    [
        '"Oxlow" "Hills of Doom" 30 translate(0,-40)',
        '"Hills of Doom" 30 translate(0, -40) rotate(-30) "Oxlow"',
        '"Hills of Doom" name="Oxlow" size="300 souls"',
        '"Oxlow"\n0201 "Hills of Doom"',
        '"Oxlow" translate(0,10)',
    ],
)
def test_one_of_several_labels_is_the_name(write, labels):
    assert warnings(write("m.txt", f"0201 town {labels}")) == []
    assert list(sheet("m.txt").sites.values()) == [Site("town", "Oxlow")]


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("0000", "0000"),
        ("-01-01", "-01-01"),
        ("100.07", "100.07"),
        ("03.04", "0304"),
        ("030400", "0304"),
    ],
)
def test_coordinates(cells, written, address):
    assert set(cells(f"{written} forest")) == {f"{address}/{n}" for n in range(7)}


def test_one_sub_hex_may_differ(cells):
    found = cells('0304/2 swamp "Black Pool"\n0304 forest')
    assert [at for at, cell in found.items() if cell["terrain"] != "forest"] == ["0304/2"]
    assert found["0304/2"]["site"]["name"] == "Black Pool"


def test_a_line_fills_its_gaps_and_may_leave_the_map(cells):
    found = cells('0101 plains\n0102 plains\n0103 plains\n0201 plains\n01-02-0103 river "Ash"')
    centres = [found[f"{hex_}/0"]["river"] for hex_ in ("0101", "0102", "0103", "0201")]
    assert centres == [True, True, True, False]


def passes(drawn):
    return [" ".join(str(hexes.grid(7).locate(at)) for at in line.hexes) for line in drawn.lines]


@pytest.mark.parametrize(
    ("points", "run"),
    [
        ("0101-0202", "0101 0201 0202"),
        ("0202-0101", "0202 0102 0101"),
        ("0101-0501", "0101 0201 0301 0401 0501"),
        ("0101-0404", "0101 0201 0302 0303 0403 0404"),
        ("-0101-0202", "-0101 0001 0102 0202"),
        ("99.01.00-101.01.00", "9901 100.01 101.01"),
    ],
)
def test_gaps_are_filled_as_text_mapper_draws_them(write, points, run):
    assert passes(sheet(write("m.txt", f"0101 plains\n{points} road"))) == [run]


def test_a_line_on_another_level_is_skipped(write):
    [warning] = warnings(write("m.txt", "0101 plains\n010110-010210 road"))
    assert says(warning, "line 2", "levels") and not sheet("m.txt").lines


def test_styling_is_skipped_and_the_licence_kept(write):
    text = """# a comment
        0101 forest
        include https://example.invalid/style.txt
        forest attributes fill="green"
        3d path M 0,0
        road path attributes stroke="red"
        <g id="x"/>
        text font-size="9"
        license <text>By Ann &amp; Bo</text>"""
    assert (warnings(write("m.txt", text)), sheet("m.txt").credit) == ([], "By Ann & Bo")


def test_an_unknown_word_is_told_once_with_what_was_assumed(write):
    [warning] = warnings(write("m.txt", "0101 forest\n0102 hill gloop\n0103 gloop"))
    assert says(warning, "line 2", "'gloop'", "hills")


def test_a_map_in_an_obsidian_note(cells):
    assert len(cells("1999 was a year.\n```text-mapper\n0101 forest\n```\n", "note.md")) == 7


@pytest.mark.parametrize("fence", ["```", "~~~", "````"])
def test_a_note_s_one_map_may_be_in_a_bare_fence(fence):
    others = "```sh\n0909 sea\n```\n1999 was a year.\n```\nBuy rope\n```\n"
    note = f"{others}{fence}\n0101 forest\n0102 gloop\ninclude a.txt\n{fence}\nThe end."
    drawn = textmapper.read(note, "n.md", BOOK, None, findings := Findings())
    assert textmapper.holds_map(note) and list(drawn.hexes.values()) == ["forest", "plains"]
    [warning] = findings.warnings
    assert says(warning, "line 10", "gloop")


@pytest.mark.parametrize(
    "note", ["On ```text-mapper``` blocks", "```\n01-50 wolves\n51-00 bears\n```", "```\n```"]
)
def test_other_notes_hold_no_map(note):
    assert not textmapper.holds_map(note)


@pytest.mark.parametrize("option", ["swap-even-odd", "horizontal"])
def test_options_that_move_hexes_are_refused_by_name(write, option):
    [problem] = problems(write("n.md", f"# Map\n```text-mapper\noption {option}\n0101 sea\n```\n"))
    assert says(problem, "line 3", option)


def test_every_problem_is_told_by_its_line(write):
    told = problems(write("m.txt", '0101 forest "Open\n012 sea\n0101/7 sea\n0505/1 sea\n'))
    assert [problem.split(":")[0] for problem in told] == [f"m.txt, line {n}" for n in (1, 2, 3, 4)]


def test_play_may_start_at_a_negative_address(crawler, write):
    write("my carte é.txt", "-01-01 forest\n-02-01 plains")
    assert "-02-01/0" in crawler("new", "s", "--map", "my carte é.txt", "--start", "-02-01")


def test_a_map_with_no_land_cannot_be_played(crawler, write):
    assert "no land" in crawler.refuses("new", "s", "--map", write("m.txt", "0101 sea"))


def test_what_is_written_suits_text_mapper(crawler, write):
    write(
        "m.txt", '0101 bleak-forest ruin "<Tom & Co>"\n0103 sea\n0101-0103 road "A &quot;B&quot;"'
    )
    crawler("map", "m.txt", "-o", "out.txt")
    text = Path("out.txt").read_text(encoding="utf-8")
    assert re.search(r'(?m)^bleak-forest attributes fill="#\w+"$', text)
    assert re.search(r"(?m)^0101-0102-0103 road ", text)
    labels = re.findall(r'(?m)^\d.* "([^"]+)"$', text)
    drawn = [ElementTree.fromstring(f"<text>{label}</text>").text for label in labels]
    assert drawn == ["<Tom & Co>", 'A "B"']


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("9901-100.01 road", "99.01.00-100.01.00 road"),
        ("-99-01--100.-01 road", "-99.-01.00--100.-01.00 road"),
        ("-01-01--01-02 road", "-01-01--01-02 road"),
        ('0102 hills "5% sure"', '0102 hills "5&#37; sure"'),
    ],
)
def test_far_lines_and_per_cent_signs_are_written_as_text_mapper_needs(write, given, written):
    drawn = sheet(write("m.txt", f"0101 sea\n{given}"))
    assert written in textmapper_out.write(drawn, BOOK).split("\n")


def test_a_campaign_s_own_terrain_is_written_as_one_word(crawler, write):
    write("m.txt", "0101 salt-flats")
    crawler("map", write("c.toml", 'map = "m.txt"\n[terrains."Salt flats"]'), "-o", "out.txt")
    write("c.toml", 'map = "out.txt"\n[terrains."Salt flats"]')
    assert crawler.json("map", "c.toml")["hexes"] == {"0101": "Salt flats"}


def test_a_line_of_a_strange_kind_is_not_doubled_by_writing(crawler, write):
    crawler("map", write("m.txt", "0101 sea\n0101-0102 -0301-0402 red"), "-o", "out.txt")
    assert sheet("out.txt") == sheet("m.txt")


scraps = [*"a é狼#\"“”„'<>&=/(\\,;-1%", "&amp;", "name=", " # ", "```", "text-mapper"]
labels = st.lists(st.sampled_from(scraps), max_size=6).map(lambda s: " ".join("".join(s).split()))
numbers = st.one_of(st.integers(-3, 3), st.integers(97, 102), st.integers(-102, -97))
places = st.builds(hexes.Hex, numbers, numbers)
terrains = st.sampled_from(sorted(BOOK.terrains))
sites = st.builds(Site, st.sampled_from(["", "ruin", "village", "large-town"]), labels).filter(str)


@st.composite
def sheets(draw, size):
    grid = hexes.grid(size)
    land = draw(st.dictionaries(places.map(grid.centre), terrains, min_size=1, max_size=4))
    cells = st.sampled_from([cell for centre in land for cell in grid.cells_of(centre)])
    cells |= st.sampled_from(list(land))
    patches = draw(st.dictionaries(cells, terrains, max_size=4))
    lines = draw(
        st.lists(st.tuples(st.sampled_from(["road", "river"]), places, places, labels), max_size=2)
    )
    return DrawnMap(
        sub_hexes=size,
        hexes=land,
        patches={cell: t for cell, t in patches.items() if t != land[grid.hex_of(cell)]},
        sites=draw(st.dictionaries(cells, sites, max_size=4)),
        regions=draw(st.dictionaries(cells, st.sampled_from(REGIONS), max_size=2)),
        lines=[Line(k, list(map(grid.centre, a.line_to(b))), name) for k, a, b, name in lines],
        credit=draw(labels),
    )


@pytest.mark.parametrize("size", [7, 19, 37])
@given(data=st.data())
def test_nothing_is_lost_on_a_round_trip(size, data):
    drawn, findings = data.draw(sheets(size)), Findings()
    assert textmapper.read(textmapper_out.write(drawn, BOOK), "m", BOOK, None, findings) == drawn
    assert findings.problems + findings.warnings == []
