"""Reading a turn's events, and playing at random."""

import os
import subprocess
import sys
from random import Random

from crawler import api
from tests.harness import ROOT

WAYS = ("NE", "E", "SE", "SW", "W", "NW")


def of(events, kind):
    return [event for event in events if event["kind"] == kind]


def one(events, kind):
    [event] = of(events, kind)
    return event


def resolve_all(game):
    events = []
    while game.view.state.scenes:
        events += game.do("resolve")
    return events


def at_random(campaign, turns, seed):
    """A game and a legal action for the caller to take, so many times. It mostly walks."""
    random, game = Random(seed), None
    for number in range(turns):
        if game is None or game.status()["over"]:
            game = api.Game(campaign, f"{seed}/{number}")
        by_verb = {}
        for action in game.view.actions():
            by_verb.setdefault(action.split()[0], []).append(action)
        if not game.view.state.scenes and "move" in by_verb:
            verbs = [*by_verb, *["move"] * 12]
        else:
            verbs = [verb for verb in by_verb if verb != "resolve"] * 4 + [*by_verb]
        yield game, random.choice(by_verb[random.choice(verbs)])


def started(*words, first="", **streams):
    """The command, in a process of its own, which runs some Python `first`."""
    program = f"{first}\nimport runpy\nrunpy.run_module('crawler', run_name='__main__')"
    return subprocess.Popen(
        [sys.executable, "-c", program, *map(str, words)],
        env=os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        **streams,
    )
