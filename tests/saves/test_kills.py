"""A real process is killed in play. CRAWLER_KILLS says how many times."""

import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from crawler.play.saved_game import SavedGame
from tests.harness import ROOT
from tests.saves.helpers import snapshot, sql, story

KILLS = int(os.environ.get("CRAWLER_KILLS", "6"))

# It says each action before taking it, and says so again once it is saved.
PLAYER = """
import random, sys
from pathlib import Path
from crawler.play.saved_game import SavedGame

journey, whim = SavedGame.open(Path(sys.argv[1])), random.Random(sys.argv[2])
while True:
    possible = journey.view.actions() + [str(option.action) for option in journey.ways_back()]
    moves = [action for action in possible if action.startswith("move")]
    action = whim.choice(possible + moves * 3 + ["note " + "long " * 3000])
    if not journey.view.state.ending and whim.random() < 0.05:
        action = "recursion"
    print(action, flush=True)
    journey.do(action)
    print("saved", flush=True)
"""


def play_until_killed(path, seed):
    """The actions that were saved, and the one under way, if any."""
    whim = random.Random(seed)
    command = [sys.executable, "-X", "utf8", "-c", PLAYER, path, str(seed)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as player:
        said = [player.stdout.readline() for _ in range(whim.randrange(1, 30))]
        time.sleep(whim.random() / 50)
        assert player.poll() is None
        player.kill()
        said += player.stdout.readlines()
    lines = [line.removesuffix("\n") for line in said if line.endswith("\n")]
    actions = lines[::2]
    return (actions[:-1], actions[-1]) if len(lines) % 2 else (actions, None)


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_leaves_the_last_whole_turn(journey, tmp_path, seed):
    unharmed = journey("forest", "procedure=both")
    killed = shutil.copy(unharmed.save.path, tmp_path / "killed.db")
    saved, under_way = play_until_killed(killed, seed)

    for action in saved:
        unharmed.do(action)
    whole_turns = [(snapshot(unharmed), story(unharmed))]
    if under_way:
        unharmed.do(under_way)
        whole_turns.append((snapshot(unharmed), story(unharmed)))

    with SavedGame.open(killed) as reopened:
        assert (snapshot(reopened), story(reopened)) in whole_turns
        reopened.do("note Still here")
    assert sql(killed, "PRAGMA integrity_check") == [("ok",)]
    sql(killed, "INSERT INTO events_fts (events_fts, rank) VALUES ('integrity-check', 1)")
