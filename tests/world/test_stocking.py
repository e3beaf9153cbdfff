import re
from collections import Counter
from pathlib import Path

import pytest

from crawler.files import campaigns


@pytest.fixture
def region(crawler, write):
    """A generated map and key, read back as a Referee's own would be."""

    def region(seed, size="16x12", *more):
        crawler(
            "generate",
            "--size",
            size,
            "--seed",
            seed,
            "-o",
            "m.txt",
            "--key",
            "k.md",
            "--force",
            *more,
        )
        return campaigns.load(write("c.toml", 'map = "m.txt"\nkey = "k.md"'))

    return region


@pytest.mark.parametrize(
    ("seed", "size"), [("a", "16x12"), ("b", "30x20"), ("c", "5x4"), ("d", "1x1")]
)
def test_a_stocked_region_is_whole_and_hangs_together(region, seed, size):
    campaign = region(seed, size)
    drawn = campaign.atlas.drawn
    entries = {entry.at: entry for entry in drawn.key.values()}
    assert campaign.warnings == [] and len(entries) * 4 >= len(drawn.hexes)
    assert not re.search(r"[{}]|\[\[", Path("k.md").read_text("utf-8"))
    assert max(Counter(entry.name for entry in entries.values()).values()) == 1
    for entry in entries.values():
        assert entry.name and entry.landmark and entry.secret
        assert all(each.about in entries for each in entry.rumours + entry.work)
        assert all(each.pay for each in entry.work)
        if campaign.atlas.terrain[entry.at] == "settlement":
            assert entry.inn and entry.people and entry.wares


def test_every_row_that_we_have_reads_without_a_warning(region):
    assert region("big", "50x50").warnings == []


def test_two_seeds_share_few_entries(region):
    a, b = ({e.hidden for e in region(seed).atlas.drawn.key.values()} for seed in "ab")
    assert len(a & b) < len(a) / 3


def test_a_user_s_table_takes_the_place_of_ours(region, write):
    write("own.toml", '[tables."Stock inn"]\nrows = ["The Only Inn, kept by {person}."]')
    inns = [
        i.told
        for e in region("a", "12x9", "--tables", "own.toml").atlas.drawn.key.values()
        for i in e.inn
    ]
    assert inns and all(re.fullmatch(r"The Only Inn, kept by \w+ \w+\.", inn) for inn in inns)


def test_a_generated_campaign_is_stocked_and_its_own_factions_hold_the_ground():
    drawn = campaigns.load("borderland", seed="1").atlas.drawn
    assert len(drawn.key) * 4 >= len(drawn.hexes) and "The Hill Clans hold" in drawn.preface
