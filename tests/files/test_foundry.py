import json

import pytest

from tests.files.reading import problems, roll, rows, says, warnings

GEMS = "gemsgemsgems0001"


def table(*results, formula="1d1", **keys):
    results = [{"range": [1, 1]} | result for result in results]
    return {"name": "Hoard", "formula": formula, "results": results} | keys


@pytest.fixture
def export(write):
    return lambda data, name="t.json": write(name, json.dumps(data))


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"text": "Owl"}, "Owl"),
        ({"type": 0, "text": "<p>Owl &amp; <b>cat</b></p><p>asleep</p>"}, "Owl & cat asleep"),
        ({"type": "text", "name": "", "description": "Owl"}, "Owl"),
        ({"type": "text", "name": "Owl", "description": None}, "Owl"),
        ({"type": 2, "text": "Owl", "collection": "world.beasts", "resultId": "x"}, "Owl"),
        ({"text": "an @UUID[Actor.abc]{Owl}"}, "an Owl"),
        ({"text": "if HP < 5 or AC > 9"}, "if HP < 5 or AC > 9"),
        ({"text": "[[/r 2d1 + 1 # how many]] owls"}, "3 owls"),
    ],
)
def test_a_result_is_told_in_plain_words(export, result, text):
    assert roll(export(table(result))) == text


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "x", "collection": "RollTable", "resultId": GEMS},
        {"type": 1, "text": "x", "documentCollection": "RollTable", "documentId": GEMS},
        {"type": "pack", "text": "x", "documentCollection": "world.tables", "documentId": GEMS},
        {"type": "document", "name": "x", "documentUuid": f"Compendium.a.b.RollTable.{GEMS}"},
        {"text": f"@UUID[RollTable.{GEMS}]{{x}}"},
    ],
)
def test_a_link_of_any_version_is_a_nested_roll(export, link, together):
    gems = table(
        {"text": "jet"}, {"text": "opal", "range": [2, 2]}, formula="d2", name="Gems", _id=GEMS
    )
    export([table(link), gems] if together else table(link))
    if not together:
        export(gems, "gems.json")
    assert roll("t.json#Hoard", 1, 2) == "opal"


def test_a_file_made_by_export_data_has_its_id_in_its_name_alone(export):
    export(table({"text": "jet"}, name="Gems"), f"fvtt-RollTable-gems-{GEMS}.json")
    link = {"type": "document", "text": "x", "documentCollection": "RollTable", "documentId": GEMS}
    assert roll(export(table(link))) == "jet"


def test_a_dead_link_warns_once_and_rolls_as_its_label(export):
    link = {"type": "document", "name": "Gems", "documentUuid": f"RollTable.{GEMS}"}
    [warning] = warnings(file := export(table(link, link)))
    assert "'Gems'" in warning and roll(file) == "Gems\nGems"


def test_every_matching_row_comes_up_whatever_its_weight(export):
    file = export(table({"text": "a", "range": [1, 2]}, {"text": "b", "weight": 99}, formula="d2"))
    assert (roll(file, 1), roll(file, 2)) == ("a\nb", "a")


def test_a_miss_is_told_once_and_rolled_again(export):
    file = export(table({"text": "a", "range": [1, 100]}, formula="1d101"))
    [warning] = warnings(file)
    assert "rolled again" in warning and roll(file, 101, 101, 7) == "a"


def test_raw_control_characters_are_dropped(write):
    assert roll(write("t.json", '{"results": [{"range": [1, 1], "text": "a\x02\nb"}]}')) == "a b"


def test_yaml_words_stay_words(write):
    lines = (
        f"- {{range: [{n}, {n}], name: {w}, description: null}}\n" for n, w in [(1, "No"), (2, "0")]
    )
    assert rows(write("t.yml", "results:\n" + "".join(lines))) == ("d2", {"1": "No", "2": "0"})


def test_ranges_may_be_text_or_have_a_point(export):
    file = export(table({"text": "a", "range": ["1", 2.0]}, formula=""))
    assert rows(file) == ("d2", {"1-2": "a"})


def test_every_bad_range_is_told_by_its_result(export):
    bad = [{"range": [3, 1]}, {"range": None}, {"range": [1, 10**400]}]
    told = problems(export(table({"text": "a"}, *bad)))
    assert [says(each, "t.json", f"result {n}") for n, each in enumerate(told, 2)] == [True] * 3


def test_two_tables_of_one_name_can_each_be_rolled(export):
    export([table({"text": "a"}), table({"text": "b"})])
    assert (roll("t.json#Hoard"), roll("t.json#Hoard 2")) == ("a", "b")


@pytest.mark.parametrize("name", ["t.json", "t.yml"])
@pytest.mark.parametrize("text", ['{"name": "A goblin"}', '{"results": [', "[1]"])
def test_other_files_are_refused(write, name, text):
    [problem] = problems(write(name, text))
    assert name in problem


def test_yaml_that_multiplies_itself_is_refused(write):
    [problem] = problems(write("t.yml", "results: [&a {range: [1, 1], text: a}, *a, *a]"))
    assert "repeats" in problem


def _export(name, text, formula="1d1", **result):
    results = [{"range": [1, 1], "type": "text", "text": text} | result]
    return {"name": name, "formula": formula, "results": results}


def test_rows_that_are_drawn_are_skipped(write):
    table = _export("Deck", "Spent", "1d2", drawn=True)
    table["results"].append({"range": [2, 2], "text": "Fresh", "drawn": False})
    assert roll(write("t.json", json.dumps(table)), 1, 2) == "Fresh"


def test_exports_find_one_another_by_the_ids_in_their_names(write):
    link = {"type": "document", "documentCollection": "RollTable", "documentId": "F" * 16}
    write(f"fvtt-RollTable-fish-{'F' * 16}.json", json.dumps(_export("Fish", "a dace")))
    net = write(f"fvtt-RollTable-net-{'N' * 16}.json", json.dumps(_export("Net", "Haul", **link)))
    assert roll(net) == "a dace"


def test_a_link_into_a_pack_finds_a_table_whatever_the_pack_is_called(write):
    link = {"type": "pack", "documentCollection": "world.odds", "documentId": "F" * 16}
    net = write("net.json", json.dumps(_export("Net", "Haul", **link)))
    assert (roll(net), warnings(net)) == ("Haul", [])
    write("fish.json", json.dumps(_export("Fish", "a dace") | {"_id": "F" * 16}))
    assert roll(net) == "a dace"


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("[[1d6x6]]", [6, 6, 2], "14"),
        ("[[/r 2d6x10]]", [6, 1], "7"),
        ("[[(1d6*10)+1d6]]", [3, 4], "34"),
        ("[[10*1d6]]", [3], "30"),
        ("[[/r 1d4]]{1d4} eels", [2], "2 eels"),
        ("[[1d66]]", [59], "59"),
    ],
)
def test_inline_dice_roll_as_they_do_in_foundry(write, text, faces, result):
    assert roll(write("t.json", json.dumps(_export("T", text))), 1, *faces) == result
