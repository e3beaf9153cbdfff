"""How an autopilot answers an open scene."""

from math import inf
from typing import Final

from crawler.content.goods import RATION, SLOT, TORCH
from crawler.content.scenes import Choice
from crawler.content.terms import FIERCE, FRIENDLY, Skill
from crawler.engine.actions import Action, Advance, Call, Choose, Handle, Resolve, Task
from crawler.engine.rules.trade.market import price
from crawler.engine.view import View
from crawler.play.autopilot.appraisal import Appraiser
from crawler.play.autopilot.temper import Temper
from crawler.state import Market, Meeting, Tale
from crawler.state.party import Party

SUPPLIES: Final = {RATION: 10, TORCH: 6}
"""What it likes to carry."""
_SPARE_SLOTS: Final = 3
_A_TRIAL: Final = 8
"""What passing one is worth, in points of Vitality."""


def to_meeting(view: View, meeting: Meeting, temper: Temper, appraiser: Appraiser) -> Action:
    hale = meeting.calm or health_of(view.party) > 0.6
    if meeting.hits_left and not hale and (favour := first_favour(view)):
        return favour
    word = _word(view, meeting, temper, hale)
    is_grave = meeting.hits_left or meeting.mood in FIERCE or meeting.mood == "Wary"
    if is_grave and not meeting.calm and (chance := _chance(view, meeting, word)) < 1:
        word = _better_tactic(view, meeting, appraiser, word, chance) or word
    return Choose(word)


def health_of(party: Party) -> float:
    """The share of their Vitality that the worst hurt has left."""
    least = 1.0
    for member in party.members:
        least = min(least, member.vitality / member.most_vitality)
    return least


def _better_tactic(
    view: View, meeting: Meeting, appraiser: Appraiser, word: str, chance: float
) -> str | None:
    """One that is worth more than the usual choice, which has some chance."""
    harm = view.rulebook.cast(meeting.row, meeting.rarity).harm
    stake = appraiser.fear * (harm.mean() if harm else 1) * (0.4 if meeting.mood == "Wary" else 1)
    hits = meeting.hits_left or 2
    best, most = None, (chance - 1) * stake - (stake * (hits - 1) / 2 if word == "fight" else 0)
    for tactic, check in view.tactics(meeting):
        chance = check.chance if check else 1.0
        left = max(0, hits - tactic.hits) if tactic.hits else 0
        success, failure, cost = appraiser.tactic(tactic.name)
        success -= stake * left / 2
        failure -= stake if tactic.blow else stake / 3
        if (worth := chance * success + (1 - chance) * failure - cost) > most:
            best, most = tactic.word, worth
    return best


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
    health = health_of(party)
    if tale.script in state.quests:
        return _to_trial(view, tale, appraiser, is_failing=health <= temper.mends_below * 0.7)
    ranked = appraiser.ranked(tale.script, tale.stage)
    in_trouble = len(state.scenes) > 1 or state.pursuit
    if in_trouble or health <= temper.mends_below:  # then what meets the need comes first
        need = "dismiss" if in_trouble else "heal"
        stages = view.rulebook.scenes[tale.script].stages
        ranked = [c for c in ranked if any(e.do == need for e in stages[c.then].effects)] + ranked
    for choice in ranked:
        if view.offers(tale, choice):
            return Choose(choice.word)
    return Resolve()  # a user's scene with nothing that the party can pay for


def _to_trial(view: View, tale: Tale, appraiser: Appraiser, is_failing: bool) -> Action:
    choices = view.choices(tale)
    words = [choice.word for choice in choices] if is_failing else []
    if is_failing and (action := remedy(view)):
        return action
    if "withdraw" in words:
        return Choose("withdraw")
    best, most = "", -inf
    for choice in choices:
        if choice.word not in ("withdraw", "dare"):
            if (worth := _worth(view, tale.script, choice, appraiser)) > most:
                best, most = choice.word, worth
    return Choose("dare" if best == "attempt" and "dare" in words else best)


def _worth(view: View, script: str, choice: Choice, appraiser: Appraiser) -> float:
    chance = check.chance if (check := view.check_of(choice)) else 1.0
    price = appraiser.loss(script, choice.otherwise) if check else 0.0
    gain = _A_TRIAL + appraiser.loss(script, choice.then)
    return chance * gain + (1 - chance) * price - appraiser.cost(choice.cost)


def to_advance(view: View) -> Action:
    """It makes each member tougher and surer by turns."""
    own = [member for member in view.party.members if not member.wage]
    member = min(own, key=lambda each: sum(each.skills.values()) + each.most_vitality // 3)
    skills: list[Skill] = ["survival", "might"]
    skill = min(skills, key=lambda each: member.skills[each] - (each == "survival"))
    is_keen = member.skills[skill] < min(4, view.rulebook.house.growth.best_skill)
    what: str = skill if is_keen and member.knacks else "vitality"
    if not member.knacks:
        had = {knack for each in view.party.members for knack in each.knacks}
        what = next((knack for knack in view.rulebook.knacks if knack not in had), what)
    return Advance(what, view.party.name_of(member))


def remedy(view: View) -> Action | None:
    """The action that uses something in the pack to heal, if there is any."""
    for name in view.party.pack:
        if any(effect.do == "heal" for effect in view.rulebook.item(name).use):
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
            shares = len(party.members) if name == RATION else 1
            wanted = SUPPLIES[name] * shares - party.pack.get(name, 0)
        elif item.bonus:
            better = any(n > party.gear.get(skill, 0) for skill, n in item.bonus.items())
            wanted = int(better and party.purse >= 2 * item.price)
        else:
            heals = bool(item.use) and item.use[0].do == "heal"
            wanted = int(heals and name not in party.pack and party.purse >= 2 * item.price)
        if wanted > 0:
            cost = max(1, price(stall, stall.prices.get(name, item.price)))
            number = min(wanted, in_stock, party.purse // cost, room * item.stack // SLOT)
            if number > 0:
                return Handle("buy", name, number)
    return Task("leave")
