from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base.dice import Dice, Roll, TableDice, parse_faces
from crawler.base.errors import Malformed
from crawler.base.notation import Notation


def test_a_stream_rests_on_random_alone_so_it_is_the_same_on_every_python():
    random = Random("seed/0").random
    block = [random() for _ in range(256)]
    assert Dice("seed").faces(3, 20, "") == [int(x * 20) + 1 for x in block[:-4:-1]]
    assert block[0] == 0.25782671014570446


@given(st.integers(0, 700))
def test_a_position_is_all_the_state_that_there_is(rolled):
    first, second = Dice("s"), Dice("s")
    first.faces(rolled, 6, "")
    second.position = first.position
    assert first.position == rolled
    assert second.faces(300, 100, "") == first.faces(300, 100, "")


def test_faces_come_up_evenly():
    counts = Counter(Dice("even").faces(60_000, 6, ""))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((n - 10_000) ** 2 / 10_000 for n in counts.values()) < 20.5  # chi-square, p = 0.001


@given(st.sampled_from(["d20", "3d6+2", "d66", "4d6kh3", "1d10x10", "2d4-1d6"]))
def test_recording_dice_roll_the_same_as_plain_ones(text):
    plain, table = Dice("s"), TableDice("s")
    assert [plain.total(Notation(text), "") for _ in range(99)] == [
        table.total(Notation(text), "") for _ in range(99)
    ]


def test_typed_faces_come_first_and_the_seed_supplies_the_rest():
    dice = TableDice("s")
    dice.typed = [3, 5]
    assert dice.faces(3, 6, "Danger") == [3, 5, Dice("s").die(6, "")]
    assert dice.rolls == [Roll("Danger", 6, [3, 5, Dice("s").die(6, "")])]


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_does_not_fit_its_die_is_refused(face):
    dice = TableDice("s")
    dice.typed = [face]
    with pytest.raises(Malformed, match="1 to 6"):
        dice.die(6, "Danger")


def test_faces_as_typed():
    assert parse_faces("3, 5 00") == [3, 5, 100]
    with pytest.raises(Malformed):
        parse_faces("3,five")
