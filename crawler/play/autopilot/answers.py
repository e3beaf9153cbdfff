"""How an autopilot answers an open scene."""

from crawler.content import effects as fx
from crawler.content.goods import RATION, SLOT, TORCH
from crawler.engine.actions import Action, Call, Choose, Handle, Resolve, Task
from crawler.engine.rules.scenes.encounters import FIERCE, FRIENDLY
from crawler.engine.rules.trade.market import price
from crawler.engine.view import View
from crawler.play.autopilot.appraisal import Appraiser
from crawler.play.autopilot.temper import Temper
from crawler.state import Market, Meeting, Tale

SUPPLIES = {RATION: 10, TORCH: 6}
"""What it likes to carry."""
_SPARE_SLOTS = 3


def to_meeting(view: View, meeting: Meeting, temper: Temper) -> Action:
    hale = view.party.vitality > view.party.most_vitality * 0.6
    if meeting.hits_left and not hale and (favour := first_favour(view)):
        return favour
    return Choose(_word(view, meeting, temper, hale))


def _word(view: View, meeting: Meeting, temper: Temper, hale: bool) -> str:
    if meeting.calm:
        welcome = meeting.mood in FRIENDLY and temper.sociable
        return "parley" if welcome and view.allows(meeting, "parley") else "pass"
    if meeting.hits_left:
        is_worth_it = hale and _chance(view, meeting, "fight") >= 0.35 + 0.1 * meeting.hits_left
        return "fight" if is_worth_it else "flee"
    fierce = meeting.mood in FIERCE
    if hale and temper.fights_from <= 1 and _chance(view, meeting, "fight") >= temper.fights_from:
        if fierce or view.rulebook.cast(meeting.row, meeting.rarity).spoils:
            return "fight"
    if not fierce:
        if temper.curious and view.allows(meeting, "parley"):
            return "parley"
        if meeting.mood != "Wary":  # the worst that can happen is an hour lost
            return "pass"
    if _chance(view, meeting, "pass") >= temper.slips_from:
        return "pass"
    if view.allows(meeting, "avoid"):
        return "avoid"
    if not fierce:
        return "pass"
    if view.allows(meeting, "pay"):
        return "pay"
    if view.party.pack.get(RATION, 0) > 3 and view.allows(meeting, "feed"):
        return "feed"
    return "pass" if view.state.rest and hale else "flee"


def _chance(view: View, meeting: Meeting, word: str) -> float:
    check = view.check(meeting, word)
    return check.chance if check else 1.0


def first_favour(view: View) -> Action | None:
    return next((Call(t.number) for t in view.state.threads if t.kind == "favour"), None)


def to_tale(view: View, tale: Tale, temper: Temper, appraiser: Appraiser) -> Action:
    party, state = view.party, view.state
    stages = view.rulebook.scenes[tale.script].stages
    hurt = party.most_vitality * temper.mends_below
    if tale.script in state.quests:
        if party.vitality > hurt * 0.7:
            return Choose("attempt")
        may_withdraw = stages[tale.stage].choices[-1].word == "withdraw"
        return remedy(view) or Choose("withdraw" if may_withdraw else "dare")
    ranked = appraiser.ranked(tale.script, tale.stage)
    in_trouble = len(state.scenes) > 1 or state.pursuit
    if in_trouble or party.vitality <= hurt:  # then what meets the need comes first
        need = fx.Dismiss if in_trouble else fx.Heal
        ranked = sorted(ranked, key=lambda c: need not in map(type, stages[c.then].effects))
    for choice in ranked:
        if view.offers(tale, choice):
            return Choose(choice.word)
    return Resolve()  # a user's scene with nothing that the party can pay for


def remedy(view: View) -> Action | None:
    """The action that uses something in the pack to heal, if there is any."""
    for name in view.party.pack:
        if any(isinstance(effect, fx.Heal) for effect in view.rulebook.item(name).use):
            return Handle("use", name)
    return None


def to_market(view: View, stall: Market) -> Action:
    party, rulebook = view.party, view.rulebook
    if stall.keeper != "alchemist":
        for name in party.pack:
            if (item := rulebook.item(name)).kind == "valuable" and item.price:
                return Handle("sell", name)
    room = party.room(_SPARE_SLOTS)
    for name, in_stock in stall.stock.items():
        item = rulebook.item(name)
        if name in SUPPLIES:
            wanted = SUPPLIES[name] - party.pack.get(name, 0)
        elif item.bonus:
            better = any(n > party.gear.get(skill, 0) for skill, n in item.bonus.items())
            wanted = int(better and party.purse >= 2 * item.price)
        else:
            heals = bool(item.use) and isinstance(item.use[0], fx.Heal)
            wanted = int(heals and name not in party.pack and party.purse >= 2 * item.price)
        if wanted > 0:
            cost = max(1, price(stall, stall.prices.get(name, item.price)))
            number = min(wanted, in_stock, party.purse // cost, room * item.stack // SLOT)
            if number > 0:
                return Handle("buy", name, number)
    return Task("leave")
