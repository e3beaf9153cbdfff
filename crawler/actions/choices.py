"""The words that an open scene understands."""

from typing import Final

from crawler import names
from crawler.actions.verbs import TAKING_BACK, VERBS
from crawler.actions.words import goods, last_word, nothing_more
from crawler.errors import Illegal, Malformed
from crawler.rules import (
    alchemist,
    at_the_table,
    market,
    meetings,
    tales,
)
from crawler.rules.crawl import Crawl
from crawler.state import Market, Meeting, Tale


def _trade(crawl: Crawl, stall: Market, word: str, words: str) -> None:
    pack = crawl.party.pack
    if word == "buy":
        name, how_many = goods(crawl, words, stall.stock, "for sale")
        market.buy(crawl, stall, name, how_many or 1)
    elif word == "sell" and words.lower() in ("", "all"):
        market.sell(crawl, stall, market.saleable(crawl, stall))
    elif word == "sell":
        name, how_many = goods(crawl, words, pack, "in your pack")
        market.sell(crawl, stall, {name: how_many or pack[name]})
    elif word == "identify":
        alchemist.identify(crawl, stall, goods(crawl, words, pack, "in your pack")[0])
    elif word == "order":
        brew, wait = last_word(words, ["wait"])
        brews = (item.name for item in crawl.book.of_kind("brew"))
        alchemist.order(crawl, stall, names.match(brew, brews, "brew"), bool(wait))
    else:
        nothing_more(words)
        (market.haggle if word == "haggle" else market.leave)(crawl, stall)


_TRADES: Final = ("buy", "sell", "identify", "order", "haggle", "leave")


def choose(word: str, crawl: Crawl, words: str) -> None:
    """Take one of the open scene's choices."""
    scene = crawl.state.scenes[0] if crawl.state.scenes else None
    if isinstance(scene, Meeting) and not words and meetings.allows(crawl, scene, word):
        meetings.CHOICES[word](crawl, scene)
        return
    if isinstance(scene, Market) and word in _TRADES:
        _trade(crawl, scene, word, words)
        return
    if isinstance(scene, Tale) and not words:
        for choice in crawl.book.scenes[scene.script].stages[scene.stage].choices:
            if word == names.fold(choice.word) and tales.allows(crawl, scene, choice):
                tales.choose(crawl, scene, choice)
                return
    if scene is None:
        if word in meetings.CHOICES or word in _TRADES:
            raise Illegal(f"No scene is open, so there is nothing to {word}.")
        if word in TAKING_BACK:
            raise Illegal(f"To {word}, say just that, once for each turn, to a saved journey.")
        raise Malformed(names.unknown(word, [*VERBS, *TAKING_BACK], "action"))
    offered = ", ".join([*choice_words(crawl), "resolve"])
    raise Illegal(f"Deal with this first: {at_the_table.name_of(crawl, scene)}. Choose: {offered}.")


def choice_words(crawl: Crawl) -> list[str]:
    scene = crawl.state.scenes[0]
    if isinstance(scene, Meeting):
        return [word for word in meetings.CHOICES if meetings.allows(crawl, scene, word)]
    if isinstance(scene, Tale):
        return [choice.word for choice in tales.choices(crawl, scene)]
    return [w for w in _TRADES if scene.keeper == "alchemist" or w not in ("identify", "order")]
