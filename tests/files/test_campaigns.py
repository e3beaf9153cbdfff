"""Reading and checking campaign files."""

import pytest

from crawler.base.errors import Refusal
from crawler.files import campaigns
from tests.files.reading import problems, says, warnings


@pytest.fixture
def campaign(write):
    write("m.txt", '0101 plains village "Millbrook"\n0102 forest\n0201 sea\n')
    return lambda text: write("c.toml", f'map = "m.txt"\n{text}')


def effect(keys):
    return f"[scenes.Well.stages.start]\neffects = [{{ {keys} }}]"


@pytest.mark.parametrize("name", ["starter", "bleak-forest", "borderland"])
def test_our_campaigns_load_without_a_warning(name):
    assert campaigns.load(name, seed="1").warnings == []


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ('titel = "x"', 2, "Did you mean 'title'?"),
        ('procedure = "wild"', 2, "Did you mean 'wilds'?"),
        ("hour = 24", 2, "23"),
        ('start = "Milbrook"', 2, "Did you mean 'Millbrook'?"),
        ('goal = "0201"', 2, "on land"),
        ('goal = "0909"', 2, "not on the map"),
        ('include = ["gone.toml"]', 2, "gone.toml"),
        ('travellers = "me"', 2, "[travellers]"),
        ("[travellers]\nMe = 3", 3, "a table of keys"),
        ("[party]\nsise = 3", 3, "Did you mean 'size'?"),
        ('[party]\npurse = "lots"', 3, "2sp"),
        ("[party]\nrations = 999", 2, "cannot move"),
        ("[creatures.Yeti]\ntoughnes = 3", 3, "Did you mean 'toughness'?"),
        ('[creatures.Yeti]\nspoils = "Meet"', 3, "Did you mean 'Meat'?"),
        ("[terrains.salt]\nmarks = 0", 3, ">= 1"),
        ('[words.terrain]\nbog = "swomp"', 3, "Did you mean 'swamp'?"),
        ("[house.rest]\nusal = 7", 3, "Did you mean 'usual'?"),
        ('[prose]\ndawm = ["Up."]', 3, "Did you mean 'dawn'?"),
        ('[replace]\nRar = "Common"', 3, "Did you mean 'Rare'?"),
        ('[replace]\nRare = "gone.csv"', 3, "gone.csv"),
        ('[replace]\nRare = "a\\u0000.csv"', 3, "a.csv"),
        ('[replace]\nMood = "t"\n[tables]\nt = ["Hostil"]', 3, "Did you mean 'Hostile'?"),
        ('[tables."Weather after fog"]\nrows = ["snow"]', 2, "drizzle"),
        ('[encounters]\nforrest = "Rare"', 3, "Did you mean 'forest'?"),
        ('[scenes.Well.stages.start]\nroll = ["start"]', 2, "lead back"),
        ('[scenes.Well.stages.start]\nroll = ["wet"]', 3, "no stage 'wet'"),
        (effect('do = "harn", dice = "1"'), 3, "Did you mean 'harm'?"),
        (effect('do = "harm"'), 3, "'dice'"),
        (effect('do = "give", item = ""'), 3, "Name the item"),
        (effect('do = "wait", dice = "1000d1000"'), 3, "Shorten"),
        (effect('do = "boon", name = "x", on = { marks = 9999999 }'), 3, "Lower"),
        (
            '[[challenges]]\nname = "A"\nfragments = [{ type = "relic", name = "x" }]\n'
            'trials = [{ text = "a", label = "b", check = {} }]',
            5,
            "check",
        ),
    ],
)
def test_one_mistake_is_one_problem_with_its_line_and_mend(campaign, text, line, told):
    [problem] = problems(campaign(text))
    assert says(problem, f"c.toml, line {line},", told)


def test_problems_in_every_part_are_told_at_once(crawler, campaign, write):
    write("more.toml", "[items.Gem]\nprise = 3")
    write("t.csv", "d6,Result\n1-2,a\n4-6,b\n")
    campaign("""hour = 25
        start = "Nowhere"
        include = ["more.toml"]
        replace = { Rare = "t.csv" }
        creatures.Yeti = { toughnes = 3, spoils = "Furs" }
        tables.Beasts = ["[[Birbs]]", "[[Birds]]"]
        tables.Birds.rows = { one = "Owl" }""")
    write("m.txt", "0101 plains\n012 forest\n")
    told = crawler.refuses("check", "c.toml").strip().split("\n")
    marks = ["'25'", "'Nowhere'", "more.toml, line 2", "t.csv, line 3", "'toughnes'", "'Furs'"]
    marks += ["'Birbs'", "'one'", "m.txt, line 2"]
    assert [sum(mark in problem for problem in told) for mark in marks] == [1] * 9
    assert len(told) == 9


