"""The end of a turn: what one rule has left for another, and what has waited for a free moment."""

from crawler.rules import meetings, movement, pursuit, quests, rows, tales, threads, wilds_results
from crawler.rules.crawl import Borne, Crawl, Rolled
from crawler.state import Drawn, Meeting


def settle(crawl: Crawl) -> None:
    """Play out the agenda. Then, for as long as no scene is open, bring on whatever waits."""
    state, waiting = crawl.state, crawl.land.waiting
    while True:
        if crawl.agenda:
            sequel = crawl.agenda.pop(0)
        elif state.scenes:
            return
        elif waiting:
            sequel = waiting.pop(0)
        elif state.pursuit:
            if not pursuit.has_caught_up(crawl, state.pursuit):
                return
            pursuit.stand(crawl)
            continue
        elif state.threads and threads.pick_up(crawl):
            continue
        else:
            return
        if isinstance(sequel, Rolled):
            wilds_results.play(crawl, sequel)
        elif isinstance(sequel, Drawn):
            rows.play(crawl, sequel)
        elif isinstance(sequel, Borne):
            movement.bear(crawl, sequel.to, "carriage" if sequel.willing else "displacement")
        else:
            quests.announce(crawl, sequel)
            tales.enter(crawl, sequel)


def pass_the_harmless(crawl: Crawl) -> None:
    """Walk past each creature that means no harm, up to the first scene of any other kind."""
    scenes = crawl.state.scenes
    settle(crawl)
    while scenes and isinstance(meeting := scenes[0], Meeting) and meeting.calm:
        meetings.end(crawl, meeting, "passed")
        settle(crawl)
