"""The end of a turn: what one rule has left for another, and the end of the road."""

from crawler.rules import encounters, health, movement, tales, wilds_results
from crawler.rules.crawl import Borne, Crawl, Found, Rolled


def settle(crawl: Crawl) -> None:
    """Play out the agenda, in order."""
    scenes = crawl.state.scenes
    ahead = 0
    while crawl.agenda:
        sequel = crawl.agenda.pop(0)
        if isinstance(sequel, Rolled):
            waiting = len(scenes)
            wilds_results.play(crawl, sequel)
            if sequel.on_the_way:
                opened = scenes[waiting:]
                scenes[ahead:] = opened + scenes[ahead:waiting]
                ahead += len(opened)
        elif isinstance(sequel, Found):
            _find(crawl, sequel.row)
        elif isinstance(sequel, Borne):
            movement.bear(crawl, sequel.to, "carriage" if sequel.willing else "displacement")
        else:
            tales.enter(crawl, sequel, first=sequel.stage in _answers(crawl, sequel.script))


def _answers(crawl: Crawl, script: str) -> list[str]:
    """The stages at which a favour is answered. These do not wait their turn."""
    return [strand.on_call for strand in crawl.book.scenes[script].threads.values()]


def _find(crawl: Crawl, row: str) -> None:
    if script := crawl.book.script(row):
        tales.begin(crawl, script)
    elif crawl.book.knows_creature(row):
        encounters.meet(crawl, row, "common", surprise="creature")
    else:
        tales.improvise(crawl, row)


def end_turn(crawl: Crawl) -> None:
    """Settle the agenda. The journey ends once the party is at its goal with nothing open."""
    settle(crawl)
    if crawl.state.at == crawl.goal and not crawl.state.scenes and not crawl.endless:
        health.end_journey(crawl, "arrival")
