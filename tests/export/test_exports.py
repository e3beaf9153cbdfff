"""Journals and logs as Markdown, Lonelog, HTML, CSV, JSON and text."""

import csv
import html
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from freezegun import freeze_time
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from crawler.export.markdown import escape
from tests.saves.helpers import GHOUL, of

NOTE = "=1+1 it's a | b <b>bold</b> [fog] {name} {{ 7 }}\n# two *x* &amp; ``` </script>\n\t- three"
LINES = [line.strip() for line in NOTE.split("\n")]
ENDINGS = [".md", ".html", ".csv", ".json", ".txt"]
PARSER = MarkdownIt().enable(["table", "strikethrough"])


@pytest.fixture
def export(crawler):
    def export(ending, *words, command=("journal", "a.db")):
        crawler(*command, "-o", f"out{ending}", *words)
        return Path(f"out{ending}").read_text("utf-8-sig")

    return export


def plain_lines(markdown):
    """The lines that are plain text in a paragraph, with no markup in them."""
    tokens, lines = PARSER.parse(markdown), []
    for before, token in pairwise(tokens):
        if before.type == "paragraph_open" and not before.hidden:
            if all(child.type in ("text", "hardbreak", "softbreak") for child in token.children):
                lines += "".join(
                    c.content if c.type == "text" else "\n" for c in token.children
                ).split("\n")
    return lines


def rows(text):
    return list(csv.DictReader(text.splitlines(keepends=True)))


def notation(markdown):
    fences = [token for token in PARSER.parse(markdown) if token.type == "fence"]
    assert {fence.info for fence in fences} == {"lonelog"}
    return [line for fence in fences for line in fence.content.splitlines()]


@pytest.mark.parametrize("flags", [(), ("--lonelog",)])
@pytest.mark.parametrize("command", [("journal", "a.db"), ("log", "--from", "a.db", "--days", 1)])
def test_an_awkward_note_stays_text_in_markdown(new, export, command, flags):
    new()(f"note {NOTE}")
    assert set(LINES) <= set(plain_lines(export(".md", *flags, command=command)))


@given(st.text("ab1 \t\n\xa0\\`*_[]()<>|#~$&=%+-.!:;", max_size=30))
@example("a\n\t- b\n\xa01. c\n===")
def test_any_text_stays_text_in_markdown(text):
    expected = [line.strip() for line in text.split("\n") if line.strip()]
    assert [line for line in plain_lines(escape(text)) if line] == expected


def test_an_awkward_note_stays_text_everywhere_else(new, export, crawler):
    new()(f"note {NOTE}")
    assert of("note", json.loads(export(".json"))["events"])[0]["text"] == NOTE
    assert of("note", rows(export(".csv")))[0]["text"] == f"'{NOTE}"
    page = export(".html")
    assert NOTE in html.unescape(page) and "<b>" not in page and page.count("</script>") == 1
    for shown in (export(".txt"), crawler("journal", "a.db"), crawler("do", "a.db", "note", NOTE)):
        assert all(line in shown for line in LINES)


def test_an_awkward_question_stays_text(new, export):
    question = "Is ``` <b>it</b> [so]?"
    new()(f"ask {question}")
    assert f"? {question}" in notation(export(".md", "--lonelog"))
    assert html.escape(question) in PARSER.render(export(".md"))


@pytest.mark.parametrize("flags", [(), ("--lonelog",)])
def test_an_awkward_title_keeps_the_front_matter_whole(new, export, flags):
    title = 'Yes: "no" #1 <i>'
    new("plains", f"title={title}")
    assert yaml.safe_load(export(".md", *flags).split("---\n")[1])["title"] == title


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("command", [("journal", "a.db"), ("log", "--from", "a.db", "--days", 1)])
def test_every_format_comes_with_or_without_the_dice(new, export, ending, command):
    do = new("forest")
    do("move E", GHOUL)
    do("ask Is it hungry?")
    with_dice, without = (export(ending, *f, command=command) for f in ((), ("--no-dice",)))
    assert "= 8" in with_dice and "Common II 12" in with_dice
    assert "= 8" not in without and "Common II 12" not in without
    assert "ghoul" in without.lower() and "Is it hungry?" in without


def test_csv_and_json_hold_the_same_entries(new, export, crawler):
    new("forest")("move E", GHOUL)
    events = json.loads(export(".json"))["events"]
    assert events == crawler.json("journal", "a.db")["events"]
    keys = ("day", "hour", "at", "kind", "text")
    assert [[row[key] for key in keys] for row in rows(export(".csv"))] == [
        [str(event[key]) for key in keys] for event in events
    ]


