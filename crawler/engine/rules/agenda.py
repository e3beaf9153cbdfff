"""The end of a turn: what one rule has left for another, and what has waited for a free moment."""

from crawler.engine.journey import Borne, Journey, Rolled
from crawler.engine.procedures import wilds_results
from crawler.engine.rules.scenes import meetings, pursuit, quests, rows, tales, threads
from crawler.engine.rules.travel import movement
from crawler.state import Drawn, Meeting


def settle(journey: Journey) -> None:
    """Play out the agenda. Then, for as long as no scene is open, bring on whatever waits."""
    state, waiting = journey.state, journey.land.waiting
    while True:
        if journey.agenda:
            sequel = journey.agenda.pop(0)
        elif state.scenes:
            return
        elif waiting:
            sequel = waiting.pop(0)
        elif state.pursuit:
            if not pursuit.has_caught_up(journey, state.pursuit):
                return
            pursuit.stand(journey)
            continue
        elif state.threads and threads.pick_up(journey):
            continue
        else:
            return
        if isinstance(sequel, Rolled):
            wilds_results.play(journey, sequel)
        elif isinstance(sequel, Drawn):
            rows.play(journey, sequel)
        elif isinstance(sequel, Borne):
            movement.bear(journey, sequel.to, "carriage" if sequel.willing else "displacement")
        else:
            quests.announce(journey, sequel)
            tales.enter(journey, sequel)


def pass_the_harmless(journey: Journey) -> None:
    """Walk past each creature that means no harm, up to the first scene of any other kind."""
    scenes = journey.state.scenes
    settle(journey)
    while scenes and isinstance(meeting := scenes[0], Meeting) and meeting.calm:
        meetings.end(journey, meeting, "passed")
        settle(journey)
