import io
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from crawler.export.pictures.labels import Box, text_width
from tests.harness import map_text

SVG = "{http://www.w3.org/2000/svg}"


def drawn(crawler, *words):
    crawler("map", *words, "-o", "out.svg")
    return ElementTree.parse("out.svg").getroot()


def uses(svg, prefix):
    found = (use for use in svg.findall(f"{SVG}use") if use.get("href").startswith(prefix))
    return [complex(float(use.get("x")), float(use.get("y"))) for use in found]


@pytest.mark.parametrize("sub_hexes", [7, 19])
def test_40_by_40_hexes_are_neither_clipped_nor_skewed(crawler, write, sub_hexes):
    svg = drawn(crawler, write("big.txt", f"# sub-hexes: {sub_hexes}\n" + map_text("forest", 40)))
    left, top, width, height = map(float, svg.get("viewBox").split())
    centres = uses(svg, "#h")
    assert len(centres) == 1600
    assert len({round(centre.real) for centre in centres}) == 40
    assert len({round(centre.imag) for centre in centres}) == 80
    reach = 26 * sub_hexes**0.5 / 2
    assert all(left + reach < centre.real < left + width - reach for centre in centres)
    assert all(top + reach < centre.imag < top + height - reach for centre in centres)


def test_labels_do_not_collide(crawler, write):
    places = [(c, r) for c in range(1, 7) for r in range(1, 7)]
    names = "".join(f'{c:02}{r:02} tower "Tower {"ABCDEF"[c - 1]}{r}"\n' for c, r in places)
    svg = drawn(crawler, write("crowded.txt", map_text("hills") + names))
    labels = [text for text in svg.findall(f"{SVG}text") if text.text.startswith("Tower")]
    boxes = [
        Box.around(complex(float(t.get("x")), float(t.get("y"))), text_width(t.text, 11), 11)
        for t in labels
    ]
    assert len(boxes) == 36
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("column", [3, 4, 5])
def test_the_name_of_a_road_keeps_off_a_river_that_it_crosses(crawler, write, column):
    lines = f'0103-0603 road "The Long Way Round"\n{column:02}01-{column:02}06 river\n'
    svg = drawn(crawler, write("crossed.txt", map_text("hills") + lines))
    name = next(text for text in svg.findall(f"{SVG}text") if text.text == "The Long Way Round")
    river = sorted({centre.real for centre in uses(svg, "#h")})[column - 1]
    assert abs(float(name.get("x")) - river) > text_width(name.text, 10) / 2


@pytest.mark.parametrize(
    ("corner", "overlaps"), [((1, 1), True), ((-1, 1), True), ((2, 0), False), ((0, -2), False)]
)
def test_boxes_overlap_only_if_they_share_some_area(corner, overlaps):
    (x, y), box = corner, Box(0, 0, 2, 2)
    assert (
        box.overlaps(Box(x, y, x + 2, y + 2)) == Box(x, y, x + 2, y + 2).overlaps(box) == overlaps
    )


def test_a_label_stays_text(crawler, write):
    svg = drawn(crawler, write("m.txt", map_text("plains") + '0303 keep "<script>&amp; Co"'))
    assert "<script>& Co" in [text.text for text in svg.iter(f"{SVG}text")]


def test_a_journey_s_map_shows_its_path_anchors_and_portals_in_the_legend(crawler, write):
    land = write("m.txt", map_text("dead-forest"))
    crawler("new", "a.db", "--map", land, "--start", "0303", "--set", "weather=clear")
    crawler("do", "a.db", "move E", "--dice", "1,2,2,2,1")
    crawler("do", "a.db", "move NW", "--dice", "1,2,2,5")
    svg = drawn(crawler, "a.db")
    words = {text.text for text in svg.iter(f"{SVG}text")}
    assert {"dead forest", "unknown", "anchored hex", "path walked", "portal", "0606"} <= words
    assert uses(svg, "#portal") == uses(svg, "#party")
    assert (len(uses(svg, "#c")), len(uses(svg, "#fog"))) == (3, 36)
    assert not uses(drawn(crawler, "a.db", "--referee"), "#fog")


def test_the_png_is_the_same_drawing_at_twice_the_size(crawler, write):
    svg = drawn(crawler, write("sea.txt", map_text("water")))
    crawler("map", "sea.txt", "-o", "out.png")
    picture = Image.open(io.BytesIO(Path("out.png").read_bytes())).convert("RGB")
    assert picture.size == (2 * int(svg.get("width")), 2 * int(svg.get("height")))
    colours = sorted(picture.getcolors(1 << 20), reverse=True)
    assert {colour for _, colour in colours[:2]} == {(0xA9, 0xCD, 0xE6), (0xFB, 0xF7, 0xEC)}


def test_a_stray_coordinate_is_named_before_a_vast_picture_is_drawn(crawler, write):
    stray = write("stray.txt", "0101 plains\n9000.9000 plains\n")
    assert "stray coordinate" in crawler.refuses("map", stray, "-o", "out.svg")
