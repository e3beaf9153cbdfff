"""What the tests play with."""

from pathlib import Path

from crawler.base.dice import parse_faces
from crawler.files import campaigns
from crawler.play.telling import Telling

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
        self.telling = Telling(campaigns.load(campaign, map_file, settings, seed), seed)
        self.telling.begin()
        self.game = self.telling.game
        self.journey, self.state, self.view = self.game.journey, self.game.state, self.game.view
        self.party, self.land = self.journey.party, self.journey.land

    def do(self, action, faces=""):
        """Play a turn, with faces as `--dice` takes them."""
        entries = self.telling.play(action, parse_faces(faces)).entries
        return Turn(entry.as_json(referee=True) for entry in entries)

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
