"""Every row of the Common, Uncommon and Rare tables."""

import pytest

from tests.engine.play import MOODS, RARE_FACES

# Each row's name, with the size and kind that are printed beside it.
ROWS = """
Cat (small animal) | Brownie (fae) | Dire Wolf (large animal)
Fox (small animal) | Changeling (fae) | Giant Boar (large animal)
Owl (small animal) | Dwarf (fae) | Sabretooth Cat (large animal)
Raven (small animal) | Elf (fae) | Cave Bear (huge animal)
Serpent (small animal) | Fairy (fae) | Cambion (demon)
Toad (small animal) | Goblin (fae) | Hellhound (demon)
Boar (medium animal) | Harpy | Gnome (elemental)
Large Bat (medium animal) | Lambent Moth | Salamander (elemental)
Large Cat (medium animal) | Wildings | Sylph (elemental)
Large Centipede (medium animal) | Apparition | Undine (elemental)
Giant Rat (medium animal) | Draugr | Barghest (fae)
Giant Spider (medium animal) | Ghoul | Sidhe Cat (fae)
Wolf (medium animal) | Skeleton | Abomination Ape
Black Bear (large animal) | Zombie | Bleak Hound
Brown Bear (large animal) | Boggart | Hag
Insect Swarm (large animal) | Ratling | Moth Folk
Giant Frog (large animal) | Berserker | Troll
Giant Snake (large animal) | Carrion Crowe | Warg
Giant Beetle (huge animal) | Dark Walker | Shade
Imp (demon) | Fungal Folk | Wight
"""
COLUMNS = (("3,3,1", "common"), ("3,3,6", "common"), ("5,5", "uncommon"))
CREATURES = [
    pytest.param(f"{faces},{face}", rarity, row, id=row.partition(" (")[0])
    for face, line in enumerate(ROWS.strip().splitlines(), 1)
    for (faces, rarity), row in zip(COLUMNS, line.split(" | "), strict=True)
]


@pytest.mark.parametrize(("faces", "rarity", "row"), CREATURES)
def test_each_row_opens_a_meeting_with_its_creature(start, faces, rarity, row):
    name, _, sort = row.rstrip(")").partition(" (")
    game = start("forest")
    met = game.do("move E", faces).one("encounter")
    assert (met["name"], met["rarity"]) == (name, rarity)
    assert met["number"] >= 1 and met["paces"] > 0 and met["mood"] in MOODS
    assert met["text"] and met["activity"]
    assert {"pass", "fight"} <= game.choices
    creature = game.view.rulebook.creatures[name]
    assert set(sort.split()) <= {creature.size, creature.kind}
    assert game.do("resolve").one("settled")["name"] == name
    assert not game.state.scenes


@pytest.mark.parametrize(("face", "name"), list(enumerate(["Cat"] * 3 + ["Brownie"] * 3, 1)))
def test_a_d6_picks_the_common_column(start, face, name):
    assert start().do("move E", f"6,{face},1").one("encounter")["name"] == name


@pytest.mark.parametrize(("name", "face"), [(n, f) for n, fs in RARE_FACES.items() for f in fs])
def test_each_rare_row_opens_its_scene(start, name, face):
    game = start("dead-forest")
    met = game.do("move E", f"6,6,1,{face}").one("encounter")
    assert (met["name"], met["rarity"]) == (name, "rare")
    assert met["text"] and game.choices
    assert game.do("resolve").one("settled")["name"] == name


def test_a_toad_is_no_threat_whatever_its_mood(start):
    game = start()
    game.do("move E", "6,1,6", Mood=MOODS["Deadly"])
    assert not game.do("pass").of("check")
    assert not game.state.scenes


@pytest.mark.parametrize(
    ("rarity", "faces", "target"),
    [("Common", "2,2,2", 13), ("Uncommon", "4,4,4", 16), ("Rare", "5,5,5", 19)],
)
def test_a_creature_known_only_by_name_has_the_target_of_its_rarity(start, rarity, faces, target):
    game = start("dead-forest", toml=f'[tables.{rarity}]\nrows = ["Snark"]')
    game.do("move E", faces)
    assert game.check("fight") == ("might", target)
