"""What the tests play with."""

import json
from pathlib import Path

from crawler.base.dice import parse_faces
from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat

ROOT = Path(__file__).parents[1]


def map_text(terrain, size=6):
    return "".join(
        f"{c:02}{r:02} {terrain}\n" for c in range(1, size + 1) for r in range(1, size + 1)
    )


class Turn(list):
    """A turn's events, as JSON gives them."""

    def of(self, kind):
        return [event for event in self if event["kind"] == kind]

    def one(self, kind):
        [event] = self.of(kind)
        return event


class Walk:
    """A narrated game in memory, whose state a test may read and set."""

    def __init__(self, campaign, map_file, settings, seed):
        self.game = SavedGame.begin(campaigns.load(campaign, map_file, settings, seed), seed)
        self.journey, self.view = self.game.journey, self.game.view
        self.state = self.journey.state
        self.party, self.land = self.journey.party, self.journey.land

    def do(self, action, faces=""):
        """Play a turn, with faces as `--dice` takes them."""
        entries = self.game.play(action, parse_faces(faces))
        return Turn(entry.as_json() for entry in entries)

    def journal(self, referee=False):
        """All that is written so far, as one line."""
        seat = Seat(self.game, "referee" if referee else "solo")
        entries = seat.shown(entry for turn in self.game.unsaved for entry in turn.entries)
        return " ".join(json.dumps(entry.as_json(), ensure_ascii=False) for entry in entries)

    def resolve_all(self):
        while self.state.scenes:
            self.do("resolve")

    def cell(self, address):
        return self.view.grid.parse(address)

    @property
    def at(self):
        return self.view.address(self.state.at)

    @property
    def actions(self):
        return self.view.actions()

    @property
    def revealed(self):
        return set(map(self.view.address, self.view.cells()))
