import pytest

from tests.files.reading import problems, roll, rows, says


@pytest.mark.parametrize(
    ("keys", "table"),
    [
        ('rows = ["a", "b"]', ("d2", {"1": "a", "2": "b"})),
        ("weights = { a = 3, never = 0, b = 1 }", ("d4", {"1-3": "a", "4": "b"})),
        ('rows = { 2-6 = "a", 7-12 = "b" }', ("2d6", {"2-6": "a", "7-12": "b"})),
        ('dice = "2d2"\nrows = ["a", "b", "c"]', ("2d2", {"2": "a", "3": "b", "4": "c"})),
    ],
)
def test_ways_to_write_a_table(write, keys, table):
    assert rows(write("t.toml", f"[tables.t]\n{keys}")) == table


def test_a_bare_list_is_a_table(write):
    assert roll(write("t.toml", '[tables]\nt = ["a", "b"]'), 2) == "b"


def test_weights_that_add_up_to_66_are_one_die(write):
    assert roll(write("t.toml", "[tables.t]\nweights = { a = 19, b = 47 }"), 20) == "b"


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('dice = 6\nrows = ["a", "b"]', ["line 2", '"d6"']),
        ('die = "d2"\nrows = ["a", "b"]', ["line 2", "Did you mean 'dice'?"]),
        ('dice = "d4"\nrows = ["a", "b"]', ["holds 3-4"]),
        ('rows = { 3-1 = "a" }', ["backward"]),
        ("rows = []", ["Give it rows"]),
        ('rows = ["[[1d0]] rats"]', ["'1d0'"]),
        ('rows = ["a", "[[Gemz]]"]\n[tables.Gems]\nrows = ["b"]', ["row 2", "mean 'Gems'?"]),
        ('rows = ["Roll twice"]', ["for ever"]),
        ("rows = [“a”]\ndice = “d1”", ["line 2", "straight quotes"]),
    ],
)
def test_one_mistake_is_one_problem(write, keys, told):
    [problem] = problems(write("t.toml", f"[tables.t]\n{keys}"))
    assert says(problem, "t.toml", *told)


def test_tables_that_only_call_each_other_are_reported(write):
    first, second = problems(write("t.toml", '[tables]\nHen = ["[[Egg]]"]\nEgg = ["[[Hen]]"]'))
    assert says(first, "'Hen'", "for ever") and says(second, "'Egg'", "for ever")


def test_a_loop_with_a_way_out_is_sound(write):
    write("t.toml", '[tables]\nHen = ["[[Egg]]!"]\nEgg = ["[[Hen]]", "omelette"]')
    assert roll("t.toml#Hen", 1, 1, 1, 2) == "omelette!!"


def test_a_row_may_call_one_table_twelve_times(crawler, write):
    write("t.toml", f'[tables]\nDozen = ["{"[[Egg]]" * 12}"]\nEgg = ["a", "b"]')
    faces = "1," + "1,2," * 6
    assert crawler.json("roll", "t.toml#dozen", "--dice", faces)["text"] == "ab" * 6


def test_a_file_may_use_the_names_of_our_tables_for_its_own(write):
    write("t.toml", '[tables]\nCommon = ["[[Mood]] hen"]\nMood = ["smug"]')
    assert roll("t.toml#Common") == "smug hen"


def test_a_file_may_call_our_tables(write):
    assert roll(write("t.toml", '[tables]\nt = ["old [[Rare]]"]'), 1, 3) == "old Lych"


def test_a_file_of_several_tables_lists_them(crawler, write):
    write("t.toml", '[tables]\nHens = ["a"]\nEggs = ["b"]')
    assert says(crawler.refuses("roll", "t.toml"), "t.toml#NAME", "Hens", "Eggs")
    assert "Did you mean 'Eggs'?" in crawler.refuses("roll", "t.toml#Egg")
