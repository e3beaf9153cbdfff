"""Torches, and travel in the dark."""

from crawler import events
from crawler.content.goods import TORCH
from crawler.content.house import Terrain
from crawler.rules import pack
from crawler.rules.crawl import Crawl
from crawler.state import is_night


def dark_marks(terrain: Terrain, arrival: int, marks: int) -> int:
    """How many Marks of a step end in darkness. Even a step of no time takes one."""
    marks = max(marks, 1)
    return marks if terrain.dark else sum(map(is_night, range(arrival - marks + 1, arrival + 1)))


def would_be_lit(crawl: Crawl, marks: int) -> bool:
    party = crawl.party
    reserve = party.pack.get(TORCH, 0) * crawl.house.travel.torch_marks
    return not party.unlit and (crawl.sheltered or party.light + reserve >= marks)


def burn(crawl: Crawl, marks: int) -> bool:
    """Light the way for so many Marks, if the party can. Returns whether the light lasted."""
    party = crawl.party
    lit = would_be_lit(crawl, marks)
    if not party.unlit:
        while party.light < marks and pack.use_supply(crawl, TORCH):
            party.light += crawl.house.travel.torch_marks
            crawl.emit(events.Light("torch", party.pack.get(TORCH, 0)))
        party.light = max(0, party.light - marks)
    if not lit:
        crawl.emit(events.Light("dark"))
    return lit


def allow(crawl: Crawl, on: bool) -> None:
    """Choose whether torches are lit when it is dark."""
    crawl.party.unlit = not on
    crawl.emit(events.Light("allowed" if on else "doused", crawl.party.pack.get(TORCH, 0)))
