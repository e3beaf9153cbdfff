"""From a command's options to an open journey, asking for what they leave out."""

from pathlib import Path

from crawler.base.errors import Refusal
from crawler.cli.common import World
from crawler.play.saved_game import SavedGame
from crawler.present import lobby
from crawler.present.screens import Dialogue
from crawler.saves import save_file


def locate(save: str | None, world: World) -> Path | None:
    path = save_file.locate(save) if save else None
    if path and path.exists() and world.is_given:
        raise Refusal(
            f"{path} has its campaign already. Leave the options out, or name a new save."
        )
    return path


def start(path: Path | None, world: World, asks: bool = True) -> Dialogue[SavedGame | None]:
    """It gives None if the player backs out. Unless it `asks`, it takes the usual answers."""
    if path is None and not world.is_given:
        unfinished = (str(path) for path, (_, over) in lobby.recent().items() if not over)
        if not (chosen := (yield from lobby.journey()) if asks else next(unfinished, lobby.NEW)):
            return None
        path = None if chosen == lobby.NEW else Path(chosen)
    if path and path.exists():
        return SavedGame.open(path)
    if asks and not (world.campaign or world.map_file):
        if not (campaign := (yield from lobby.campaign())):
            return None
        world = world._replace(campaign=campaign)
    party: list[str] = []
    has_party = any(pair.lower().startswith("party.") for pair in world.settings)
    if asks and not (has_party or world.party_from or (world.campaign or "").endswith(".toml")):
        if not (muster := (yield from lobby.party(world.seed))):
            return None
        party, world = muster.settings, world._replace(party_from=muster.veterans)
    name = Path(world.campaign or world.map_file or "starter").stem
    stem = "".join(letter for letter in name if letter.isalnum() or letter == "-")
    path = path or lobby.free_name(stem or "journey")
    return SavedGame.create(path, world.load(*party), world.seed)
