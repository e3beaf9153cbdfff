"""Reading users' files, for the tests of formats."""

from pathlib import Path

import pytest

from crawler.base.dice import TableDice
from crawler.base.errors import Refusal
from crawler.files import campaigns, checking
from crawler.files.sources import Sources


def load(reference):
    """The table at FILE#TABLE, with all those that it can call."""
    sources = Sources()
    name = sources.table(reference, Path())
    rulebook, _ = sources.rulebook()
    sources.findings.raise_any()
    return rulebook.tables[name], rulebook.tables


def rows(reference):
    """A table's dice, and its text by range."""
    table, _ = load(reference)
    return str(table.dice), {str(row): row.text for row in table.rows}


def roll(reference, *faces, modifier=0):
    """The result of just these faces."""
    table, tables = load(reference)
    dice = TableDice("1")
    dice.typed = list(faces)
    text = tables.roll(table.name, dice, modifier).text
    assert not dice.typed
    return text


def problems(name):
    with pytest.raises(Refusal) as refusal:
        checking.check(Path(name))
    return str(refusal.value).split("\n")


def warnings(name):
    return checking.check(Path(name))[1]


def sheet(name):
    return campaigns.read_map(Path(name))[0]


def markdown(head, *lines):
    return "".join(
        f"| {line} |\n" for line in [head, "|".join("-" for _ in head.split("|")), *lines]
    )


def says(message, *parts):
    return all(part in message for part in parts)
