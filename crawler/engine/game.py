"""A game: it lists its legal actions, and applies one."""

from collections.abc import Callable
from functools import partial

from crawler.base.dice import Dice
from crawler.base.errors import Illegal
from crawler.engine import actions, options
from crawler.engine.journey import Journey, JourneyOver
from crawler.engine.options import Option
from crawler.engine.procedures import PROCEDURES
from crawler.engine.rules import agenda, outset
from crawler.engine.view import View
from crawler.state import Land, State
from crawler.state.campaign import Campaign
from crawler.state.events import Event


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
        procedures = [PROCEDURES[name] for name in campaign.procedures]
        self.journey = Journey(campaign, procedures, seed, self.state, listener, kind_of_dice)
        self.journey.land = land or Land()
        self.view = View(self.journey, actions=partial(options.actions, self.journey))

    def set_out(self) -> None:
        outset.set_out(self.journey)

    def options(self) -> list[options.Option]:
        return options.now(self.journey)

    def out_of_reach(self) -> list[Option]:
        return options.out_of_reach(self.journey)

    def do(self, action: str) -> None:
        """Play one turn. Raises Malformed or Illegal, having changed nothing, if it cannot."""
        word, words, perform, when = actions.parse(action)
        journey, state = self.journey, self.state
        if state.ending and when != "always":
            raise Illegal("This journey is over. Undo the last turn, or begin another journey.")
        try:
            if state.scenes and when == "free":
                actions.choose(word, journey, words)
            else:
                perform(journey, words)
            if when != "always":
                agenda.settle(journey)
        except JourneyOver:
            pass
