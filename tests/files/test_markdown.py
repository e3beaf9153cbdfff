import pytest

from tests.files.reading import markdown, problems, roll, rows, says, warnings

HALVES = {"1-3": "a", "4-6": "b"}


@pytest.mark.parametrize(
    "text",
    [
        markdown("`dice: d6` | Result", "1-3 | a", "4-6 | b"),
        markdown("Roll | Result", "**1–3** | *a*", "**4–6** | b"),
        markdown(" | ", "1-3 | a", "4-6 | b"),
        markdown(" | ", "**d6** | **Result**", "1-3 | a", "4-6 | b"),
        markdown("Wurf | Ergebnis", "1-3 | a", "4-6 | b"),
        markdown("Result | Weight", "a | 3", "b | 3"),
        markdown("d6 | Result | d6 | Result", "1-3 | a | 4-6 | b"),
        "d6 | Result\n-|-\n1-3 | a\n4-6 | b",
        "---\ntags: [x]\n---\n" + markdown("d6 | Result", "1-3 | a", "4-6 | b") + "\nThe end.",
        markdown("Gear | Cost", "Rope | 1gp") + "\n" + markdown("d6 | R", "1-3 | a", "4-6 | b"),
    ],
)
def test_ways_to_write_a_table(write, text):
    assert rows(write("t.md", text)) == ("d6", HALVES)


def test_rows_without_ranges_are_equally_likely(write):
    assert rows(write("t.md", markdown("Name", "a", "b"))) == ("d2", {"1": "a", "2": "b"})


def test_numbers_that_count_from_2_to_12_are_2d6(write):
    file = write("t.md", markdown("Score | Omen", *(f"{n} | omen {n}" for n in range(2, 13))))
    assert roll(file, 3, 4) == "omen 7"


def test_two_dice_with_a_semicolon(write):
    file = write("t.md", markdown("dice: 1d6;1d6 | R", "1;1-2 | a", "1;3-6 | b", "2-6;1-6 | c"))
    assert [roll(file, *faces) for faces in [(1, 2), (1, 3), (3, 1)]] == ["a", "b", "c"]


def test_each_column_of_results_is_a_table(write):
    write("t.md", "# Sky\n" + markdown("d2 | May | June", "1 | wet | dry", "2 | cold | hot"))
    assert (roll("t.md#June", 2), roll("t.md#Sky: May", 1)) == ("hot", "wet")


@pytest.mark.parametrize("second", ["Camp", "camp", "Camp!"])
def test_tables_under_like_headings_can_each_be_rolled(write, second):
    write(
        "t.md", f"# Camp\n{markdown('d1 | R', '1 | a')}\n# {second}\n{markdown('d1 | R', '1 | b')}"
    )
    assert (roll("t.md#Camp"), roll("t.md#Camp 2")) == ("a", "b")


@pytest.mark.parametrize(
    "link",
    [
        "[x](#gem-stones)",
        "[[#Gem stones]]",
        "[x](my%20gems.md)",
        r"[[my gems\|x]]",
        "`dice: [[my gems]]`",
    ],
)
def test_a_link_is_a_nested_roll(write, link):
    gems = "# Gem stones\n" + markdown("d2 | R", "1 | jet", "2 | opal")
    write("my gems.md", gems)
    write("t.md", "# Hoard\n" + markdown("d1 | R", f"1 | one {link}") + "\n" + gems)
    assert roll("t.md#Hoard", 1, 2) == "one opal"


def test_a_dead_link_warns_once_and_rolls_as_its_label(write):
    file = write("t.md", markdown("d2 | R", "1 | [Gems](gone.md)", "2 | [Gems](gone.md)"))
    [warning] = warnings(file)
    assert "'Gems'" in warning and roll(file, 1) == "Gems"


def test_a_web_link_is_only_its_label(write):
    file = write("t.md", markdown("d1 | R", "1 | [Gems](https://example.invalid/t.md)"))
    assert (roll(file), warnings(file)) == ("Gems", [])


def test_a_mistyped_range_is_told_by_line_under_any_heading(write):
    text = "---\na: b\n---\n" + markdown("Wurf | R", "1-2 | a", "3-a | b", "5-6 | c")
    [problem] = problems(write("t.md", text))
    assert says(problem, "t.md, line 7", "'3-a'")


def test_a_broken_table_does_not_stop_its_neighbour(write):
    write("t.md", f"# Bad\n{markdown('d6 | R', '1 | a')}\n# Good\n{markdown('d1 | R', '1 | b')}")
    assert roll("t.md#Good") == "b"


def test_a_loop_is_told_along_with_other_problems(write):
    text = f"# Gap\n{markdown('d2 | R', '1 | a')}\n# Loop\n{markdown('d1 | R', '1 | [x](#loop)')}"
    gap, loop = problems(write("t.md", text))
    assert "holds 2" in gap and "for ever" in loop
