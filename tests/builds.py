"""Prints a digest of many journeys, by which the compiled build is compared with the plain one.

Run it with each build's Python, and give the build that is expected: plain or compiled.
"""

import json
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from crawler import api
from crawler.engine import turns

WORLDS = [
    ("starter", {}),
    ("starter", {"procedure": "both", "party.members": "Ash,Bryn,Col", "party.rations": 24}),
    ("starter", {"procedure": "classic", "date": "1 May"}),
    ("bleak-forest", {}),
    ("borderland", {}),
    ("borderland", {"procedure": "hazard", "sub_hexes": 1}),
]
RUNS = {"cautious": 200, "bold": 100, "explorer": 100, "random": 30}


def digest(data):
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def narrated(campaign, policy, seed):
    game, pilot = api.Game(campaign, seed), api.autopilot(policy, campaign)
    for _ in range(400):
        if game.status()["over"] or not (action := pilot(game.view)):
            break
        game.do(action)
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder) / "a.db")
    return game.events(), game.status()


if __name__ == "__main__":
    assert sys.argv[1] == ("plain" if turns.__file__.endswith(".py") else "compiled")
    for name, settings in WORLDS:
        campaign = api.load(name, settings=settings)
        for policy, runs in RUNS.items():
            told = digest(narrated(campaign, policy, 1))
            print(name, settings, policy, digest(api.simulate(campaign, runs, 30, policy)), told)
