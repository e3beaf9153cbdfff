"""Standing orders: how `travel` answers the scenes that are not worth a stop."""

from typing import Final, get_args, get_type_hints

from crawler.content.house import Orders
from crawler.content.terms import FIERCE, FRIENDLY
from crawler.engine.journey import Journey
from crawler.engine.rules import agenda
from crawler.engine.rules.scenes import meetings, tales
from crawler.engine.rules.trade import market
from crawler.state import Market, Meeting, Tale, events

ANSWERS: Final[dict[str, tuple[str, ...]]] = {
    subject: get_args(answers) for subject, answers in get_type_hints(Orders).items()
}
_LIKELY: Final = 0.7
"""The chance from which a wary creature is slipped past, and not gone round."""


def of(journey: Journey, subject: str) -> str:
    return journey.state.standing_orders.get(subject) or getattr(journey.house.orders, subject)


def give(journey: Journey, subject: str, answer: str) -> None:
    journey.state.standing_orders[subject] = answer
    journey.emit(events.Orders(subject, answer))


def follow(journey: Journey) -> None:
    """Answer each scene in turn, up to the first that the orders do not cover."""
    state = journey.state
    agenda.settle(journey)
    for _ in range(50):  # a user's scene may go round for ever
        if not state.scenes:
            return
        scene = state.scenes[0]
        if isinstance(scene, Meeting) and (word := _to_meeting(journey, scene)):
            meetings.CHOICES[word](journey, scene)
        elif isinstance(scene, Tale) and _has_no_choice(journey, scene):
            tales.choose(journey, scene, tales.choices(journey, scene)[0])
        elif isinstance(scene, Market) and _has_nothing(journey, scene):
            market.leave(journey, scene)
        else:
            return
        agenda.settle(journey)


def _to_meeting(journey: Journey, meeting: Meeting) -> str | None:
    if meeting.calm:
        answer = of(journey, "harmless")
        is_welcome = meeting.mood in FRIENDLY and meetings.allows(journey, meeting, "parley")
        return None if answer == "stop" else "parley" if answer == "talk" and is_welcome else "pass"
    creature = meetings.creature_of(journey, meeting)
    # What has no mood may be a user's own peril, which is not ours to wave through.
    is_grave = meeting.mood is None or meeting.mood in FIERCE or creature.rarity != "common"
    if is_grave or meeting.hits_left or meeting.person or of(journey, "wary") == "stop":
        return None
    check = meetings.check_for(journey, meeting, "pass")
    is_risky = meeting.mood == "Wary" and check is not None and check.chance < _LIKELY
    return "avoid" if is_risky and meetings.allows(journey, meeting, "avoid") else "pass"


def _has_no_choice(journey: Journey, tale: Tale) -> bool:
    choices, is_challenge = tales.choices(journey, tale), tale.script in journey.campaign.challenges
    return len(choices) == 1 and not (choices[0].cost or is_challenge or journey.state.scenes[1:])


def _has_nothing(journey: Journey, stall: Market) -> bool:
    """Whether the party has no business at a stall: nothing to sell, and nothing of use to buy."""
    if (answer := of(journey, "traders")) != "afford":
        return answer == "leave"
    items = map(journey.rulebook.item, stall.stock)
    wanted = (item for item in items if item.use or item.kind == "gear" or item.is_staple)
    return not (
        any(not market.why_not_buy(journey, stall, item.name) for item in wanted)
        or market.offer(journey, market.saleable(journey, stall)) >= 5
    )
