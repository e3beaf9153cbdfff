"""The end of a turn: what rules have put off, and what has waited for a free moment."""

from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import meetings, pursuit, quests, rows, tales, threads
from crawler.engine.rules.travel import ground
from crawler.state import Drawn, Meeting, Tale


def settle(journey: Journey) -> None:
    """Play out the agenda. Then, for as long as no scene is open, bring on whatever waits."""
    state, waiting = journey.state, journey.land.waiting
    while True:
        if journey.agenda:
            journey.agenda.pop(0)()
        elif state.scenes:
            return
        elif waiting and (scene := next_in_line(journey)):
            waiting.remove(scene)
            if isinstance(scene, Drawn):
                rows.play(journey, scene.row, scene.source, scene.rarity)
            else:
                quests.announce(journey, scene)
                tales.enter(journey, scene)
        elif state.pursuit:
            if not pursuit.has_caught_up(journey, state.pursuit):
                return
            pursuit.stand(journey)
        elif not (state.threads and threads.pick_up(journey)):
            return


def next_in_line(journey: Journey) -> Drawn | Tale | None:
    """What waits, less any thread that has come due: that waits outside a settlement's gate."""
    in_haven = ground.terrain_at(journey, journey.state.at).haven
    for scene in journey.land.waiting:
        if isinstance(scene, Drawn) or not in_haven or scene.script in journey.campaign.challenges:
            return scene
    return None


def pass_the_harmless(journey: Journey) -> None:
    """Walk past each creature that means no harm, up to the first scene of any other kind."""
    scenes = journey.state.scenes
    settle(journey)
    while scenes and isinstance(meeting := scenes[0], Meeting) and meeting.calm:
        meetings.end(journey, meeting, "passed")
        settle(journey)
