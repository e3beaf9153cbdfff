import json

import pytest

from tests.files.reading import problems, roll, rows, says


def oracle(identifier, name, *lines, dice="1d4"):
    return {"_id": identifier, "name": name, "dice": dice, "rows": list(lines)}


def row(low, high, text, **more):
    return {"min": low, "max": high, "text": text, **more}


@pytest.fixture
def oracles(write):
    def oracles(**collections):
        nested = {
            name: {"name": name, "contents": {each["_id"]: each for each in contents}}
            for name, contents in collections.items()
        }
        return write("o.json", json.dumps({"oracles": {"all": {"collections": nested}}}))

    return oracles


FISH = oracle("o/fish", "Fish", row(1, 3, "Dace"), row(4, 4, "__Tench__"))


def test_rows_with_their_ranges_in_either_place(oracles):
    later = oracle("o/bird", "Bird", {"roll": {"min": 1, "max": 4}, "text": "Coot"})
    later["rows"].append({"roll": None, "text": "Only for show"})
    oracles(Mere=[FISH, later])
    assert rows("o.json#Fish") == ("1d4", {"1-3": "Dace", "4": "Tench"})
    assert rows("o.json#Bird") == ("1d4", {"1-4": "Coot"})


def test_namesakes_go_by_their_collections(oracles):
    oracles(Mere=[FISH], Sea=[oracle("o/sea", "Fish", row(1, 4, "Ling"))])
    assert roll("o.json#Sea: Fish", 1) == roll("o.json#Sea#Fish", 1) == "Ling"


@pytest.mark.parametrize(
    ("text", "more", "faces", "result"),
    [
        ("See [Fish](id:o/fish)", {}, [], "See Fish"),
        (
            "A [Fish](id:o/fish)",
            {"oracle_rolls": [{"oracle": "o/fish", "auto": True}]},
            [4],
            "A Tench",
        ),
        ("A bite", {"oracle_rolls": [{"oracle": "o/fish"}]}, [1], "A bite — Dace"),
        ("Pie", {"template": {"text": "{{text:o/fish}} pie"}}, [4], "Tench pie"),
        ("Roll twice", {"oracle_rolls": [{"number_of_rolls": 2}]}, [4, 4], "Weed\nWeed"),
    ],
)
def test_a_row_rolls_what_it_asks_for(oracles, text, more, faces, result):
    oracles(Mere=[FISH, oracle("o/net", "Net", row(1, 3, text, **more), row(4, 4, "Weed"))])
    assert roll("o.json#Net", 1, *faces) == result


def test_a_file_of_the_wrong_shape_says_where(oracles):
    [problem] = problems(oracles(Mere=[oracle("o/net", "Net", row("one", 4, "Weed"))]))
    assert says(problem, "o.json", "Datasworn", "min")
