"""A front end that draws nothing, and has only the screens' data, as JSON."""

import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from crawler.base.errors import Illegal
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import playing
from crawler.present.habits import Habits
from crawler.present.screens import Session


class FrontEnd:
    def __init__(self, game, audience="solo", own_dice=False):
        game.save.db.execute("PRAGMA synchronous = OFF")
        self._session = Session(playing.play(Seat(game, audience), Habits(own_dice)))

    @property
    def screen(self):
        return json.loads(msgspec.json.encode(self._session.screen))

    def answer(self, *answers):
        for answer in answers:
            self._session.answer(answer)
        return self.screen


@pytest.fixture
def starter():
    campaign = campaigns.load(settings=["party.vitality=400", "fog=off"])
    with SavedGame.create(Path("a.db"), campaign, "1") as game:
        yield game


def test_a_whole_campaign_is_played_from_the_screens_alone(starter):
    front = FrontEnd(starter)
    for _ in range(400):
        screen = front.screen
        ids = [item["id"] for item in screen["items"]]
        if screen["panel"]["scene"] == "You have arrived":
            break
        if "/settle" in ids:
            front.answer(screen["pointed"] or ids[0])
        elif "travel" in ids:
            front.answer("travel")
        else:
            places = front.answer("/travel")["items"]
            [goal] = [item["id"] for item in places if "(goal)" in item["label"]]
            front.answer(front.answer(goal)["items"][0]["id"])
    assert starter.view.state.ending == "arrival"
    assert front.answer("quit") is None


def test_any_answer_to_any_screen_leads_to_another(starter):
    front, random, titles = FrontEnd(starter), Random(1), set()
    for _ in range(400):
        screen = front.screen
        titles.add(screen["title"] or screen["prompt"])
        ids = [
            i["id"]
            for i in screen["items"] + screen["shortcuts"]
            if i["id"] not in ("quit", "/travel")
        ]
        answers = ["2", "Ration 1", "?", None] if screen["prompt"] else [*ids, "nonsense"]
        assert front.answer(random.choice(answers))
    assert {"More", "Pack", "Threads", "Whole hexes", "Action:"} <= titles


def test_a_turn_that_needs_a_face_asks_for_it_and_is_played_again(journey):
    game = journey("plains", "weather=clear")
    front = FrontEnd(game, own_dice=True)
    assert front.answer("move E")["prompt"].startswith("d6 for Danger")
    assert "from 1 to 6" in front.answer("7")["notice"]
    asked = front.answer("6")
    assert [line[1] for line in asked["lines"]] == ["Danger 1d6: [6], Common"]
    assert game.view.state.clock == 0
    assert front.answer("5", "12", "*")["panel"]["scene"].startswith("Ghoul")
    assert game.save.turn == 2


def test_the_players_screen_follows_and_can_change_nothing(journey):
    game = journey("plains", "weather=clear")
    game.do("note A private doubt")
    game.do("referee meet Peddler (a spy)")
    front = FrontEnd(game, "players")
    shown = str([front.screen, front.answer("/journal"), front.answer(None, "resolve", "undo")])
    assert "eddler" in shown and "spy" not in shown and "doubt" not in shown
    with pytest.raises(Illegal, match="players"):
        Seat(game, "players").do("resolve")
    assert game.save.turn == 3
    assert "a spy" in str(FrontEnd(game, "referee").answer("/journal"))
