"""A game: it lists its legal actions, and applies one."""

from collections.abc import Callable
from functools import partial

from crawler import actions, options
from crawler.campaign import Campaign
from crawler.dice import Dice
from crawler.errors import Illegal
from crawler.events import Event
from crawler.options import Option
from crawler.rules import agenda, outset
from crawler.rules.crawl import Crawl, JourneyOver
from crawler.state import Land, State
from crawler.view import View


class Game:
    """One journey through a campaign. Players, logs and simulations all step this."""

    def __init__(
        self,
        campaign: Campaign,
        seed: str,
        listener: Callable[[Event], object],
        state: State | None = None,
        land: Land | None = None,
        kind_of_dice: type[Dice] = Dice,
    ) -> None:
        """Take up a journey. For a new one, give no state and then call `set_out`."""
        self.state = state or outset.first_state(campaign)
        self.crawl = Crawl(campaign, seed, self.state, land or Land(), kind_of_dice, listener)
        self.view = View(self.crawl, actions=partial(options.actions, self.crawl))

    def set_out(self) -> None:
        outset.set_out(self.crawl)

    def options(self) -> list[options.Option]:
        return options.now(self.crawl)

    def out_of_reach(self) -> list[Option]:
        return options.out_of_reach(self.crawl)

    def do(self, action: str) -> None:
        """Play one turn. Raises Malformed or Illegal, having changed nothing, if it cannot."""
        word, words, perform, when = actions.parse(action)
        crawl, state = self.crawl, self.state
        if state.ending and when != "always":
            raise Illegal("This journey is over. Undo the last turn, or begin another journey.")
        try:
            if state.scenes and when == "free":
                actions.choose(word, crawl, words)
            else:
                perform(crawl, words)
            if when != "always":
                agenda.settle(crawl)
        except JourneyOver:
            pass
