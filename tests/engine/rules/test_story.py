"""Tactics, standing orders, people, clocks, trials and endings."""

import pytest

from crawler.base.errors import Illegal, Problems
from crawler.engine.rules.scenes import tactics
from tests.benchmarks import choices

GRUE = """
[creatures.Grue]
kind = "elemental"
target = 15
harm = "3"
toughness = 3
faction = "the Deep"
[tables.Mood]
rows = ["{mood}"]
[tables.Common]
rows = ["Grue"]
"""
TACTICS = """
[knacks.Singing]
[tactics.Sing]
word = "lullaby"
label = "Sing"
needs = "Singing"
skill = "anima"
edge = 4
nearly = { do = "fatigue", amount = 2 }
"""


def meeting(walk, toml="", mood="Hostile", **more):
    game = walk(toml=toml + GRUE.format(mood=mood), **more)
    game.do("referee meet Grue", "1,3")
    return game


def test_a_knack_opens_a_choice_that_others_lack(walk):
    assert "lullaby" not in meeting(walk, TACTICS).actions
    assert "lullaby" in meeting(walk, TACTICS, party__knacks="Singing").actions


@pytest.mark.parametrize(
    ("die", "what", "fatigue", "vitality"),
    [(11, "worked", 0, 20), (10, "nearly", 2, 20), (9, "nearly", 2, 20), (8, "failed", 0, 17)],
)
def test_a_near_miss_succeeds_at_a_cost(walk, die, what, fatigue, vitality):
    game = meeting(walk, TACTICS, party__knacks="Singing")  # 16 when Hostile, at Anima +1 and +4
    assert game.do("lullaby", str(die)).one("tactic")["what"] == what
    assert (game.party.fatigue, game.party.vitality) == (fatigue, vitality)
    assert bool(game.state.scenes) == (what == "failed")
    assert "lullaby" not in game.actions


def test_each_exchange_of_a_fight_offers_something_new(walk):
    game, offered = meeting(walk), []
    for _ in range(3):
        game.do("fight", "2")
        offered.append({action for action in game.actions if " " not in action})
    assert offered[0] != offered[1] != offered[2]


def test_every_tactic_can_be_played_to_success_and_to_failure(walk):
    rulebook = walk().view.rulebook
    for name, tactic in rulebook.tactics.items():
        for success in True, False:
            game = meeting(walk, party__purse="1gp", party__gear="Silver Trinket")
            if tactic.cost.goods in rulebook.items:
                game.do(f"referee goods {tactic.cost.goods} 2")
            game.state.scenes[0].hits_left = 3 * (tactic.during == "fight")
            game.journey.verdict = success
            tactics.use(game.journey, game.state.scenes[0], game.journey.rulebook.tactics[name])
            told = [entry.text for entry in game.game.writer.take() if entry.kind == "tactic"]
            assert told[0] and not set("{<") & set(told[0]), name


@pytest.mark.parametrize(("order", "stops"), [("evade", False), ("stop", True)])
def test_a_standing_order_answers_a_trivial_meeting(walk, order, stops):
    game = walk(toml=GRUE.format(mood="Uncertain"))
    game.do(f"orders wary {order}")
    assert game.do("travel 0303/2", "6").of("encounter")
    assert bool(game.state.scenes) == stops


@pytest.mark.parametrize(("order", "at"), [("on", "0403/6"), ("off", "0303/2")])
def test_travel_goes_on_by_itself_after_a_scene(walk, order, at):
    game = walk(toml=GRUE.format(mood="Hostile"))
    game.do(f"orders onward {order}"), game.do("travel 0403/6", "6")
    game.do("pass", "20,2,1")
    assert game.at == at


def test_but_not_when_somebody_is_badly_hurt_nor_after_a_single_step(walk):
    game = walk(toml=GRUE.format(mood="Hostile"))
    game.do("travel 0606", "6"), game.do("resolve harm 12")
    assert game.at == "0303/2"
    game.do("move E", "6"), game.do("resolve")
    assert game.at == "0403/6"


def test_the_starter_stops_a_player_seldom_and_is_seldom_rare():
    stops, rare = choices.under_travel(40)
    assert stops <= 7
    assert rare <= 1 / 8