def test_check_goes_on_past_a_bad_file(crawler, campaign):
    result = crawler.run("check", "gone.txt", campaign(""))
    assert result.exit_code and "gone.txt" in result.stderr and "c.toml: sound" in result.stdout


@pytest.mark.parametrize("key", ["include", "Include"])
def test_set_stands_over_the_campaign_which_stands_over_what_it_includes(campaign, write, key):
    write("more.toml", "[creatures.Yeti]\ntarget = 1\ntemper = 1\ntoughness = 1")
    file = campaign(f'{key} = ["more.toml"]\n[creatures.Yeti]\ntemper = 2\ntoughness = 2')
    yeti = campaigns.load(file, settings=["creatures.yeti.toughness=3"]).rulebook.creatures["Yeti"]
    assert (yeti.target, yeti.temper, yeti.toughness) == (1, 2, 3)


def test_files_are_found_beside_the_campaign(write, tmp_path):
    (tmp_path / "my game").mkdir()
    write("my game/m.txt", "0101 plains")
    write("my game/t.csv", "d1,Result\n1,Yeti")
    made = campaigns.load(write("my game/c.toml", 'map = "m.txt"\n[replace]\nRare = "t.csv"'))
    assert [row.text for row in made.rulebook.tables["Rare"].rows] == ["Yeti"]


def test_words_add_to_ours(campaign, write):
    campaign('[words]\nsettlements = ["camp"]\nterrain = { pan = "salt" }\n[terrains.salt]')
    write("m.txt", "0101 pan camp\n0102 marsh village\n")
    assert warnings("c.toml") == []
    drawn = campaigns.load("c.toml").atlas.drawn
    assert list(drawn.hexes.values()) == ["salt", "marsh"]
    assert list(drawn.patches.values()) == ["settlement"] * 2


def test_commas_part_a_list_in_set_but_not_in_a_file(campaign):
    file = campaign('[scenes.Well.stages.start]\ntext = "Deep, and cold."')
    made = campaigns.load(file, settings=["revealed=0101, 0102"])
    assert made.rulebook.scenes["Well"].stages["start"].text == ["Deep, and cold."]
    assert made.settings.revealed == ["0101", "0102"]


def test_set_takes_numbers_words_and_our_own_maps():
    pairs = ["hour=22", "fog=off", "procedure=Wilds", "map=thornwood.txt"]
    chosen = campaigns.load("starter", settings=pairs).settings
    assert (chosen.hour, chosen.fog, chosen.procedure) == (22, False, "wilds")


@pytest.mark.parametrize(
    ("pair", "told"),
    [
        ("huor=3", "--set huor: There is no key 'huor'. Did you mean 'hour'?"),
        ("hour=late", "--set hour"),
        ("hour", "KEY=VALUE"),
        ("party=3", "--set party"),
        ("travellers=3", "--set travellers"),
        ("sub_hexes=8", "7, 19, 37"),
        ("map=" + "x" * 300, "--set map"),
    ],
)
def test_a_bad_setting_is_blamed_on_set(campaign, pair, told):
    with pytest.raises(Refusal) as refusal:
        campaigns.load(campaign("hour = 3"), settings=[pair])
    assert told in str(refusal.value)


def test_check_finds_a_goal_that_cannot_be_reached(crawler, write):
    write("m.txt", "0101 plains\n0102 water\n0103 plains\n")
    campaign = write("c.toml", 'map = "m.txt"\nstart = "0101"\ngoal = "0103"\n')
    assert "no way leads from the start to the goal" in crawler.refuses("check", campaign)
    write("m.txt", "0101 plains\n0102 water\n0103 plains\n0101-0103 road\n")
    assert "sound" in crawler("check", campaign)


def test_one_mistake_does_not_make_the_keys_places_seem_missing(crawler):
    told = crawler.refuses("new", "a.db", "--set", "party.skills=3")
    assert "no key 'skills'" in told and "no place" not in told
