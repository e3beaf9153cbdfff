"""Undo, redo and reroll."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from crawler.base.errors import Refusal
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from tests.saves.helpers import GHOUL, STILL, of, snapshot, sql, story


def test_undo_restores_all_that_a_step_into_the_night_changed(journey, write):
    rules = write("fog.toml", '[tables]\n"Weather after clear" = ["clear", "fog"]')
    party = journey("plains", "hour=20", campaign=rules)
    party.do("referee weather clear")
    party.do("move E", [2, 5])
    state = party.view.state
    assert (state.sigil.carried.lower(), state.sigil.still_count) == ("watched", 1)
    before = snapshot(party), story(party)

    # Fog comes down. With night and Watched, the pool is 4; then an Obelisk.
    step = [entry.as_json() for entry in party.do("move E", [2, 1, 2, 2, 2, 2, 1])]
    assert of("nightfall", step) and of("special", step)[0]["name"] == "Obelisk"
    assert party.view.state.weather == "fog"
    assert party.journey.land.anchors and party.view.state.sigil.still_count == 0
    after = snapshot(party), story(party)

    with SavedGame.open(party.save.path) as reopened:
        reopened.do("undo")
        assert (snapshot(reopened), story(reopened)) == before
        assert not reopened.journey.land.anchors
        reopened.do("redo")
        assert (snapshot(reopened), story(reopened)) == after


def test_the_same_step_rolls_the_same_after_an_undo(new):
    do = new("forest", "weather=", "hour=21")
    first = do("move E")
    do("undo")
    assert do("move E") == first


def test_undo_and_redo_go_to_any_depth_across_restarts(new, crawler):
    do, seen = new(), []
    for action in ("move E", "light off", "move W", "recursion", "pace scouted"):
        seen.append((crawler.json("map", "a.db", "--referee"), crawler.json("journal", "a.db")))
        do(action, STILL if "move" in action else "")
    last = crawler.json("journal", "a.db")
    for earlier in reversed(seen):
        do("undo")
        assert (
            crawler.json("map", "a.db", "--referee"),
            crawler.json("journal", "a.db"),
        ) == earlier
    assert "nothing to undo" in crawler.refuses("do", "a.db", "undo")
    for _ in seen:
        do("redo")
    assert crawler.json("journal", "a.db") == last
    assert "nothing to redo" in crawler.refuses("do", "a.db", "redo")


def test_a_new_turn_ends_what_could_be_redone(new, crawler):
    do = new()
    do("move E", STILL)
    do("undo")
    assert "redo" in crawler.json("status", "a.db")["actions"]
    do("move W", STILL)
    assert "redo" not in crawler.json("status", "a.db")["actions"]
    assert not crawler.json("journal", "a.db", "--place", "0303/2")["events"]


def notes(crawler):
    return [note["text"] for note in crawler.json("journal", "a.db", "--kind", "note")["events"]]


def test_undo_straight_after_a_note_withdraws_it(new, crawler):
    do = new()
    do("note Marmalade")
    assert "Undone: your note 'Marmalade'" in crawler("do", "a.db", "undo")
    do("note Toast")
    assert notes(crawler) == ["Toast"]


@pytest.mark.parametrize("then", ["move W", "note More", "redo", "pace scouted"])
def test_a_note_outlives_an_undo_past_it(new, crawler, then):
    do = new()
    do("move E", STILL)
    do("note Marmalade")
    do("undo")
    assert "Undone: 1 step, to 0303/2. Your notes stay." in crawler("do", "a.db", "undo")
    assert notes(crawler) == ["Marmalade"]
    do(then)
    assert notes(crawler).count("Marmalade") == 1
    assert sql("a.db", "SELECT place FROM notes WHERE text = 'Marmalade'") == [("0303/2",)]


def test_undoing_on_passes_over_older_notes(new, crawler):
    do = new()
    for action, faces in ("move E", STILL), ("note One", ""), ("move W", STILL):
        do(action, faces)
    do("undo"), do("undo")
    assert (crawler.json("status", "a.db")["hour"], notes(crawler)) == (6, ["One"])
    do("redo"), do("redo")
    assert (crawler.json("status", "a.db")["hour"], notes(crawler)) == (8, ["One"])


@pytest.mark.parametrize("aside", ["note Hm", "ask Is it far?", "roll 2d10", "inspire"])
def test_an_aside_after_an_undo_leaves_redo_and_reroll(new, crawler, aside):
    do = new()
    do("move E", STILL)
    undone = do("move W", STILL)
    do("undo")
    [said] = do(aside)
    assert {"redo", "reroll"} <= set(crawler.json("status", "a.db")["actions"])
    assert do("redo") == undone
    assert said in crawler.json("journal", "a.db")["events"]


def test_a_reroll_goes_past_a_note_and_keeps_it(new, crawler):
    do = new("forest")
    do("move E", GHOUL)
    do("note Too much")
    assert of("still", do("reroll", "2,3,1"))
    assert notes(crawler) == ["Too much"]


def test_death_can_be_undone(new, crawler):
    do = new()
    do("referee vitality 0")
    assert crawler.json("status", "a.db")["over"]
    do("undo")
    assert not crawler.json("status", "a.db")["over"]


def test_a_reroll_replaces_the_turn_and_is_logged(new, crawler):
    do = new("forest")
    do("move E", GHOUL)
    do("reroll", "2,3,1")
    events = crawler.json("journal", "a.db")["events"]
    assert [event["kind"] for event in events] == ["begin", "reroll", "move", "danger", "still"]
    assert "Rerolled: move E" in crawler("journal", "a.db", "--no-dice")
    do("undo")
    assert crawler.json("status", "a.db")["at"] == "0303/0"


@pytest.mark.parametrize("action", ["move E", "roll 20d20"])
def test_each_reroll_has_new_dice(journey, action):
    party = journey("bleak-forest")
    turns = [party.do(word) for word in (action, "reroll", "reroll", "reroll")]
    assert len({str([entry.rolls for entry in turn if entry.rolls]) for turn in turns}) == 4


def test_a_turn_without_dice_cannot_be_rerolled(new, crawler):
    do = new()
    assert "nothing to reroll" in crawler.refuses("do", "a.db", "reroll")
    do("pace scouted")
    assert "nothing to reroll" in crawler.refuses("do", "a.db", "reroll")


@pytest.mark.parametrize("action", ["move W", "reroll", "undo"])
def test_a_refused_face_leaves_the_last_turn_standing(journey, action):
    party = journey("plains", "weather=clear")
    party.do("move E", [2, 1])
    before, stored = snapshot(party), party.save.path.read_bytes()
    with pytest.raises(Refusal):
        party.do(action, [2, 7])
    assert snapshot(party) == before and party.save.path.read_bytes() == stored
    party.do("undo")


def test_looking_exporting_and_notes_never_change_the_next_roll(new, crawler):
    do = new("forest")
    shutil.copy("a.db", "b.db")
    for words in (["status"], ["map"], ["journal", "-o", "j.html"], ["route", "0505"]):
        crawler(words[0], "a.db", *words[1:])
    crawler("log", "--from", "a.db", "--days", "1")
    for action in ("note Hm", "ask Is it far?", "roll 3d6", "inspire"):
        do(action)
    untouched = crawler.json("do", "b.db", "move E")["events"]
    assert [event["rolls"] for event in do("move E")] == [event["rolls"] for event in untouched]


@cache
def campaign(name):
    return campaigns.load(name, None, ["procedure=both", "recursion.every_days=1"], "1")


class Play(RuleBasedStateMachine):
    """The model is a list of snapshots, and a place in it. Asides are never lost, and never
    part of a snapshot."""

    @initialize(name=st.sampled_from(["starter", "bleak-forest"]), seed=st.integers(0, 99))
    def begin(self, name, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.journey = SavedGame.create(Path(self.folder.name, "a.db"), campaign(name), str(seed))
        self.past, self.undone, self.notes = [self.now()], [], []

    def now(self, journey=None):
        journey = journey or self.journey
        return snapshot(journey), [each for each in story(journey) if each["kind"] != "note"]

    def take(self, action):
        self.journey.do(action)
        self.past, self.undone = [*self.past, self.now()], []

    @rule(whim=st.randoms(use_true_random=True), turns=st.integers(1, 6))
    def play(self, whim, turns):
        for _ in range(turns):
            if actions := self.journey.view.actions():
                self.take(whim.choice([*actions, *(a for a in actions * 3 if "move" in a)]))

    @rule()
    def note(self):
        self.notes.append(f"Number {len(self.notes)}")
        self.journey.do(f"note {self.notes[-1]}")

    @rule(action=st.sampled_from(["recursion", "referee hide 0204", "fly"]))
    def meddle(self, action):
        try:
            self.take(action)
        except Refusal:
            assert self.now() == self.past[-1]

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        if [entry.kind for entry in self.journey.do("undo")] == ["note"]:
            self.journey.do("undo")
        self.undone.append(self.past.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.journey.do("redo")
        self.past.append(self.undone.pop())

    @precondition(lambda self: "reroll" in [str(way.action) for way in self.journey.ways_back()])
    @rule()
    def reroll(self):
        self.past.pop()
        self.take("reroll")

    @rule()
    def reopen(self):
        self.journey.save.close()
        self.journey = SavedGame.open(self.journey.save.path)

    @invariant()
    def the_file_and_memory_agree_with_the_model(self):
        with SavedGame.open(self.journey.save.path, self.journey.campaign) as reopened:
            assert self.now(reopened) == self.now() == self.past[-1]
            notes = [each["text"] for each in story(reopened) if each["kind"] == "note"]
            assert sorted(notes) == sorted(self.notes)

    def teardown(self):
        if hasattr(self, "journey"):
            self.journey.save.close()
            self.folder.cleanup()


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=6, stateful_step_count=25)
