"""In random play every event is told, and what it tells is what the status then shows.

CRAWLER_ACTIONS=30000 plays for longer.
"""

import os
import re
from collections import Counter
from copy import deepcopy
from typing import NamedTuple

import pytest

from crawler import api
from tests.promises.play import WAYS, at_random, of

HARDY = {"party.vitality": 60, "party.purse": "2gp", "procedure": "both"}
WORLDS = {"starter": HARDY, "bleak-forest": {"party.vitality": 150}, "borderland": {}}
TURNS = int(os.environ.get("CRAWLER_ACTIONS", 1_200)) // len(WORLDS)
SILENT = {
    ("weather", None): "the scene that changed it has just said so",
    ("rest", "done"): "what has just come has woken the party",
    ("rest", "full"): "likewise",
}
ONE_MORE = {"bought": 1, "sold": -1, "collected": 1, "brewed": 1}


class Turn(NamedTuple):
    action: str
    before: dict
    events: list
    after: dict
    scenes: int
    is_open: list


@pytest.fixture(scope="module", params=WORLDS)
def turns(request):
    campaign, turns = api.load(request.param, settings=WORLDS[request.param], seed=1), []
    for game, action in at_random(campaign, TURNS, request.param):
        before, events, view = deepcopy(game.status()), game.do(action), game.view
        is_open = [view.is_open(way) for way in range(6)]
        after = deepcopy(game.status())
        turns.append(Turn(action, before, events, after, len(view.state.scenes), is_open))
    return turns


def pursuer(status):
    chases = (each for each in status["effects"] if each.startswith("Pursued by "))
    return next(chases, "").removeprefix("Pursued by ")


def test_every_action_and_every_event_is_told(turns):
    for turn in turns:
        assert any(event["text"] or event["detail"] for event in turn.events), turn.action
        for event in turn.events:
            assert event["text"] or event["detail"] or (event["kind"], event.get("what")) in SILENT


@pytest.mark.parametrize(
    ("kind", "figure"), [("vitality", "vitality"), ("fatigue", "fatigue"), ("coin", "purse")]
)
def test_the_sheet_changes_by_what_is_told(turns, kind, figure):
    for turn in turns:
        now = turn.before["party"][figure]
        if figure == "vitality" and (
            len(turn.after["party"]["members"]) > 1 or of(turn.events, "member")
        ):
            continue  # then each has their own: see test_company.py
        now += 3 * (figure == "vitality" and turn.action == "advance vitality")
        for event in turn.events:
            if event["kind"] == kind:
                now += event["change"]
                assert event["change"] and event["now"] == now
            elif (event["kind"], kind) == ("deal", "coin"):
                now += event["cp"] if event["what"] == "sold" else -event["cp"]
        assert turn.after["party"][figure] == now, turn.action


def test_goods_come_and_go_as_told(turns):
    for turn in turns:
        if turn.action == "sell" or re.match(r"identify|(order|use) .*(wait|Strange)", turn.action):
            continue  # these do not name all the goods, or name them for what they prove to be
        pack, ground = Counter(turn.before["party"]["pack"]), Counter(turn.before["ground"])
        found = Counter()
        for event in turn.events:
            kind, what = event["kind"], event.get("what")
            if kind == "goods" and what == "found":
                found[event["item"]] += event["number"]
            elif kind == "goods":
                sign = 1 if what == "taken" else -1
                pack[event["item"]] += sign * event["number"]
                ground[event["item"]] -= sign * event["number"] * (what in ("taken", "dropped"))
            elif kind == "deal" and what in ONE_MORE:
                pack[event["item"]] += ONE_MORE[what] * event["number"]
            if kind == "dawn":
                pack["Ration"] -= event["fed"] if event["rations"] is None else event["rations"]
            pack["Torch"] -= (kind, what) == ("light", "torch")
        now, lying = Counter(turn.after["party"]["pack"]), Counter(turn.after["ground"])
        assert all(pack[name] <= now[name] <= pack[name] + found[name] for name in {*pack, *now})
        if not of(turn.events, "move"):
            assert all(now[n] + lying[n] == pack[n] + ground[n] + found[n] for n in found + lying)


def test_weather_conditions_standing_and_threads_change_as_told(turns):
    for turn in turns:
        weather, standing = turn.before["weather"], dict(turn.before["standing"])
        conditions = dict(turn.before["party"]["conditions"])
        threads = Counter(thread["title"] for thread in turn.before["threads"])
        for event in turn.events:
            if event["kind"] == "weather":
                assert event["was"] == weather != event["weather"]
                weather = event["weather"]
            elif event["kind"] == "condition":
                assert event["grade"] or conditions.get(event["name"])
                conditions[event["name"]] = event["grade"]
            elif event["kind"] == "standing":
                standing[event["faction"]] = standing.get(event["faction"], 0) + event["change"]
            elif event["kind"] == "thread":
                threads[event["title"]] += {"opened": 1, "urged": 0}.get(event["what"], -1)
        assert (turn.after["weather"], turn.after["standing"]) == (weather, standing)
        if len(turn.before["party"]["members"]) == 1:
            assert turn.after["party"]["conditions"] == {n: g for n, g in conditions.items() if g}
        assert Counter(thread["title"] for thread in turn.after["threads"]) == threads


def test_the_party_is_where_it_is_told_to_be(turns):
    for turn in turns:
        moves = of(turn.events, "move")
        assert turn.after["at"] == (moves[-1]["place"] if moves else turn.before["at"])
        assert turn.after["ending"] == next((end["what"] for end in of(turn.events, "end")), None)
        if turn.action.startswith("move") and moves:
            assert moves[0]["direction"] == turn.action.split()[1]
            assert (moves[0]["hour"] - turn.before["hour"]) % 24 == moves[0]["marks"]


def test_a_path_is_open_or_shut_as_told(turns):
    for turn in turns:
        for event in of(turn.events, "path")[-1:] if not of(turn.events, "move")[1:] else ():
            if event["at"] == turn.after["at"]:
                assert turn.is_open[WAYS.index(event["direction"])] == (event["what"] != "shut")


def test_a_chase_begins_and_ends_as_told(turns):
    for turn in turns:
        chaser = pursuer(turn.before)
        for event in turn.events:
            if event["kind"] == "chase":
                assert event["what"] == "begun" or event["name"] == chaser
                chaser = event["name"] if event["what"] in ("begun", "closer") else ""
            assert not (chaser and event["kind"] == "trade")
            assert not (event["kind"] == "outcome" and event["name"] == chaser), event
            assert not (event["kind"] == "gone" and event["what"] == "chased" and not chaser)
        assert turn.after["over"] or pursuer(turn.after) == chaser


def test_scenes_come_one_at_a_time(turns):
    for turn in turns:
        assert turn.scenes <= 1 or turn.action.startswith(("call", "use", "drop", "take"))
        # What is told of a meeting is told of the one that is open.
        name = (turn.before["pending"] or {}).get("name")
        for event in turn.events:
            if event["kind"] == "encounter" or event.get("what") == "attacked":
                name = event["name"]
            elif event["kind"] == "outcome" and event["what"] not in ("dismissed", "escaped"):
                assert event["name"] == name


def test_what_is_gone_does_not_stay(turns):
    for turn in turns:
        last = turn.events[-1]
        if last["kind"] == "gone" and last["what"] in ("outside", "chased"):
            assert turn.after["pending"] is None or turn.after["pending"]["name"] != last["name"]
        for event in of(turn.events, "encounter"):
            assert event["terrain"] != "settlement", event
