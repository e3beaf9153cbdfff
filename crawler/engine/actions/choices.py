"""The words that an open scene understands."""

from typing import Final

from crawler.base import names
from crawler.base.errors import Illegal, Malformed
from crawler.engine.actions.verbs import TAKING_BACK, VERBS
from crawler.engine.actions.words import goods, last_word, nothing_more
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import at_the_table, meetings, tales
from crawler.engine.rules.trade import alchemist, market
from crawler.state import Market, Meeting, Tale


def _trade(journey: Journey, stall: Market, word: str, words: str) -> None:
    pack = journey.party.pack
    if word == "buy":
        name, how_many = goods(journey, words, stall.stock, "for sale")
        market.buy(journey, stall, name, how_many or 1)
    elif word == "sell" and words.lower() in ("", "all"):
        market.sell(journey, stall, market.saleable(journey, stall))
    elif word == "sell":
        name, how_many = goods(journey, words, pack, "in your pack")
        market.sell(journey, stall, {name: how_many or pack[name]})
    elif word == "identify":
        alchemist.identify(journey, stall, goods(journey, words, pack, "in your pack")[0])
    elif word == "order":
        brew, wait = last_word(words, ["wait"])
        brews = (item.name for item in journey.rulebook.of_kind("brew"))
        alchemist.order(journey, stall, names.match(brew, brews, "brew"), bool(wait))
    else:
        nothing_more(words)
        (market.haggle if word == "haggle" else market.leave)(journey, stall)


_TRADES: Final = ("buy", "sell", "identify", "order", "haggle", "leave")


def choose(word: str, journey: Journey, words: str) -> None:
    """Take one of the open scene's choices."""
    scene = journey.state.scenes[0] if journey.state.scenes else None
    if isinstance(scene, Meeting) and not words and meetings.allows(journey, scene, word):
        meetings.CHOICES[word](journey, scene)
        return
    if isinstance(scene, Market) and word in _TRADES:
        _trade(journey, scene, word, words)
        return
    if isinstance(scene, Tale) and not words:
        for choice in journey.rulebook.scenes[scene.script].stages[scene.stage].choices:
            if word == names.name_key(choice.word) and tales.allows(journey, scene, choice):
                tales.choose(journey, scene, choice)
                return
    if scene is None:
        if word in meetings.CHOICES or word in _TRADES:
            raise Illegal(f"No scene is open, so there is nothing to {word}.")
        if word in TAKING_BACK:
            raise Illegal(f"To {word}, say just that, once for each turn, to a saved journey.")
        raise Malformed(names.unknown(word, [*VERBS, *TAKING_BACK], "action"))
    offered = ", ".join([*choice_words(journey), "resolve"])
    raise Illegal(
        f"Deal with this first: {at_the_table.name_of(journey, scene)}. Choose: {offered}."
    )


def choice_words(journey: Journey) -> list[str]:
    scene = journey.state.scenes[0]
    if isinstance(scene, Meeting):
        return [word for word in meetings.CHOICES if meetings.allows(journey, scene, word)]
    if isinstance(scene, Tale):
        return [choice.word for choice in tales.choices(journey, scene)]
    return [w for w in _TRADES if scene.keeper == "alchemist" or w not in ("identify", "order")]