def test_an_outcome_can_be_entered_from_another_games_rules(walk):
    game = meeting(walk)
    turn = game.do("resolve as flee failed")
    assert (turn.of("check"), game.party.vitality, bool(game.state.pursuit)) == ([], 17, True)
    game.do("stand")
    assert game.do("resolve as fight").one("outcome")["what"] == "won"


def test_one_of_some_folk_is_met_again_and_remembers(walk):
    game = walk(toml='tables.Parley.rows = ["Nothing"]')
    game.do("referee meet Hunters", "1,1,3,1,3,4")
    name = game.do("resolve as parley").of("person")[0]["name"]
    person = game.view.people()[name]
    assert (person.home, person.regard, bool(person.want)) == (game.state.at, 1, True)
    assert name in game.do("referee meet Hunters").one("person")["text"]
    game.do("fight", "2")
    assert (game.view.people()[name].regard, game.view.people()[name].memory) == (
        -1,
        "it came to blows",
    )


BEING = """
[scenes.Ferryman]
names = ["Gam"]
want = "his oar"
chapters = ["He has found the oar.", "He has lost it again."]
[scenes.Ferryman.stages]
kind = { text = ["He smiles."], regard = 1, memory = "you were kind" }
rude = { text = ["He scowls."], regard = -1 }
[scenes.Ferryman.stages.start]
text = ["A ferryman looks for something."]
choices = [
    { word = "greet", label = "Greet", then = "kind" },
    { word = "jeer", label = "Jeer", then = "rude" },
    { word = "beg", label = "Beg", then = "kind", to = "friend" },
    { word = "duck", label = "Duck", then = "rude", to = "foe" },
]
"""


@pytest.mark.parametrize(("first", "then"), [("greet", "beg"), ("jeer", "duck")])
def test_a_second_meeting_is_the_next_chapter(walk, first, then):
    game, openings = walk(toml=BEING), []
    for extra in set(), {then}, {then}:
        openings.append(game.do("referee meet Ferryman").one("beat")["text"])
        assert set(game.actions) & {"beg", "duck"} == extra
        game.do(first)
    assert [text[:12] for text in openings] == ["A ferryman l", "He has found", "He has lost "]
    assert game.view.people()["Gam"].want == "his oar"


def test_every_named_being_of_ours_has_a_want_and_later_chapters(walk):
    beings = [script for script in walk().view.rulebook.scenes.values() if script.names]
    assert [script.name for script in beings if not (script.want and script.chapters[2:])] == []


ARC = """
key = "key.md"
goal = "0305"
[[clocks]]
name = "Flood"
segments = 3
[[clocks.phases]]
at = 2
text = "The river is up."
effects = [{ do = "coin", cp = 1 }]
places = { Ham = "Ham is wet." }
people = { Wat = "Wat is on the roof." }
[[endings]]
name = "Dry"
below = { Flood = 2 }
text = "In time."
[[endings]]
name = "Wet"
text = "Too late."
"""
KEY = """## 0303 Ham
Inn: The Eel.
Person: Wat, miller, wants rain.
Work: Wat wants a look at the Tor. Pays 1sp.
## 0304 Tor
Landmark: A rock.
"""


@pytest.fixture
def arc(walk, write):
    write("key.md", KEY)
    return walk(toml=ARC + '[tables]\nCommon.rows = ["Nothing"]\nUncommon.rows = ["Nothing"]')


def test_a_clock_runs_with_the_days_and_is_felt_once_in_places_and_people(arc):
    arc.do("listen")
    ticks = arc.do("referee wait 120").of("clock")
    assert [(each["filled"], each["text"]) for each in ticks] == [
        (1, ""),
        (2, "The river is up."),
        (3, ""),
    ]
    assert arc.party.purse == 31
    arc.do("referee place 0304")
    back = arc.do("referee place Ham")
    assert (back.one("clock")["text"], back.one("person")["text"]) == (
        "Ham is wet.",
        "Wat is on the roof.",
    )
    arc.do("referee place 0304")
    assert not arc.do("referee place Ham").of("clock")


@pytest.mark.parametrize(
    ("marks", "name", "told"), [(24, "Dry", "In time."), (48, "Wet", "Too late.")]
)
def test_the_clock_decides_the_ending(arc, marks, name, told):
    arc.do(f"referee wait {marks}")
    end = arc.do("referee place 0305").one("end")
    assert (end["name"], told in end["text"]) == (name, True)


