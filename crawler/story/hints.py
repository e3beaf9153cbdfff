"""An option in a menu's words: its label, and a hint of its cost and its stakes."""

from collections.abc import Iterable
from typing import Final

from crawler.base.names import find
from crawler.content.goods import money
from crawler.engine import actions
from crawler.engine.options.option import Option, Outcome
from crawler.engine.verbs import VERBS
from crawler.engine.view import View
from crawler.state import Meeting
from crawler.story import wording

_LABELS: Final = {
    "pass": "Slip past", "watch": "Watch a while", "avoid": "Go the long way round",
    "feed": "Offer food", "pay": "Offer coin", "stand": "Stand and fight", "linger": "Linger here",
    "market": "Go to market", "leave": "Take your leave", "camp": "Camp until dawn",
    "listen": "Listen for news", "work": "Ask for work", "read": "Read the Referee's notes",
    "call": "Call in a favour", "resolve": "Settle it at the table", "sell": "Sell all your finds",
    "train": "Take lessons",
}  # fmt: skip
"""By verb. Any other is its own label."""
_OUTCOMES: Final = {
    "harm": "harm {n}", "attack": "it attacks", "fight": "a fight", "chase": "a chase",
    "delay": "lose {n} {hour}{s}", "death": "death", "condition": "a Condition",
    "errand": "an errand", "debt": "a debt", "sight": "shows all around",
    "edge": "+{n} on the next check", "hits": "{n} hit{s} to win", "cure": "lifts a Condition",
    "heal": "heals {n}", "coin": "{n}", "pay": "pays {n}",
    "discount": "prices fall a step", "pool": "{n}d6",
    "slower": "+{n} Mark{s} a move", "noise": "draws the Wilds", "at-risk": "At Risk",
    "unguarded": "unguarded", "rolls": "a roll every Mark", "components": "takes components",
    "ordeal": "an Ordeal: there is no withdrawing", "later": "collect later",
    "fatigue": "Fatigue +{n}", "loss": "lose {n}", "tick": "{n}", "standing": "standing {n}",
    "wage": "then {n}cp a day, and food", "advance": "an advance", "strikes": "{n} hit{s}",
    "talks": "it talks", "curse": "a curse, {n}",
}  # fmt: skip


def label(view: View, option: Option) -> str:
    state, action = view.state, option.action
    match action:
        case actions.Move() | actions.Choose() if option.subject:
            return option.subject
        case actions.Choose("pass") if isinstance(meeting := state.scenes[0], Meeting):
            if state.rest:
                return "Let it go by" if meeting.calm else "Lie still"
            return "Pass by" if meeting.calm else _LABELS["pass"]
        case actions.Task("hire"):
            return f"Hire {option.subject}"
        case actions.Advance(what):
            return what if what in view.rulebook.knacks else what.capitalize()
        case actions.Record("dismiss", name):
            return f"Pay off {name}"
        case actions.Portal():
            return f"Portal to {action.place}"
        case actions.Task("face"):
            return f"Face {option.subject}"
        case actions.Rest(guard="unguarded"):
            return "Rest with no guard"
        case actions.Rest("rest") if state.rest:
            return "Rest on" if option.cost and option.cost.marks else "Break camp"
        case actions.SetPace():
            return f"Go at a {action.pace} pace"
        case actions.SetLight():
            return "Light torches in the dark" if action.on else "Go unlit in the dark"
        case actions.Handle("take", ""):
            return "Take it" if view.would_fit() == state.ground else "Take what fits"
        case actions.Handle("sell", item) if item:
            return f"Sell {wording.goods(view.rulebook, item, view.party.pack[item])}"
        case actions.Handle(verb, item) if item:
            return (
                item
                if option.lack
                else f"{'Wait for' if action.wait else verb.capitalize()} {item}"
            )
    return _LABELS.get(action.verb) or action.verb.capitalize()


def outcomes(view: View, brought: Iterable[Outcome]) -> str:
    return ", ".join(
        _OUTCOMES[kind].format(
            n=money(int(n)) if kind in ("coin", "pay") else n,
            s="" if str(n) == "1" else "s",
            hour=view.rulebook.hour,
        )
        for kind, n in brought
    )


def terms(view: View, option: Option) -> str:
    """What it costs, and what it brings for certain."""
    lacks = {"coin": ", too dear", "room": ", no room", "stock": ", sold out", None: ""}
    parts = (
        wording.price(view.rulebook, option.cost, option.minutes) + lacks[option.lack],
        outcomes(view, option.then),
    )
    return (", " if isinstance(option.action, actions.Move) else "; ").join(filter(None, parts))


def hint(view: View, option: Option) -> str:
    """`Survival 13, 50%; 2 Marks; fail: a chase`."""
    check = option.check
    odds = f"{check.skill.capitalize()} {check.target}, {check.chance:.0%}" if check else ""
    if check and view.party.members[1:]:
        odds = f"{view.party.members[check.who].name}, {odds}"
    near = "near miss: at a cost" if option.nearly else ""
    risk = f"fail: {outcomes(view, option.otherwise)}" if option.otherwise else ""
    return "; ".join(filter(None, (odds, terms(view, option), risk, near, _about(view, option))))


def _about(view: View, option: Option) -> str:
    match option.action:
        case actions.Handle("take", ""):
            return wording.all_goods(view.rulebook, view.would_fit())
        case actions.Handle("take" | "use" | "buy", item):
            return wording.item(view.rulebook, view.rulebook.item(item))
        case actions.Handle("drop", item):
            return f"1 of {view.party.pack[item]}"
        case actions.Task("hire") if hand := view.for_hire():
            return ", ".join(hand.knacks)
        case actions.Advance(what, name):
            member = next(m for m in view.party.members if name in ("", m.name))
            if skill := find(what, member.skills):
                return f"{member.skills[skill]:+} to {member.skills[skill] + 1:+}"
            knack = view.rulebook.knacks.get(what)
            return knack.about if knack else f"{view.rulebook.house.growth.vitality:+}"
        case actions.Portal() | actions.Call():
            return option.subject
        case actions.TakeBack(verb):
            return VERBS[verb].about
    return ""
