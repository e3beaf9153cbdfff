"""Reading a hex key, however it is laid out."""

import random
from pathlib import Path

import pytest

from crawler.base.errors import Refusal
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import menus
from crawler.state import Tale
from tests.files.reading import markdown, says, sheet
from tests.harness import map_text


@pytest.fixture
def keyed(write):
    """A key's entries by address, over a map of forest."""

    def keyed(text, name="key.md", lines="", seed="1", toml=""):
        write("m.txt", map_text("forest") + lines)
        write("c.toml", f'map = "m.txt"\nkey = "{write(name, text) if text else name}"\n{toml}')
        keyed.campaign = campaign = campaigns.load("c.toml", seed=seed)
        locate = campaign.atlas.grid.locate
        return {str(locate(at)): entry for at, entry in campaign.atlas.drawn.key.items()}

    return keyed


SEEN, HID, SECRET = "A split oak.", "A purse in the fork.", "The reeve put it there."


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("k.md", "## 0203 Gall Oak\n- **Landmark:** {}\n- **Hidden:** {}\n- **Secret:** {}"),
        ("k.md", "# Hex 0203 - Gall Oak\n\n**Landmark**: {}\n\nHIDDEN: {}\n\n*Secret:* {}"),
        ("k.md", "### Gall Oak (0203)\nLandmark:: {} Hidden: {} Secret: {}"),
        ("k.md", "## 02.03: Gall Oak\n### Landmark\n{}\n### Hidden\n{}\n### Secret\n{}"),
        ("k.md", "## 0203 Gall Oak\nLandmark: A split\noak.\n\nHidden:\n- {1}\n> [!secret]\n> {2}"),
        ("k.md", "- **0203** Gall Oak\n  - Landmark: {}\n  - Hidden: {}\n  - Secret: {}"),
        ("k.md", markdown("Hex | Name | Landmark | Hidden | Secret", "0203 | Gall Oak |{}|{}|{}")),
        ("k.txt", "0203 — Gall Oak. Landmark: {}\nHidden: {}\nSecret: {}"),
        ("k.csv", "My key\n\nHEX;Name;Secret;Hidden;Landmark\n203;Gall Oak;{2};{1};{0}"),
    ],
)
def test_one_entry_in_many_layouts(keyed, name, layout):
    [(address, entry)] = keyed(layout.format(SEEN, HID, SECRET), name).items()
    assert (address, entry.name, entry.text) == ("0203", "Gall Oak", "")
    assert (entry.landmark, entry.hidden, entry.secret) == (SEEN, HID, SECRET)


def test_a_folder_with_a_note_for_each_hex(keyed, write):
    Path("notes").mkdir()
    write("notes/0203 Gall Oak.md", f"# Gall Oak\nLandmark: {SEEN}")
    write("notes/Mere.md", f"---\nhex: 0304\nsecret: {SECRET}\ntags: x\n---\nDeep.")
    write("notes/Shopping.md", "Eggs")
    key = keyed("", "notes")
    assert {at: entry.name for at, entry in key.items()} == {"0203": "Gall Oak", "0304": "Mere"}
    assert (key["0203"].landmark, key["0304"].secret, key["0304"].text) == (SEEN, SECRET, "Deep.")


@pytest.mark.parametrize(
    "after",
    [
        "\nIt is a troll.",
        "\n\nIt is a troll.",
        "\n- It is a troll.",
        "\n- **Twist:** It is a troll.",
        " GM: It is a troll.",
        " %% It is a troll. %%",
        "\n#### If they dig\nIt is a troll.",
        "\n\n## Appendix\nIt is a troll.",
    ],
)
def test_what_follows_a_landmark_is_not_told_with_it(keyed, after):
    assert keyed(f"## 0203 Gall Oak\n- Landmark: {SEEN}{after}")["0203"].landmark == SEEN


def test_prose_gives_names_and_notes_but_never_terrain(keyed):
    text = (
        "0101 — Sallow Ford. A hut, far from any forest.\n"
        "0102 – Bare mountains, and no water for miles.\n"
        "0201 The Kiln, where a hermit curses the city\n"
    )
    key = keyed(text, "k.txt")
    assert [entry.name for entry in key.values()] == ["Sallow Ford", "", "The Kiln"]
    assert key["0102"].text == "Bare mountains, and no water for miles."
    assert set(keyed.campaign.atlas.terrain.values()) == {"forest"}
    with pytest.raises(Refusal, match="no terrain"):
        sheet("k.txt")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "k.md",
            "### Hex 0101 - Ford\n- **Terrain:** swamp\n### Hex 0102 - Kiln\n- Terrain: Hills",
        ),
        ("k.md", markdown("Hex | Terrain | Feature", "0101 | Swamp | Ford", "0102 | Hills | Kiln")),
        ("k.csv", "Hex,Terrain,Name\n0101,swamp,Ford\n0102,hills,Kiln"),
    ],
)
def test_a_key_that_gives_terrain_is_a_map(write, name, text):
    write("c.toml", f'key = "{write(name, text)}"')
    given = campaigns.load("c.toml"), campaigns.load(map_file=name)
    for drawn in sheet(name), *(campaign.atlas.drawn for campaign in given):
        assert list(drawn.hexes.values()) == ["swamp", "hills"]
        assert [site.name for site in drawn.sites.values()] == ["Ford", "Kiln"]


