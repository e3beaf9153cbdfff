"""The autopilots. Each is asked for one action at a time, and never settles at the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from crawler.base import hexes, names
from crawler.base.hexes import Cell
from crawler.content.goods import RATION, SLOT
from crawler.content.terms import SKILLS
from crawler.engine import turns, verbs
from crawler.engine.actions import Action, Handle, Resolve, Task
from crawler.engine.journey import Journey
from crawler.engine.routes.walking import CAMP, REST, days_end
from crawler.engine.view import View
from crawler.play.autopilot import answers
from crawler.play.autopilot.appraisal import Appraiser
from crawler.play.autopilot.navigator import Navigator
from crawler.play.autopilot.temper import TEMPERS, Temper
from crawler.state import Meeting, Tale
from crawler.state.campaign import Campaign
from crawler.state.hours import DAY, day_of
from crawler.state.known import LINGER
from crawler.state.land import FORAGED, SEARCHED

Policy = Callable[[View], Action | str | None]
"""Gives the next action, or its words, or nothing if it has nothing left to do."""

POLICIES: Final = (*TEMPERS, "random")
_LOW_RATIONS: Final = 4
_MOST_TURNS_A_MARK: Final = 300


def _outset(campaign: Campaign) -> View:
    return View(turns.begin(campaign, "", lambda event: None))


def next_stop(view: View, stops: Sequence[Cell]) -> Cell | None:
    """The first of some stops that has been neither reached nor given up."""
    state, plan = view.state, view.state.plan
    while plan.stops_made < len(stops):
        if stops[plan.stops_made] not in (state.at, state.no_way_to):
            return stops[plan.stops_made]
        plan.stops_made += 1
    return None


def _lighten(view: View) -> Action | None:
    """Drop whatever is worth least for the room that it takes."""
    item = view.rulebook.item
    return Handle(
        "drop", min(view.party.pack, key=lambda name: item(name).price * item(name).stack)
    )


class Walker:
    """The pilot of a Referee's log. It only walks and camps: to each stop, or else anywhere."""

    def __init__(
        self, campaign: Campaign, stops: Sequence[Cell] = (), safest: bool = False
    ) -> None:
        self.stops = stops
        self.navigator = Navigator(_outset(campaign), campaign.atlas.terrain, safest)

    def __call__(self, view: View) -> Action | None:
        if view.state.scenes:
            return Resolve()
        if self.stops and next_stop(view, self.stops) is None:
            return None
        if view.party.immobile:
            return _lighten(view)
        if action := REST if view.state.rest and view.can_rest() else days_end(view):
            return action
        return self.walk(view) or (CAMP if view.can_rest() else None)

    def walk(self, view: View) -> Action | None:
        stop = next_stop(view, self.stops)
        return self.navigator.roam(view) if stop is None else self.navigator.by_route(view, stop)


