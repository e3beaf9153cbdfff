"""What can be done in each kind of scene."""

from collections.abc import Iterator
from typing import Final

from crawler.content import wording
from crawler.content.goods import money
from crawler.content.scenes import fill
from crawler.content.wording import count
from crawler.engine.journey import Journey
from crawler.engine.options.option import Option
from crawler.engine.rules.scenes import beings, encounters, meetings, tales
from crawler.engine.rules.trade import alchemist, market
from crawler.state import Market, Meeting, Tale

_LABELS: Final = {
    "pass": "Slip past",
    "watch": "Watch a while",
    "avoid": "Go the long way round",
    "parley": "Parley",
    "feed": "Offer food",
    "pay": "Offer coin",
    "flee": "Flee",
    "fight": "Fight",
}


def in_meeting(journey: Journey, meeting: Meeting) -> Iterator[Option]:
    creature, rules = meetings.creature_of(journey, meeting), journey.house.meetings
    hits = meeting.hits_left or encounters.hits_to_beat(journey, creature, meeting.number)
    delay = f"lose {count(rules.delay_marks, 'Mark')}"
    comes = {"attack": "it attacks", "follow": "a chase", "delay": delay}
    noticed = f"fail: {comes[meetings.if_noticed(journey, meeting)]}"
    more = meetings.weight_of_numbers(journey, meeting)
    harm = f"{creature.harm}+{more}" if more else str(creature.harm)
    if creature.harm and not creature.harm.terms:
        harm = str(creature.harm.constant + more)
    parting_blow = f"harm {harm}, " if meetings.is_in_reach(meeting) else ""
    terms = {
        "pass": "" if meeting.calm else noticed,
        "watch": count(rules.watch_marks, "Mark")
        + ("; shows all around" if meeting.calm else f"; +{rules.edge} on the next check"),
        "avoid": count(rules.avoid_marks, "Mark") + ("" if meeting.edge > 0 else f"; {noticed}"),
        "parley": "fail: it attacks"
        if meeting.mood in encounters.FIERCE and not meeting.calm
        else "",
        "feed": count(meetings.appetite(meeting, creature), "ration"),
        "pay": money(meetings.toll(journey, creature)),
        "flee": f"fail: {parting_blow}a chase",
        "fight": f"{count(hits, 'hit')} to win; fail: harm {harm}",
    }
    labels = dict(_LABELS)
    if journey.state.rest:
        labels["pass"] = "Let it go by" if meeting.calm else "Lie still"
    elif meeting.calm:
        labels["pass"] = "Pass by"
    for word in meetings.CHOICES:
        if meetings.allows(journey, meeting, word):
            yield Option(
                word, labels[word], terms[word], meetings.check_for(journey, meeting, word)
            )


def in_tale(journey: Journey, tale: Tale) -> Iterator[Option]:
    script, slots = journey.rulebook.scenes[tale.script], beings.slots(journey, tale)
    for choice in tales.choices(journey, tale):
        cost, check = choice.cost, tales.check_for(journey, choice)
        certain = wording.stakes(script, script.stages[choice.then])
        risked = wording.stakes(script, script.stages[choice.otherwise]) if check else ""
        terms = "; ".join(
            filter(None, (wording.price(cost), certain, risked and f"fail: {risked}"))
        )
        is_dear = bool(certain or (cost and (cost.rations or cost.cp or cost.goods)))
        yield Option(choice.word, fill(choice.label, slots), terms, check, is_dear)


def wares(journey: Journey, stall: Market, to_be_had: bool) -> Iterator[Option]:
    for name in stall.stock:
        if to_be_had == (not market.why_not_buy(journey, stall, name)):
            item = journey.rulebook.item(name)
            price = market.price(stall, item.price)
            lack = "" if to_be_had else ", too dear" if price > journey.party.purse else ", no room"
            terms = f"{money(price)}{lack}; {wording.item(journey.rulebook, item)}"
            yield Option(f"buy {name}", f"Buy {name}" if to_be_had else name, terms)


def in_market(journey: Journey, stall: Market) -> Iterator[Option]:
    rulebook = journey.rulebook
    yield Option("leave", "Take your leave")
    if stall.haggle == "untried":
        yield Option("haggle", "Haggle", "prices fall a step", market.haggle_check(journey))
    yield from wares(journey, stall, to_be_had=True)
    everything = market.saleable(journey, stall)
    if len(everything) > 1 and not market.why_not_sell(journey, stall, everything):
        yield Option("sell", "Sell all your finds", money(market.offer(journey, everything)))
    for name, number in journey.party.pack.items():
        if not market.why_not_sell(journey, stall, {name: number}):
            label = f"Sell {wording.goods(rulebook, name, number)}"
            yield Option(f"sell {name}", label, money(market.offer(journey, {name: number})))
        if not alchemist.why_not_identify(journey, stall, name):
            fee = money(market.price(stall, journey.house.prices.identify))
            yield Option(f"identify {name}", f"Identify {name}", fee)
    for brew in rulebook.of_kind("brew"):
        if not alchemist.why_not_order(journey, stall, brew.name):
            fee = f"{money(market.price(stall, brew.price))} and components"
            wait = count(brew.crafting, "Mark")
            yield Option(f"order {brew.name} wait", f"Wait for {brew.name}", f"{fee}; {wait}")
            yield Option(f"order {brew.name}", f"Order {brew.name}", f"{fee}; collect later")