def test_dice_and_links_roll_once_and_other_entries_do_not_move_them(keyed, write):
    write("Birds.md", markdown("d2 | Bird", "1 | rooks", "2 | daws"))
    entry = (
        "## 0203 Oak\nLandmark: 1d100 [[Birds]], owned by [[Dame Orrin]].\nSecret: Pecks do 1d4."
    )
    first = keyed(entry)["0203"]
    number, birds, rest = first.landmark.split(" ", 2)
    assert 1 <= int(number) <= 100 and birds in ("rooks,", "daws,")
    assert rest == "owned by Dame Orrin." and first.secret.endswith(" [1d4].")
    assert keyed(f"## 0101 Elm\nLandmark: 3d6 crows.\n{entry}")["0203"] == first


def test_sayings_point_at_places_by_address_or_by_name(keyed):
    key = keyed(
        "## 0101 Town\nRumours:\n- Gold lies at the Gall Oak. (False: a joke)\n- Mind 0203.\n"
        "- It will rain.\n\nWork: Search St. Bega's Well. Pays 3sp.\n"
        "## 0203 The Gall Oak\nLandmark: An oak.\n## 0304 St. Bega's Well\nLandmark: A well."
    )
    oak, well = key["0203"].at, key["0304"].at
    rumours = [(each.about, each.is_false) for each in key["0101"].rumours]
    assert rumours == [(oak, True), (oak, False), (None, False)]
    assert [(each.about, each.pay) for each in key["0101"].work] == [(well, 30)]


def test_every_fault_is_told_with_its_line(keyed):
    with pytest.raises(Refusal) as refusal:
        keyed("## 0101 Elm\nx\n## 0909 Far\nx\n## 0101 Ash\nx")
    assert says(str(refusal.value), "line 3: Hex 0909 is not on the map", "line 5: Hex 0101 has")


def test_a_lair_that_is_only_described_is_not_played(keyed):
    entry = keyed("## 0203 Oak\nLair: Under the roots, where the reeve hides")["0203"]
    assert (entry.lair, entry.text) == ("", "Lair: Under the roots, where the reeve hides")
    assert says(keyed.campaign.warnings[0], "line 1", "Referee's note")


def test_no_unlabelled_or_secret_line_ever_joins_a_told_one(keyed):
    chance = random.Random(14)
    told = [
        "Landmark: Seen.",
        "**Hidden:** Seen.",
        "Rumour: Seen. (troll)",
        "Person: Seen. (troll)",
    ]
    untold = ["A troll.", "Secret: A troll.", "Note: A troll.", "Twist: A troll.", ""]
    for _ in range(30):
        bullet = chance.choice(["", "- "])
        lines = [bullet + line for line in chance.choices(told + untold, k=8)]
        entry = keyed("## 0203 Oak\nLandmark: Seen.\n" + "\n".join(lines))["0203"]
        heard = [entry.landmark, entry.hidden, *(s.told for s in entry.rumours + entry.people)]
        assert "troll" not in " ".join(heard), lines


@pytest.mark.parametrize(
    "text",
    [
        "**Secret:**\n- Person: A troll\n- Treasure: A troll",
        "**GM notes:**\n\n- Landmark: A troll",
        "- Secret: More.\n  - Rumour: A troll",
        "### GM only\nLandmark: A troll\n#### People\nA troll",
        "### Secrets\n- Person: A troll",
        "> [!secret]\n> Treasure: A troll",
        "Secret: The duke hid it. Treasure: A troll",
        "### Rumours\n| d2 | Rumour | True? |\n|-|-|-|\n| 1 | It is haunted | No, a troll |",
        "Landmark: Pines. (Secret: a troll) [GM: a troll]",
        "Landmark: Pines. GM note: a troll.",
        "Landmark: Pines ||troll|| ~~troll~~ #troll ![[troll.png]]",
        "Hidden: A trapdoor (DC 15, troll).",
        "Rumour: It is empty [FALSE - troll]",
        "Rumour: It is safe. **False:** a troll",
        "Rumour: It is safe — False, a troll",
        "Person: Ash, herbalist. *Secretly* a troll.",
        "Wares: Ring (troll-cursed) 3cp; Salve 5sp (troll fat)",
    ],
)
def test_what_is_plainly_the_referee_s_is_kept_and_never_told(keyed, text):
    entry = keyed(f"## 0203 Oak\n{text}")["0203"]
    sayings = [each.told for each in entry.inn + entry.people + entry.rumours]
    assert "troll" not in repr([entry.landmark, entry.hidden, entry.treasure, entry.wares, sayings])
    assert "troll" in repr(entry)