def test_work_done_makes_a_friend_who_has_food_for_the_party(arc):
    arc.do("work"), arc.do("referee place 0304")
    assert (arc.view.people()["Wat"].regard, arc.party.experience) == (2, 2)
    arc.do("referee wait 48")
    assert arc.do("referee place Ham").one("goods")["number"] == 2
    assert "Wat" in arc.do("referee place 0305").one("end")["text"]


def test_the_players_own_threads_turn_up_in_twists_omens_and_mornings(walk):
    game = walk()
    game.do("clock The Baron 2"), game.do("tick the baron"), game.do("person Wat, wants rain")
    assert game.do("ask Is it safe?", "11,1,2").one("ask")["twist"].endswith("(think of The Baron)")
    assert "Wat" in game.journal() and game.view.people()["Wat"].want == "rain"
    dawns = game.do("referee wait 120").of("dawn")
    assert sum("Wat" in each["text"] or "The Baron" in each["text"] for each in dawns) == 2
    assert game.do("move E", "1,6").one("thread")["title"] in (
        "an omen of Wat",
        "an omen of The Baron",
    )
    game.do("tick The Baron")
    with pytest.raises(Illegal, match="no further"):
        game.do("tick The Baron")


def test_the_oracle_makes_up_a_person(walk):
    assert ", wants " in walk().do("roll person").one("roll")["result"]


MOOT = """
factions."the Clans".standing = 2
clocks = [{ name = "War", every_days = 0 }]
[[challenges]]
name = "Moot"
place = "0303"
ordeal = true
fragments = [{ type = "name", name = "it" }]
[[challenges.trials]]
text = "They wait."
label = "Argue"
check = { guile = 16 }
faction = "the Clans"
price = [{ do = "tick", clock = "War" }]
tries = 2
lost = "They have stopped listening."
ways = [
    { word = "bribe", label = "Bribe", cost = { cp = 20 }, success = "It is pocketed." },
    { word = "shout", label = "Shout", check.might = 16, price = { do = "fatigue", amount = 1 } },
]
"""


@pytest.fixture
def moot(walk):
    game = walk(toml=MOOT)
    game.state.quests["Moot"].found = 1
    game.do("face")
    return game


def test_standing_counts_and_an_argument_lost_is_no_wound(moot):
    assert moot.do("attempt", "2").one("check")["bonus"] == 2 + 4
    assert (moot.party.vitality, moot.state.clocks["War"].filled) == (20, 1)
    assert [action for action in moot.actions if " " not in action] == ["bribe", "shout", "resolve"]
    assert "stopped listening" in moot.do("shout", "2").one("beat")["text"]
    assert (moot.state.quests["Moot"].done, moot.party.fatigue, moot.party.experience) == (
        True,
        1,
        3,
    )


def test_a_way_may_be_bought_or_only_just_made(moot, walk):
    moot.do("bribe")
    assert (moot.state.quests["Moot"].done, moot.party.purse) == (True, 10)
    again = walk(toml=MOOT)
    again.state.quests["Moot"].found = 1
    again.do("face"), again.do("shout", "12")
    assert (again.state.quests["Moot"].done, again.party.fatigue) == (True, 1)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [('clock = "War"', 'clock = "Wra"', "no clock"), ('"bribe"', '"dare"', "is taken"),
     ("cost = { cp = 20 }", 'needs = "Wings"', "no knack or item")],
)  # fmt: skip
def test_a_bad_trial_is_refused(walk, old, new, said):
    with pytest.raises(Problems, match=said):
        walk(toml=MOOT.replace(old, new))


def test_the_journal_records_choices_keeps_a_scene_whole_and_cuts_the_filler(crawler, new):
    do = new("plains")
    steps = [
        event["text"]
        for way in "EEW"
        for event in do(f"move {way}", "2,1")
        if event["kind"] == "move"
    ]
    do("referee meet Wolf", "1,1,5,1,3,3"), do("watch"), do("pass", "20")
    text = " ".join(crawler("journal", "a.db", "--no-dice").split())
    assert not any(step in text for step in steps)
    assert "» Watch a while." in text
    scene = text.partition("» Watch a while.")[2]
    assert "» Slip past." in scene
    assert ":00" not in scene