class Autopilot(Walker):
    """Plays the whole game. One serves any number of runs, since its plans live in the state."""

    def __init__(
        self, campaign: Campaign, temper: Temper, stops: Sequence[Cell] = (), roams: bool = False
    ) -> None:
        super().__init__(campaign, stops, temper.safest)
        # The Wilds give their leads and news through talk.
        self.temper = temper._replace(sociable=temper.curious or "wilds" in campaign.procedures)
        self.roams = roams
        self._has_more_to_do = not (roams or campaign.ends_at_goal)
        """Whether its stops are only the way to a Challenge."""
        terrains, atlas = campaign.rulebook.terrains, campaign.atlas
        self._havens = {at for at in atlas.sites if terrains[atlas.terrain[at]].haven}
        self._an_advance = campaign.rulebook.house.growth.an_advance
        self._seeks = temper.curious or not campaign.ends_at_goal
        members = _outset(campaign).party.members
        skills = {skill: max(member.skills[skill] for member in members) for skill in SKILLS}
        self.appraiser = Appraiser(
            campaign.rulebook, {str(k): v for k, v in skills.items()}, temper.fear
        )

    def __call__(self, view: View) -> Action | None:
        state = view.state
        if state.scenes:
            scene = state.scenes[0]
            if type(scene) is Meeting:
                return answers.to_meeting(view, scene, self.temper, self.appraiser)
            if type(scene) is Tale:
                return answers.to_tale(view, scene, self.temper, self.appraiser)
            return answers.to_market(view, scene)
        if self.stops and next_stop(view, self.stops) is None and not self._has_more_to_do:
            return None
        # Each care is asked about only when it may apply, since this runs for every step.
        party = state.party
        if (state.ground or party.immobile) and (action := self._tend_pack(view)):
            return action
        if state.pursuit:
            return self.walk(view) or Task("stand")
        for member in party.members:
            is_hurt = member.vitality <= member.most_vitality * self.temper.mends_below
            if (is_hurt or member.conditions) and (action := self._mend(view, is_hurt)):
                return action
        if party.experience >= self._an_advance:
            return answers.to_advance(view)
        is_short = party.pack.get(RATION, 0) <= _LOW_RATIONS * len(party.members)
        if is_short and (action := self._provision(view)):
            return action
        if state.at in self._havens and (action := self._in_town(view)):
            return action
        if action := REST if state.rest else days_end(view):
            return action
        if (self._seeks or state.threads) and (action := self._seek(view)):
            return action
        return self.walk(view) or (CAMP if view.can_rest() else None)

    def _tend_pack(self, view: View) -> Action | None:
        party, rulebook = view.party, view.rulebook
        room = party.room()
        if room < 0:
            return _lighten(view)
        for name, lying in view.state.ground.items():
            item = rulebook.item(name)
            if item.kind != "component" or item.rarity != "common":
                if (number := min(lying, (room - SLOT) * item.stack // SLOT)) > 0:
                    return Handle("take", name, number)
        return None

    def _in_town(self, view: View) -> Action | None:
        """One who is alone hires a guard, and spare coin goes on lessons."""
        party = view.party
        if party.size == 1 and (hand := view.for_hire()):
            if party.purse >= hand.wage * max(5, view.rulebook.house.company.days_in_advance):
                return Task("hire")
        return Task("train") if view.can_train() and not view.state.rest else None

    def _mend(self, view: View, is_hurt: bool) -> Action | None:
        state, party = view.state, view.party
        if party.conditions and LINGER in state.here and view.can_linger():
            return Task("linger")
        if not is_hurt:
            return None
        if action := answers.remedy(view) or answers.first_favour(view):
            return action
        # Out in the dread woods, lying up costs more than it heals.
        here = view.here()
        return REST if here.danger < 2 and party.has_food and view.can_rest() else None

    def _provision(self, view: View) -> Action | None:
        state, party = view.state, view.party
        rations = party.pack.get(RATION, 0)
        if state.rest:
            return None
        if view.here().haven and state.plan.shopped_on != day_of(state.clock):
            state.plan.shopped_on = day_of(state.clock)
            return Task("market")
        # A large party cannot live off the land, and does better to press on.
        may_forage = len(party.members) < 3 or state.plan.foraged_on != day_of(state.clock)
        if rations < 2 * len(party.members) and may_forage and not view.is_spent(FORAGED):
            state.plan.foraged_on = day_of(state.clock)
            return Task("forage")
        return None

    def _seek(self, view: View) -> Action | None:
        """Explore where a Fragment or a find is likely, and face what is Prepared."""
        state = view.state
        challenge = view.challenge_places.get(state.at)
        if challenge and view.is_ready(challenge):
            party = view.party
            fit = answers.health_of(party) >= self.temper.mends_below + 0.1
            return Task("face") if fit or not view.can_rest() else REST
        if view.is_spent(SEARCHED):
            return None
        if self.temper.curious and view.site(state.at):
            return Task("explore")
        for thread in state.threads:
            if thread.kind == "fragment":
                return Task("explore") if thread.place == state.at else None
        return Task("explore") if view.must_seek() else None

    def walk(self, view: View) -> Action | None:
        if self.stops and next_stop(view, self.stops) is not None:
            return super().walk(view)
        state = view.state
        if state.no_way_to is not None and state.no_way_to not in state.plan.given_up:
            state.plan.given_up.append(state.no_way_to)
        target = self._errand(view) if state.threads else None
        if target is None and not self.roams and view.goal not in state.plan.given_up:
            target = None if self._seeks and view.must_seek() else view.goal
        if target is None or target == state.at:
            return self.navigator.roam(view)
        if view.at_portal() and (action := self.navigator.by_portal(view, target)):
            return action
        return self.navigator.toward(view, target)

    def _errand(self, view: View) -> Cell | None:
        """The place of the first thread that is worth the walk."""
        state, temper = view.state, self.temper
        given_up = state.plan.given_up
        for thread in state.threads:
            place = thread.place
            if (
                place is None
                or place in given_up
                or (thread.kind == "trail" and not temper.curious)
            ):
                continue
            if thread.kind == "errand" or (thread.kind == "fragment" and view.must_seek()):
                return place
            if hexes.distance(state.at, place) <= temper.detour + 2 * (thread.kind == "fragment"):
                return place
        return None


class AtRandom:
    """Takes any legal action at random: the yardstick for whether choices matter."""

    def __call__(self, view: View) -> Action | None:
        by_verb: dict[str, list[Action]] = {}
        for option in view.options():
            if not option.lack:
                by_verb.setdefault(option.action.verb, []).append(option.action)
        by_verb.pop("resolve", None)
        weighted = [*by_verb, *(["move"] * 8 if "move" in by_verb else [])]
        if not weighted:
            return Resolve() if view.state.scenes else None
        return view.dice.pick(by_verb[view.dice.pick(weighted, "verb")], "action")


def decisions(policy: Policy, view: View, last_day: int) -> Iterator[Action]:
    """A policy's actions, each to be played before the next is asked for. They stop when the
    journey or its days run out, or when the policy gives up or lets no time pass."""
    state, last = view.state, last_day * DAY
    clock, idle = state.clock, 0
    while state.clock < last and not state.ending and idle <= _MOST_TURNS_A_MARK:
        if not (action := policy(view)):
            return
        yield verbs.read(view, action) if isinstance(action, str) else action
        idle = idle + 1 if state.clock == clock else 0
        clock = state.clock


def play_out(
    journey: Journey,
    policy: Policy,
    days: int,
    stops: Sequence[Cell],
    do: Callable[[Action], object] | None = None,
) -> str:
    """Let a policy play until the journey or its days run out. Returns how it ended.

    To have the turns narrated or saved, give what is to `do` each.
    """
    state, view = journey.state, View(journey)
    has_stops = bool(stops) and journey.campaign.ends_at_goal
    last_leg = max([n + 1 for n, stop in enumerate(stops) if stop != stops[-1]], default=0)
    for action in decisions(policy, view, days):
        if has_stops:  # passing the last on the way is no arrival
            next_stop(view, stops)
            journey.goal = stops[-1] if state.plan.stops_made >= last_leg else None
        do(action) if do else turns.play(journey, action)
    return state.ending or ("stalled" if state.clock < days * DAY else "out-of-days")


def by_name(name: str, campaign: Campaign, stops: Sequence[Cell] = ()) -> Policy:
    name = names.match(name, POLICIES, "policy")
    return AtRandom() if name == "random" else Autopilot(campaign, TEMPERS[name], stops)