def test_a_list_of_rumours_under_its_dice(keyed):
    entry = keyed("## 0203 Oak\n**Rumours (d4):**\n1. It bleeds.\n2. It walks. [False]")["0203"]
    assert [(r.told, r.is_false) for r in entry.rumours] == [
        ("It bleeds.", False),
        ("It walks.", True),
    ]


def test_sums_of_money_among_other_words(keyed):
    text = "## 0203 Oak\nWares: Sword 1,200gp; Rope (5cp)\nTreasure: 20 gp in a crock, cursed"
    entry = keyed(text)["0203"]
    assert [(ware.name, ware.cp) for ware in entry.wares] == [("Sword", 120_000), ("Rope", 5)]
    assert entry.treasure == ["20 gp (in a crock) (cursed)"]


def test_a_section_with_no_address_is_not_lost(keyed):
    text = "## 0101 Elm\nAn elm.\n## Grey Tower\nLandmark: Tall.\n## Factions\nThe guild."
    assert keyed(text, lines='0304 tower "Grey Tower"')["0304"].landmark == "Tall."
    assert keyed.campaign.atlas.drawn.preface.split() == ["Factions", "The", "guild."]


def test_a_heading_for_several_hexes_is_refused(keyed):
    with pytest.raises(Refusal, match="several hexes"):
        keyed("## 0102, 0103 Downs\nGrass.")


@pytest.mark.parametrize("mark", ["(hidden)", "[Secret]"])
@pytest.mark.parametrize("site", ["", '0303 cave "Back Door"', '0303 village "Back Door"'])
def test_a_name_that_is_marked_hidden_is_kept_from_the_players(crawler, keyed, mark, site):
    keyed(f"## 0303 Back Door {mark}\nLandmark: A waterfall.\n\nIt leads to the tomb.", lines=site)
    walk = "log", "--campaign", "c.toml", "--start", "0302", "--to", "0303", "--seed", 1
    told = crawler(*walk, "--players")
    assert "A waterfall" in told and "Back Door" not in told and "settlement" not in told
    assert "Back Door" in crawler(*walk)
    crawler("map", "c.toml", "-o", "referee.svg")
    assert '<use href="#ring"' in Path("referee.svg").read_text("utf-8")
    crawler("new", "a.db", "--campaign", "c.toml", "--start", "0303")
    crawler("do", "a.db", "explore")
    crawler("map", "a.db", "--referee", "-o", "found.svg")
    assert '<use href="#ring"' not in Path("found.svg").read_text("utf-8")


def test_check_says_when_most_of_a_key_is_never_told(crawler, keyed):
    keyed("## 0203 Oak\nA split oak.\n## 0204 Mere\nDeep.\n## 0205 Tor\nLandmark: High.")
    assert "nothing on arriving at 2" in crawler("check", "c.toml")
    keyed("## 0203 Oak\nLandmark: A split oak.\n## 0204 Mere\nDeep.")
    assert "nothing on arriving" not in crawler("check", "c.toml")


def test_the_keys_own_words_stay_out_of_what_players_get(crawler, keyed):
    keyed("## 0303 Inn\nLandmark: A sign.\n\nThe host is a wererat.")
    crawler("new", "a.db", "--campaign", "c.toml", "--start", "0303")
    with SavedGame.open(Path("a.db")) as game:
        offered = {
            who: "read" in {each.action.verb for each in Seat(game, who).options()}
            for who in ("solo", "referee")
        }
        assert "read" not in [str(each.value) for each in menus.main(Seat(game, "referee"))[0]]
        for typed in "Read", "pass, then read":
            with pytest.raises(Refusal, match="party's journal"):
                Seat(game, "referee").do(typed)
    assert offered == {"solo": True, "referee": False}
    crawler("do", "a.db", "read")
    assert "wererat" in crawler("journal", "a.db")
    assert "wererat" not in crawler("journal", "a.db", "--players")


def test_a_referee_may_take_a_scene_s_own_choice_that_is_called_read(crawler, keyed):
    slab = """[scenes.Slab.stages]
start = { text = ["A slab."], choices = [{ word = "read", label = "Read it", then = "done" }] }
done = { text = ["It is a milestone."] }"""
    keyed("## 0303 Inn\nLandmark: A sign.", toml=slab)
    crawler("new", "a.db", "--campaign", "c.toml")
    with SavedGame.open(Path("a.db")) as game:
        game.journey.state.scenes.append(Tale("Slab", "start", 0))
        seat = Seat(game, "referee")
        assert "read" in {each.action.verb for each in seat.options()}
        assert "It is a milestone." in [entry.text for entry in seat.do("read")]


def test_a_landmark_seen_from_afar_says_where_it_is(crawler, keyed):
    keyed("## 0303 Inn\nLandmark: A sign.")
    crawler("new", "a.db", "--campaign", "c.toml", "--start", "0303/2")
    assert "Landmark: Inn, 1 step W" in crawler("journal", "a.db")
