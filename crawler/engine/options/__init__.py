"""What can be done now: each legal action, with its cost and its chance, ready for a menu."""

from crawler.engine.journey import Journey
from crawler.engine.options.afoot import manners, moves, pauses, with_belongings
from crawler.engine.options.in_scenes import in_market, in_meeting, in_tale, wares
from crawler.engine.options.option import Option
from crawler.state import Market, Meeting, Tale

__all__ = ["Option", "actions", "in_meeting", "now"]


def now(journey: Journey) -> list[Option]:
    """Every action that would be accepted as it stands, short of those that need more words."""
    state = journey.state
    if state.ending:
        return []
    if not state.scenes:
        return [*moves(journey), *pauses(journey), *manners(journey), *with_belongings(journey)]
    scene = state.scenes[0]
    if isinstance(scene, Meeting):
        choices = in_meeting(journey, scene)
    elif isinstance(scene, Tale):
        choices = in_tale(journey, scene)
    else:
        choices = in_market(journey, scene)
    return [*choices, Option("resolve", "Settle it at the table"), *with_belongings(journey)]


def out_of_reach(journey: Journey) -> list[Option]:
    """The wares of an open market that the party cannot pay for or carry. They are still shown."""
    scene = journey.state.scenes[0] if journey.state.scenes else None
    return list(wares(journey, scene, to_be_had=False)) if isinstance(scene, Market) else []


def actions(journey: Journey) -> list[str]:
    return [option.action for option in now(journey)]
