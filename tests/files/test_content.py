"""Our own tables pass the checks that a user's would."""

import pytest

from crawler.base.dice import Dice
from crawler.content.goods import is_money
from crawler.content.rulebook import counted
from crawler.files import rulebooks, shapes, table_checks
from crawler.files.findings import Findings
from crawler.files.rulebook_checks import Checker
from tests.harness import ROOT

BOOK = rulebooks.load()


def results(table):
    dice = Dice(table)
    return {BOOK.tables.draw(table, dice) for _ in range(1500)}


@pytest.mark.parametrize("section", rulebooks.SECTIONS)
def test_no_key_of_ours_is_mistyped(section):
    """For speed they are read unchecked, and a dataclass would pass over an unknown key."""
    complaints = []
    ours = rulebooks._ours().get(section, {})
    shapes.tidy(ours, rulebooks.SECTIONS[section], (), lambda *said: complaints.append(said))
    assert complaints == []


def test_every_name_in_the_rulebook_is_of_something_that_exists():
    complaints, findings = [], Findings()
    Checker(BOOK, lambda key, message: complaints.append((key, message))).everything()
    for table in BOOK.tables:
        table_checks.check_rows(table, "ours", findings)
    table_checks.check_calls(BOOK.tables, BOOK.tables, lambda table: "ours", findings)
    assert (complaints, findings.problems) == ([], [])


@pytest.mark.parametrize(
    "table",
    [
        "Common", "Uncommon", "Rare", "Dangerous Encounter", "Haunted Dangerous Encounter",
        "Encounter", "Haunted Encounter", "Sign", "Shift", "Opportunity", "Rare Opportunity",
        "Lead", "Parley", "Misfire",
    ],
)  # fmt: skip
def test_all_that_can_be_met_is_a_creature_or_a_scene(table):
    assert results(table) <= BOOK.creatures.keys() | BOOK.scenes.keys()


@pytest.mark.parametrize("table", ["Loot I", "Loot II", "Loot III", "Forage", "Site Search"])
def test_all_that_can_be_found_is_coin_or_an_item(table):
    assert {counted(row)[1] for row in results(table) if not is_money(row)} <= BOOK.items.keys()


def test_each_common_and_uncommon_creature_has_habits_and_lines_of_its_own():
    creatures = [BOOK.creatures[name] for name in results("Common") | results("Uncommon")]
    lines = [line for each in creatures for line in (*each.lines.sight, *each.lines.attack)]
    assert len(creatures) == len({creature.habits for creature in creatures}) == 60
    assert len(lines) == len(set(lines)) >= 60 * 8


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("campaigns/*"), *ROOT.glob("maps/*")]), ids=lambda p: p.name
)
def test_shipped_campaigns_and_maps_are_sound(crawler, path):
    result = crawler.run("check", path)
    assert (result.exit_code, result.stderr) == (0, "")
