"""How often a player is stopped, and whether what they choose matters."""

from collections import Counter

from crawler import api
from crawler.engine import actions, turns
from crawler.engine.view import View
from crawler.play.autopilot import pilots
from crawler.state import Meeting, events
from crawler.state.hours import DAY

FIXED = "pass", "parley", "flee", "fight"


class Always:
    """The cautious autopilot, but with one answer for every meeting that allows it."""

    def __init__(self, word, campaign):
        self.word, self.pilot = word, pilots.by_name("cautious", campaign)

    def __call__(self, view):
        scene = view.state.scenes[0] if view.state.scenes else None
        if not isinstance(scene, Meeting):
            return self.pilot(view)
        words = ("pass",) if scene.calm else (self.word, "pass", "fight")
        return next(word for word in words if view.allows(scene, word))


def travelled(campaign, seed):
    """One journey by `travel`, the safest way. Returns its stops, its days and its meetings."""
    journey = turns.begin(campaign, seed, (happened := []).append)
    view, pilot, stops = View(journey), pilots.by_name("cautious", campaign), 0
    onward = actions.Go("travel", view.address(view.goal), "safest")
    while not journey.state.ending and journey.state.clock < 30 * DAY:
        action = pilot(view)
        is_walking = not journey.state.scenes and action.verb in ("move", "step", "camp", "portal")
        turns.play(journey, onward if is_walking else action)
        stops += 1
    met = Counter(event.rarity for event in happened if isinstance(event, events.Encounter))
    return stops, journey.state.clock / DAY, met


def under_travel(runs):
    """Stops a day, and the share of meetings that are Rare."""
    campaign = api.load("starter")
    stops, days, met = zip(*(travelled(campaign, str(seed)) for seed in range(runs)), strict=True)
    met = sum(met, Counter())
    return sum(stops) / sum(days), met["rare"] / met.total()


def finished(campaign, policy, runs):
    return api.simulate(campaign, runs, 30, policy, 1, jobs=2)["per_run"]["finished"]["value"]


def choices():
    yield "starter, by travel: {:.1f} stops a day; {:.1%} of meetings Rare".format(
        *under_travel(100)
    )
    for name in "starter", "bleak-forest", "borderland":
        campaign = api.load(name)
        policies = {p: p for p in pilots.POLICIES} | {
            f"always {w}": Always(w, campaign) for w in FIXED
        }
        shares = (
            f"{label} {finished(campaign, each, 2000):.1%}" for label, each in policies.items()
        )
        yield f"{name}: {', '.join(shares)}"
