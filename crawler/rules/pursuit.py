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
        end(crawl, "shaken")
        return
    pursuit.failures += 1
    if not has_caught_up(crawl, pursuit):
        _tell(crawl, "closer", pursuit)


def has_caught_up(crawl: Crawl, pursuit: Pursuit) -> bool:
    """Then it comes to a fight, as soon as no other scene is open."""
    return pursuit.failures >= crawl.house.meetings.caught_after


def head_off(crawl: Crawl, name: str) -> bool:
    """The chase ends if what the party meets is its pursuer. Returns whether it is."""
    pursuit = crawl.state.pursuit
    if pursuit is None or crawl.book.cast(pursuit.row, pursuit.rarity).name != name:
        return False
    end(crawl, "caught")
    return True


def end(crawl: Crawl, how: events.ChaseTurn = "dropped") -> None:
    """End any chase: by default, because the pursuer gives it up."""
    if pursuit := crawl.state.pursuit:
        crawl.state.pursuit = None
        _tell(crawl, how, pursuit)


def stand(crawl: Crawl) -> None:
    """The pursuer catches up, and it comes to a fight."""
    pursuit = crawl.state.pursuit
    if pursuit is None:
        raise Illegal("Nothing is chasing you.")
    end(crawl, "caught")
    encounters.ambush(crawl, pursuit.row, pursuit.rarity, pursuit.number)


def why_not_stop(crawl: Crawl) -> str:
    return "You are being chased. Move on, or `stand` and fight." if crawl.state.pursuit else ""
