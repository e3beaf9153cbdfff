"""Being chased."""

from crawler import events
from crawler.content.terms import Rarity
from crawler.errors import Illegal
from crawler.rules import checks, encounters, health
from crawler.rules.crawl import Crawl
from crawler.state import Pursuit


def begin(crawl: Crawl, row: str, rarity: Rarity, number: int) -> None:
    """Of two pursuers, the one that is harder to shake off has the chase, and no ground is won."""
    old, cast = crawl.state.pursuit, crawl.book.cast
    if old and cast(old.row, old.rarity).target > cast(row, rarity).target:
        crawl.emit(events.Outcome("escaped", cast(row, rarity).name, number))
        return
    crawl.state.pursuit = Pursuit(row, rarity, number, old.failures if old else 0)
    _tell(crawl, "begun", crawl.state.pursuit)


def _tell(crawl: Crawl, what: events.ChaseTurn, pursuit: Pursuit) -> None:
    name = crawl.book.cast(pursuit.row, pursuit.rarity).name
    crawl.emit(events.Chase(what, name, pursuit.number))


def escape_check(crawl: Crawl, pursuit: Pursuit) -> checks.Check:
    target = crawl.book.cast(pursuit.row, pursuit.rarity).target
    return checks.check(crawl, "survival", target, health.evasion(crawl.state))


def run(crawl: Crawl, pursuit: Pursuit) -> None:
    """After an arrival, the party shakes its pursuer off or loses ground."""
    if checks.roll(crawl, escape_check(crawl, pursuit)).success:
        shake_off(crawl)
        return
    pursuit.failures += 1
    if pursuit.failures >= crawl.house.meetings.caught_after:
        stand(crawl)
    else:
        _tell(crawl, "closer", pursuit)


def shake_off(crawl: Crawl) -> None:
    if pursuit := crawl.state.pursuit:
        crawl.state.pursuit = None
        _tell(crawl, "shaken", pursuit)


def stand(crawl: Crawl) -> None:
    """The pursuer catches up, and it comes to a fight."""
    pursuit = crawl.state.pursuit
    if pursuit is None:
        raise Illegal("Nothing is chasing you.")
    crawl.state.pursuit = None
    _tell(crawl, "caught", pursuit)
    encounters.ambush(crawl, pursuit.row, pursuit.rarity, pursuit.number, first=False)


def why_not_stop(crawl: Crawl) -> str:
    return "You are being chased. Move on, or `stand` and fight." if crawl.state.pursuit else ""
