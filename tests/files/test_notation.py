import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base import names
from crawler.base.dice import Dice
from crawler.base.errors import Malformed
from crawler.base.notation import Notation, looks_like_dice
from crawler.files import ranges


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d6+1", "3,4", 8),
        ("D20 − 2", "1", -1),
        ("d%", "00", 100),
        ("d66", "6,3", 63),
        ("d66+1", "6,3", 64),
        ("d666", "1,2,3", 123),
        ("d666+1", "1,2,3", 124),
        ("1d4;1d8", "4,8", 48),
        ("4d6kh3", "1,4,5,6", 15),
        ("2d20kl", "17,4", 4),
        ("2d6 × 10", "2,5", 70),
        ("d8-d4", "2,3", -1),
    ],
)
def test_typed_faces_give_the_total(crawler, dice, faces, total):
    assert crawler.json("roll", dice, "--dice", faces)["total"] == total


@pytest.mark.parametrize("dice", ["999999999d6", "1d0", "2d6+", "0d6", "2d6kh3", "d6++1", "d6 6"])
def test_bad_dice_are_refused_by_name(crawler, dice):
    assert f"'{dice}'" in crawler.refuses("roll", dice)


terms = st.tuples(st.sampled_from([1, -1]), st.integers(1, 20), st.integers(1, 60))


@given(st.lists(terms, min_size=1, max_size=4), st.integers(-99, 99), st.sampled_from(["", " "]))
def test_a_sum_of_dice_rolls_within_its_span_and_reads_back(parts, constant, gap):
    text = "".join(f"{gap}{'+' if s > 0 else '-'}{gap}{n}d{sides}" for s, n, sides in parts)
    dice = Notation(f"{text}{constant:+}")
    low = constant + sum(n if s > 0 else -n * sides for s, n, sides in parts)
    high = constant + sum(n * sides if s > 0 else -n for s, n, sides in parts)
    assert looks_like_dice(text)
    assert dice.span() == (low, high)
    assert low <= Dice(text).total(dice, "") <= high
    assert Notation(str(dice)).span() == (low, high)


@given(st.text("0123456789dDkhlx%+-–;* ²٣", max_size=9))
def test_any_text_is_dice_or_is_refused(text):
    try:
        dice = Notation(text)
    except Malformed as error:
        assert str(error).startswith("'")
    else:
        assert dice.span()[0] <= Dice("1").total(dice, "") <= dice.span()[1]


@pytest.mark.parametrize(
    ("cell", "spans"),
    [
        ("96-00", [(96, 100)]),
        ("00", [(100, 100)]),
        ("01-05", [(1, 5)]),
        ("-2--1", [(-2, -1)]),
        ("−1", [(-1, -1)]),
        ("1, 3", [(1, 1), (3, 3)]),
        ("1;3-6", [(13, 16)]),
        ("5-6;1-2", [(51, 52), (61, 62)]),
        ("many", None),
        ("1.5", None),
    ],
)
def test_ranges_as_books_print_them(cell, spans):
    assert ranges.spans(cell) == spans


@given(st.integers(-999, 999), st.integers(0, 99), st.sampled_from(["-", "–", "—", " - ", " to "]))
def test_a_range_reads_alike_with_any_dash(low, width, dash):
    assert ranges.spans(f"{low}{dash}{low + width}") == [(low, low + width)]


@given(st.text("0123456789-+<>=;,. –to²", max_size=9))
def test_any_cell_is_rows_that_read_back_or_is_refused(cell):
    try:
        rows = ranges.rows_of(cell, "x")
    except Malformed as error:
        assert "range" in str(error)
    else:
        assert rows and all(ranges.rows_of(str(row), "x") == [row] for row in rows)


def test_names_match_whatever_their_case_and_punctuation():
    assert names.match("sisters’-OMEN", ["Portal", "Sisters' Omen"], "event") == "Sisters' Omen"


def test_a_name_in_a_message_is_short_and_cannot_command_a_terminal():
    said = names.unknown("\x1b[2J" + "x" * 500, ["Wolf"], "creature")
    assert "\x1b" not in said and len(said) < 150 and "Wolf" in said
