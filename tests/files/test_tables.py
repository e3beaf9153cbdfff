"""What holds for a roll table in any format."""

import csv
import io
import json
from itertools import accumulate

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crawler.base.errors import Refusal
from crawler.files import checking
from tests.files.reading import markdown, problems, roll, rows, says, warnings

in_one_folder = settings(
    max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def as_toml(dice, lines):
    pairs = (f'"{cell}" = {json.dumps(text, ensure_ascii=False)}\n' for cell, text in lines)
    return f'[tables.t]\ndice = "{dice}"\n[tables.t.rows]\n' + "".join(pairs)


def as_markdown(dice, lines):
    escaped = (
        (cell, "".join(c if c.isalnum() or c == " " else f"\\{c}" for c in text))
        for cell, text in lines
    )
    return markdown(f"{dice} | Result", *map(" | ".join, escaped))


def as_sheet(separator):
    def write(dice, lines):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows([(dice, "Result"), *lines])
        return text.getvalue()

    return write


def as_foundry(dump):
    def write(dice, lines):
        results = [{"text": text, "range": list(map(int, cell.split("-")))} for cell, text in lines]
        return dump({"name": "t", "formula": dice, "results": results})

    return write


BY_RANGE = {"t.toml": as_toml, "t.md": as_markdown, "t.csv": as_sheet(","), "t.tsv": as_sheet("\t")}
WRITERS = BY_RANGE | {
    "semicolons.CSV": as_sheet(";"),
    "t.json": as_foundry(lambda data: json.dumps(data, ensure_ascii=False)),
    "t.yml": as_foundry(lambda data: yaml.safe_dump(data, allow_unicode=True)),
}


@pytest.fixture(params=BY_RANGE)
def table(request, write):
    return lambda dice, lines: write(request.param, BY_RANGE[request.param](dice, lines.items()))


def test_00_is_100(table):
    file = table("d100", {"01-95": "dull", "96-00": "rare"})
    assert [roll(file, face) for face in (1, 95, 96, 100)] == ["dull", "dull", "rare", "rare"]


def test_d66_has_no_gaps_and_reads_tens_first(table):
    file = table("d66", {f"{a}{b}": f"row {a}{b}" for a in "123456" for b in "123456"})
    assert roll(file, 6, 3) == "row 63"


def test_each_face_finds_one_of_the_negative_rows(table):
    file = table("1d4-3", {"-2--1": "low", "0": "nil", "1": "high"})
    assert [roll(file, face) for face in (1, 2, 3, 4)] == ["low", "low", "nil", "high"]


def test_a_total_past_either_end_takes_the_row_at_that_end(table):
    file = table("d4", {"1": "first", "2-3": "middle", "4": "last"})
    assert (roll(file, 3, modifier=9), roll(file, 2, modifier=-9)) == ("last", "first")


def test_open_ends(table):
    file = table("d6", {"<=1": "low", "2-7": "middle", "8+": "high"})
    assert [roll(file, 1, modifier=n) for n in (-5, 6, 7)] == ["low", "middle", "high"]


def test_an_overlap_is_told_with_file_table_rows_and_value(table):
    [problem] = problems(file := table("d6", {"1-3": "a", "3-6": "b"}))
    assert says(problem, f"{file}, line ", "table 't'", "1-3 and 3-6", "hold 3")


def test_a_gap_is_told_with_file_table_rows_and_value(table):
    [problem] = problems(file := table("d20", {"1-6": "a", "8-20": "b"}))
    assert says(problem, f"{file}, line ", "table 't'", "1-6 and 8-20", "holds 7")


def test_a_row_beyond_the_dice_is_warned_of(table):
    [warning] = warnings(table("d6", {"1-6": "a", "7-8": "b"}))
    assert says(warning, "7-8", "modifier")


def test_text_from_a_pdf_reads_like_its_plain_twin(table):
    file = table("d8-2", {"−1": "a", "0": "b", "1–2": "c", "3 - 4": "d", "5—6": "e"})
    assert rows(file) == ("d8-2", {"-1": "a", "0": "b", "1-2": "c", "3-4": "d", "5-6": "e"})


def test_roll_twice_takes_typed_faces_all_the_way(table):
    file = table("d4", {"1": "a", "2": "b", "3": "[[2d6]] c", "4": "Roll twice"})
    assert roll(file, 4, 1, 4, 2, 3, 5, 6) == "a\nb\n11 c"


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(write, name, encoding):
    text = WRITERS[name]("d6", [("1-2", "Café"), ("3-6", "Zoë’s ogre")]).replace("\\’", "’")
    write(name, text.replace("\r", "").replace("\n", "\r\n").encode(encoding))
    assert rows(name) == ("d6", {"1-2": "Café", "3-6": "Zoë’s ogre"})


def test_utf_8_is_never_taken_for_another_encoding(write):
    file = write("t.tsv", "Result\tWeight\n熬沽仅禾\t3\nCafé owner\t1\nbandits, armed\t12\n")
    assert list(rows(file)[1].values()) == ["熬沽仅禾", "Café owner", "bandits, armed"]


texts = st.text("abNoé狼 ,;|\"'*_#:\\01", max_size=12).map(
    lambda text: " ".join(f"w{text}".split())
)


@pytest.mark.parametrize("name", WRITERS)
@in_one_folder
@given(st.lists(st.tuples(st.integers(2, 7), texts), min_size=1, max_size=8))
def test_any_table_reads_back(write, name, weighted):
    highs = list(accumulate(weight for weight, _ in weighted))
    lines = [(f"{h - w + 1}-{h}", text) for h, (w, text) in zip(highs, weighted, strict=True)]
    write(name, WRITERS[name](f"d{highs[-1]}", lines))
    assert rows(name) == (f"d{highs[-1]}", dict(lines))


scraps = st.sampled_from([*'0-|,;"\n#[]{}:*&\\', "", "[[", "00", "²", "null", "9" * 30, "[[t]]"])


@pytest.mark.parametrize("name", WRITERS)
@in_one_folder
@given(st.lists(st.tuples(st.integers(0, 90), st.integers(0, 4), scraps), min_size=1, max_size=3))
def test_a_damaged_file_is_read_or_is_refused_by_name(write, tmp_path, name, damage):
    text = WRITERS[name]("d6", [("1-2", "Wolf"), ("3-6", "[[d4]] owls")])
    for at, cut, scrap in damage:
        text = text[:at] + scrap + text[at + cut :]
    try:
        said = name + checking.check(tmp_path / write(name, text))[0]
    except Refusal as refusal:
        said = str(refusal)
    assert name in said


@pytest.mark.parametrize("name", [*WRITERS, "map.txt"])
@pytest.mark.parametrize("content", [b"", b"PK\x03\x04\x00\x00\x81"])
def test_empty_and_binary_files_are_refused_by_name(crawler, write, name, content):
    command = "map" if name == "map.txt" else "roll"
    assert name in crawler.refuses(command, write(name, content))
