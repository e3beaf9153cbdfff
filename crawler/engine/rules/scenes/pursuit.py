"""Being chased."""

from crawler.base.errors import Illegal
from crawler.content.terms import Rarity
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks, health
from crawler.engine.rules.scenes import encounters
from crawler.state import events
from crawler.state.known import Pursuit


def begin(journey: Journey, row: str, rarity: Rarity, number: int) -> None:
    """Start a chase. If one is on, the harder pursuer takes it over, and failures still count."""
    old, cast = journey.state.pursuit, journey.rulebook.cast
    if old and cast(old.row, old.rarity).target > cast(row, rarity).target:
        journey.emit(events.Outcome("escaped", cast(row, rarity).name, number))
        return
    journey.state.pursuit = Pursuit(row, rarity, number, old.failures if old else 0)
    _tell(journey, "begun", journey.state.pursuit)


def _tell(journey: Journey, what: events.ChaseTurn, pursuit: Pursuit) -> None:
    name = journey.rulebook.cast(pursuit.row, pursuit.rarity).name
    journey.emit(events.Chase(what, name, pursuit.number))


def escape_check(journey: Journey, pursuit: Pursuit) -> checks.Check:
    target = journey.rulebook.cast(pursuit.row, pursuit.rarity).target
    return checks.check(journey, "survival", target, health.evasion(journey.state))


def run(journey: Journey, pursuit: Pursuit) -> None:
    """After an arrival, the party shakes its pursuer off or loses ground."""
    if checks.roll(journey, escape_check(journey, pursuit)).success:
        end(journey, "shaken")
        return
    pursuit.failures += 1
    if not has_caught_up(journey, pursuit):
        _tell(journey, "closer", pursuit)


def has_caught_up(journey: Journey, pursuit: Pursuit) -> bool:
    """Whether the pursuer is near enough to attack, once no other scene is open."""
    return pursuit.failures >= journey.house.meetings.caught_after


def head_off(journey: Journey, name: str) -> bool:
    """The chase ends if what the party meets is its pursuer. Returns whether it is."""
    pursuit = journey.state.pursuit
    if pursuit is None or journey.rulebook.cast(pursuit.row, pursuit.rarity).name != name:
        return False
    end(journey, "caught")
    return True


def end(journey: Journey, how: events.ChaseTurn = "dropped") -> None:
    """End any chase: by default, because the pursuer gives it up."""
    if pursuit := journey.state.pursuit:
        journey.state.pursuit = None
        _tell(journey, how, pursuit)


def stand(journey: Journey) -> None:
    """The pursuer catches up, and it comes to a fight."""
    pursuit = journey.state.pursuit
    if pursuit is None:
        raise Illegal("Nothing is chasing you.")
    end(journey, "caught")
    encounters.ambush(journey, pursuit.row, pursuit.rarity, pursuit.number)


def why_not_stop(journey: Journey) -> str | None:
    return "You are being chased. Move on, or `stand` and fight." if journey.state.pursuit else None
