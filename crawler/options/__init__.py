"""What can be done now: each legal action, with its cost and its chance, ready for a menu."""

from crawler.options.at_large import manners, moves, pauses, with_belongings
from crawler.options.in_scenes import in_market, in_meeting, in_tale, wares
from crawler.options.option import Option
from crawler.rules.crawl import Crawl
from crawler.state import Market, Meeting, Tale

__all__ = ["Option", "actions", "in_meeting", "now"]


def now(crawl: Crawl) -> list[Option]:
    """Every action that would be accepted as it stands, short of those that need more words."""
    state = crawl.state
    if state.ending:
        return []
    if not state.scenes:
        return [*moves(crawl), *pauses(crawl), *manners(crawl), *with_belongings(crawl)]
    scene = state.scenes[0]
    if isinstance(scene, Meeting):
        choices = in_meeting(crawl, scene)
    elif isinstance(scene, Tale):
        choices = in_tale(crawl, scene)
    else:
        choices = in_market(crawl, scene)
    return [*choices, Option("resolve", "Settle it at the table"), *with_belongings(crawl)]


def out_of_reach(crawl: Crawl) -> list[Option]:
    """The wares of an open market that the party cannot pay for or carry. They are still shown."""
    scene = crawl.state.scenes[0] if crawl.state.scenes else None
    return list(wares(crawl, scene, to_be_had=False)) if isinstance(scene, Market) else []


def actions(crawl: Crawl) -> list[str]:
    return [option.action for option in now(crawl)]
