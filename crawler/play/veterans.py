"""Taking a party from one journey into another."""

from pathlib import Path

from msgspec.structs import replace

from crawler.base.errors import Refusal
from crawler.content.rulebook import Rulebook
from crawler.play.saved_game import SavedGame
from crawler.state import Tale
from crawler.state.campaign import Campaign
from crawler.state.hours import DAY
from crawler.state.settings import Veterans


def enlist(campaign: Campaign, save: Path) -> None:
    """Make a save's party that of a campaign. It brings each thread that has no place, its own
    clocks, and whom it knows. Raises Refusal if the save is not sound, or its party is dead."""
    with SavedGame.open(save) as game:
        state, people = game.journey.state, game.journey.land.people
        own_clocks = {
            name: c for name, c in state.clocks.items() if name not in game.campaign.clocks
        }
    if state.ending == "death":
        raise Refusal(f"The party of {save} is dead. Undo its last turn, or take another.")
    rulebook, today = campaign.rulebook, state.clock // DAY * DAY
    threads = [
        thread
        for thread in state.threads
        if thread.place is None and (not thread.tale or _can_return(rulebook, thread.tale))
    ]
    for number, thread in enumerate(threads, 1):
        thread.number, thread.due = number, thread.due and max(DAY, thread.due - today)
    for member in state.party.members:
        member.knacks = [knack for knack in member.knacks if knack in rulebook.knacks]
    beings = {name for name, script in rulebook.scenes.items() if script.names}
    campaign.extras.veterans = Veterans(
        state.party,
        threads,
        {name: replace(each, home=None, seen_on=0, felt={}) for name, each in people.items()},
        {faction: standing for faction, standing in state.standing.items() if standing},
        {name: times for name, times in state.met.items() if name in beings},
        {
            name: tale
            for name, tale in state.memories.items()
            if name in beings and tale.stage in rulebook.scenes[name].stages
        },
        own_clocks,
    )


def _can_return(rulebook: Rulebook, tale: Tale) -> bool:
    return tale.script in rulebook.scenes and tale.stage in rulebook.scenes[tale.script].threads
