"""Prints a digest of many journeys, by which the compiled build is compared with the plain one.

Run it with each build's Python, and give the build that is expected: plain or compiled.
"""

import json
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

import msgspec

from crawler import api
from crawler.content.creatures import Creature
from crawler.content.goods import Item
from crawler.content.house import Terrain
from crawler.engine import turns
from crawler.state.known import State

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
    # What a file or an older save leaves out must take its default, in either build.
    member = {"name": "", "vitality": 1, "most_vitality": 1, "skills": {}}
    party = {"name": "", "members": [member], "evasion": 0, "ceiling": 1, "slots": 1, "purse": 0}
    print(msgspec.convert({"party": party, "at": 0, "clock": 0, "weather": ""}, State))
    for kind in Terrain, Item, Creature:
        print(msgspec.convert({}, kind))
    for name, settings in WORLDS:
        campaign = api.load(name, settings=settings)
        for policy, runs in RUNS.items():
            told = digest(narrated(campaign, policy, 1))
            print(name, settings, policy, digest(api.simulate(campaign, runs, 30, policy)), told)