def test_a_log_s_csv_has_the_choices_and_the_spares(export):
    table = rows(export(".csv", command=("log", "--seed", 1, "--days", 1)))
    spares = [row for row in table if row["day"] == "spare"]
    assert any("Fight (Might" in row["choices"] for row in spares)


@pytest.mark.parametrize("ending", [".db", *ENDINGS])
def test_an_export_never_replaces_a_save_whatever_its_name(new, crawler, write, ending):
    new()
    save = Path("a.db").read_bytes()
    name = write(f"a{ending}", save)
    assert "is a save" in crawler.refuses("journal", "a.db", "-o", name)
    assert "is a save" in crawler.refuses("log", "--days", 1, "-o", name)
    assert Path(name).read_bytes() == save


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("-o", "out.pdf"), ".md, .html"),
        (("-o", "nowhere/out.md"), "no folder"),
        (("-o", "out.html", "--lonelog"), "ends in .md"),
    ],
)
def test_an_export_that_cannot_be_written_makes_no_save_either(crawler, words, message):
    assert message in crawler.refuses("log", "--save", "a.db", *words)
    assert not list(Path().iterdir())


def test_an_export_replaces_an_earlier_one_and_leaves_no_draft(new, export, write):
    do = new()
    assert "Later" not in export(".md")
    do("note Later")
    assert "Later" in export(".md")
    assert {path.name for path in Path().iterdir()} == {"a.db", "map.txt", "out.md", "home"}


def test_lonelog_has_a_session_for_each_real_day_and_numbers_its_scenes(new, export):
    with freeze_time("2031-03-04 12:00") as clock:
        do = new("forest")
        do("move E", GHOUL)
        clock.tick(7 * 24 * 3600)
        do("note A week later")
    _, front, body = export(".md", "--lonelog").split("---\n", 2)
    front = yaml.safe_load(front)
    assert (front["ruleset"], str(front["start_date"])) == ("Sigil", "2031-03-04")
    assert re.findall("^#+ .*", body, re.MULTILINE) == [
        f"# {front['title']}",
        "## Session 1",
        "### S1 *Day 1, 06:00, 0303/0*",
        "### S2 *Day 1, 08:00, 0303/2*",
        "## Session 2",
        "### S3 *Day 1, 08:00, 0303/2*",
    ]


def test_lonelog_notes_actions_rolls_tables_and_questions(new, export):
    do = new("forest", lines='0303/2 forest tower "Odd | Tower]"\n')
    do("move E", GHOUL)
    do("resolve")
    do("ask Is it dead?", "40")
    do("roll 2d6+1", "3,4")
    do("move W", "2,3,1")
    do("move W", "2,3,1")
    lines = notation(export(".md", "--lonelog"))
    assert re.fullmatch(r"@ .* \[L:0303/2\|forest\|[^|\]]*Odd[^|\]]*\]", lines[0])
    assert re.fullmatch(r"d: .*2d6.* = 8 -> Common", lines[1])
    assert lines[2] == "tbl: Common II d20=12 -> Ghoul"
    assert lines[3].startswith("=> [N:Ghoul|")
    assert lines[lines.index("? Is it dead?") + 1].startswith("-> Yes")
    assert "d: 2d6+1 -> 8" in lines
    assert lines[-1] == "tbl: Still Watch d6=1 -> Old passage (total 2)"


def test_lonelog_cites_only_the_table_that_gave_a_creature(new, export):
    new()("move E", "1,4,5")
    tables = [line for line in notation(export(".md", "--lonelog")) if line.startswith("tbl:")]
    assert len(tables) == 1 and tables[0].endswith("d6=5 -> Bandits")


@pytest.mark.parametrize("campaign", ["starter", "bleak-forest", "borderland"])
@pytest.mark.parametrize("flags", [(), ("--resolve",)])
def test_every_line_of_lonelog_notation_is_well_formed(crawler, campaign, flags):
    lines = notation(crawler("log", "--campaign", campaign, "--seed", 1, "--lonelog", *flags))
    form = r"(@|\?|->|=>) \S.*|d: .+ -> .+|tbl: (?!Weather).+ \d*d\d+=\d+ -> .+"
    assert [line for line in lines if not re.fullmatch(form, line)] == []
    tags = re.findall(r"\[(?:N|L|Thread):.*", "\n".join(lines))
    assert tags and all(re.fullmatch(r"\[\w+:[^|\]]+(\|[^|\]]+)+\]", tag) for tag in tags)
