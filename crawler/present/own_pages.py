"""The pages on which the player shapes the party, and adds to its story."""

from crawler.base.errors import Refusal
from crawler.engine import actions, verbs
from crawler.engine.actions import Action
from crawler.engine.routes import orders
from crawler.play.seats import Seat
from crawler.present import status
from crawler.present.habits import Habits
from crawler.present.screens import Dialogue, Offer, ask, pick, prose
from crawler.story import hints
from crawler.story.captions import ORDERS

_PROMPTS = {
    "vow": "You vow to:",
    "person": "Who? (Wat, a miller, wants rain):",
    "clock": "Its name, and its segments (The Baron's search 6):",
}


def advance(seat: Seat, habits: Habits) -> Dialogue[Action | None]:
    view = seat.view
    open_ = [(o.action, o) for o in seat.options() if isinstance(o.action, actions.Advance)]
    if not open_:
        raise Refusal("No advance can be taken now.")
    names = list(dict.fromkeys(action.member for action, _ in open_))
    whose = [Offer(name, name) for name in names]
    name = (
        (yield from pick("Who has learnt something?", whose, prose(status.sheet(view))))
        if names[1:]
        else names[0]
    )
    offers = [
        Offer[Action](a, hints.label(view, o), hints.hint(view, o))
        for a, o in open_
        if a.member == name
    ]
    return (yield from pick(f"An advance{name and f' for {name}'}", offers)) if offers else None


def standing_orders(seat: Seat, habits: Habits) -> Dialogue[Action | None]:
    view = seat.view
    subjects = [Offer(s, ORDERS[s], ORDERS[f"{s} {view.order(s)}"]) for s in orders.ANSWERS]
    if not (subject := (yield from pick("Standing orders, for when you travel", subjects))):
        return None
    answers = [
        Offer[Action](actions.SetOrder(subject, answer), ORDERS[f"{subject} {answer}"].capitalize())
        for answer in orders.ANSWERS[subject]
    ]
    return (yield from pick(ORDERS[subject], answers))


def people(seat: Seat, habits: Habits) -> Dialogue[Action | None]:
    view = seat.view
    lines = list(status.people(view)) or ["You know nobody by name yet."]
    offers: list[Offer[Action | str]] = [
        Offer("person", "Add somebody of your own…"),
        Offer(actions.Roll("Person"), "Make somebody up"),
        Offer(actions.Roll("Name"), "Make up a name"),
        *(
            Offer[Action | str](o.action, hints.label(view, o))
            for o in seat.options()
            if o.action.verb == "dismiss"
        ),
    ]
    chosen = yield from pick("People", offers if seat.may_act else [], prose(lines))
    return (yield from _typed(seat, chosen)) if isinstance(chosen, str) else chosen


def threads(seat: Seat, habits: Habits) -> Dialogue[Action | None]:
    view, state = seat.view, seat.view.state
    lines = list(status.threads(view)) or ["You have no leads, errands or debts."]
    calls = (option for option in seat.options() if option.action.verb == "call")
    offers: list[Offer[Action | str]] = [
        Offer(option.action, hints.label(view, option), hints.hint(view, option))
        for option in calls
    ]
    if seat.may_act and not (state.scenes or state.ending):
        offers += [Offer("vow", "Make a vow…", key="v"), Offer("clock", "Start a clock…", key="c")]
        for vow in (thread for thread in state.threads if thread.kind == "vow"):
            offers.append(Offer(actions.Record("keep", "", vow.number), "It is done", vow.title))
            offers.append(Offer(actions.Record("forsake", "", vow.number), "Give it up", vow.title))
        own = (
            n
            for n, c in state.clocks.items()
            if n not in view.campaign_clocks and c.filled < c.segments
        )
        offers += [Offer(actions.Record("tick", name, 1), f"Tick {name}") for name in own]
    chosen = yield from pick("Threads", offers, prose(lines))
    return (yield from _typed(seat, chosen)) if isinstance(chosen, str) else chosen


def _typed(seat: Seat, verb: str) -> Dialogue[Action | None]:
    words = yield from ask(_PROMPTS[verb])
    return verbs.VERBS[verb].read(seat.view, words) if words else None
