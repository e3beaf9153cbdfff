import pytest

from tests.files.reading import problems, rows, says


@pytest.mark.parametrize(
    "text",
    [
        'd6,Result\n1-4,"a, b"\n5-6,c\n',
        "sep=;\nd6;Result\n1-4;a, b\n5-6;c\n",
        "Marsh table;\n;\nd6;Result\n1-4;a, b\n;\n5-6;c\n;\n",
        "1-4\ta, b\n5-6\tc",
        ";d6;Result;\n;1-4;a, b;\n;5-6;c;\n",
        "Result;Roll\na, b;1-4\nc;5-6\n",
        "Min;Max;Result\n1;4;a, b\n5;6;c\n",
        'd6;Result\n="1-4";"a,\nb"\n\'5-6;c\n',
        "Result;Weight\na, b;4\nc;2\n",
        "Result;Weight\na, b;4\nc;2\nTotal;6\n",
    ],
)
def test_ways_to_save_a_table(write, text):
    assert rows(write("t.csv", text)) == ("d6", {"1-4": "a, b", "5-6": "c"})


def test_commas_in_a_plain_list_are_only_commas(write):
    assert rows(write("t.csv", "a\nb, c\nd\n")) == ("d3", {"1": "a", "2": "b, c", "3": "d"})


def test_fractional_weights_keep_their_proportions(write):
    assert rows(write("t.csv", "Result;Weight\na;0,25\nb;0,75")) == ("d4", {"1": "a", "2-4": "b"})


@pytest.mark.parametrize("date", ["3-Jan", "Jan-03", "03. Jan", "1/3/2024", "2024-01-03"])
def test_a_range_that_became_a_date_is_refused_by_name(write, date):
    [problem] = problems(write("t.csv", f"d6,Result\n{date},a\n4,b\n5,c\n6,d\n"))
    assert says(problem, "t.csv, line 2", f"'{date}' is a date")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Result,Weight\na,1.200\nb,1\n", ["line 2", "'1.200'"]),
        ("Result,Weight\na,1\nb,#DIV/0!\n", ["line 3", "'#DIV/0!'"]),
        ("Result,Weight\na,0\nb,0\n", ["Every weight is 0"]),
        ("d2,Result\n1,a, b\n2,c\n", ["line 2", "quotes"]),
        ('Roll,Result\n1,a\n2,"b\n3,c\n', ["line 3", "quote"]),
        ("Wolf,3\nBear,1\n", ["line 1", "Add a header"]),
    ],
)
def test_what_cannot_be_read_surely_is_refused(write, text, told):
    [problem] = problems(write("t.csv", text))
    assert says(problem, "t.csv", *told)
