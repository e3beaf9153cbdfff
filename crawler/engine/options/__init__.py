"""What can be done now."""

from crawler.engine.actions import Resolve
from crawler.engine.journey import Journey
from crawler.engine.options.afoot import manners, moves, pauses, with_belongings
from crawler.engine.options.in_scenes import in_scene
from crawler.engine.options.option import Option

__all__ = ["Option", "in_scene", "now"]


def now(journey: Journey) -> list[Option]:
    """Every action that would be accepted as it stands, and any wares that the party cannot buy."""
    if journey.state.ending:
        return []
    if scenes := journey.state.scenes:
        return [*in_scene(journey, scenes[0]), Option(Resolve()), *with_belongings(journey)]
    return [*moves(journey), *pauses(journey), *manners(journey), *with_belongings(journey)]
