"""Settling a scene at the table, by the full rules of the player's own game."""

from typing import NamedTuple

from crawler import events
from crawler.errors import Illegal
from crawler.rules import clock, effects, health, pack
from crawler.rules.crawl import Crawl
from crawler.state import Market, Meeting, Scene


class Terms(NamedTuple):
    """What a scene cost and gave, when played by the full rules of another game."""

    harm: int = 0
    marks: int = 0
    paid: int = 0
    loot: tuple[str, ...] = ()
    note: str = ""
    lost: bool = False
    """A Challenge or Ordeal was not overcome."""


def name_of(crawl: Crawl, scene: Scene) -> str:
    if isinstance(scene, Meeting):
        return scene.name
    if isinstance(scene, Market):
        if scene.keeper == "alchemist":
            return "Master Alchemist" if scene.tier == "major" else "Wandering Alchemist"
        return "Market" if scene.keeper == "settlement" else scene.keeper.capitalize()
    return scene.script


def resolve(crawl: Crawl, terms: Terms) -> None:
    """Close the open scene as settled at the table."""
    if not crawl.state.scenes:
        raise Illegal("Nothing is open to resolve.")
    if terms.paid > crawl.party.purse:
        raise Illegal("That is more than your purse holds.")
    name = name_of(crawl, crawl.state.scenes.pop(0))
    crawl.emit(events.Settled(name, terms.note))
    health.harm(crawl, terms.harm, name)
    pack.pay(crawl, terms.paid)
    for row in terms.loot:
        pack.gain(crawl, row)
    clock.pass_time(crawl, terms.marks)
    if name in crawl.campaign.challenges and not (terms.lost or crawl.sheltered):
        effects.apply(crawl, crawl.book.scenes[name].stages["won"].effects, name)
