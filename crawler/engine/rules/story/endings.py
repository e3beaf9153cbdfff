"""Which of a campaign's endings a journey has come to."""

from crawler.content.arcs import Ending
from crawler.engine.journey import Journey
from crawler.engine.rules.travel import ground


def reached(journey: Journey, is_death: bool) -> str:
    """The name of the first of the campaign's endings that holds, if any does."""
    fitting = (
        each for each in journey.campaign.settings.endings if (each.when == "death") == is_death
    )
    return next((each.name for each in fitting if _holds(journey, each)), "")


def _holds(journey: Journey, ending: Ending) -> bool:
    state, people = journey.state, journey.land.people
    return (
        all(state.clocks[name].filled < segment for name, segment in ending.below.items())
        and all(state.standing.get(name, 0) >= least for name, least in ending.standing.items())
        and all(name in people and people[name].regard >= n for name, n in ending.regard.items())
        and all(state.quests[name].done for name in ending.overcome)
        and all(
            ground.dealings(journey, journey.campaign.place(at)).searched for at in ending.found
        )
    )
