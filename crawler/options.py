"""What can be done now: each legal action, with its cost and its chance, ready for a menu."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Final, NamedTuple

from crawler import hexes
from crawler.content import wording
from crawler.content.goods import money
from crawler.content.scenes import fill
from crawler.content.terms import PACES
from crawler.content.wording import count
from crawler.hexes import DIRECTIONS, STEPS
from crawler.rules import (
    alchemist,
    beings,
    belongings,
    encounters,
    market,
    meetings,
    movement,
    pack,
    quests,
    rest,
    tales,
    tasks,
    threads,
)
from crawler.rules.checks import Check
from crawler.rules.crawl import Crawl
from crawler.state import DAY, Market, Meeting, Tale
from crawler.view import View

_MOST_LANDINGS: Final = 20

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
_IF_NOTICED: Final = {
    "attack": "fail: it attacks",
    "follow": "fail: a chase",
    "delay": "fail: lose 1 Mark",
}


class Option(NamedTuple):
    action: str
    label: str
    terms: str = ""
    """What it costs, and what is at stake."""
    check: Check | None = None
    is_dear: bool = False
    """It takes goods or coin, or brings trouble for certain."""

    @property
    def verb(self) -> str:
        return self.action.partition(" ")[0]

    @property
    def hint(self) -> str:
        check = self.check
        odds = f"{check.skill.capitalize()} {check.target}, {check.chance:.0%}" if check else ""
        return "; ".join(filter(None, (odds, self.terms)))


def now(crawl: Crawl) -> list[Option]:
    """Every action that would be accepted as it stands, short of those that need more words."""
    state = crawl.state
    if state.ending:
        return []
    if not state.scenes:
        return [*_moves(crawl), *_pauses(crawl), *_manners(crawl), *_belongings(crawl)]
    scene = state.scenes[0]
    if isinstance(scene, Meeting):
        choices = in_meeting(crawl, scene)
    elif isinstance(scene, Tale):
        choices = _in_tale(crawl, scene)
    else:
        choices = _in_market(crawl, scene)
    return [*choices, Option("resolve", "Settle it at the table"), *_belongings(crawl)]


def actions(crawl: Crawl) -> list[str]:
    return [option.action for option in now(crawl)]


def _moves(crawl: Crawl) -> Iterator[Option]:
    view, at = View(crawl), crawl.state.at
    for way, direction in enumerate(DIRECTIONS):
        if not movement.why_not_move(crawl, way):
            terrain = view.terrain(at + STEPS[way])
            terms = [count(view.marks(at, way), "Mark")]
            terms += [f"{view.pool(way).size}d6"] if view.sigil else []
            label = f"{direction}, {terrain.name if terrain else 'unknown'}"
            yield Option(f"move {direction}", label, ", ".join(terms) if terrain else "")
    if not movement.why_not_portal(crawl):
        grid = crawl.atlas.grid
        centres = {grid.hex_of(cell) for cell in view.cells()} - {grid.hex_of(at)}
        landings = [to for centre in centres if (to := movement.landing(crawl, centre)) is not None]
        aim = at if view.goal is None else view.goal
        for to in nsmallest(_MOST_LANDINGS, landings, key=lambda c: (hexes.distance(c, aim), c)):
            where = view.site(to) or view.likely_terrain(to).name
            yield Option(f"portal {grid.locate(to)}", f"Portal to {grid.address(to)}", str(where))


def _pauses(crawl: Crawl) -> Iterator[Option]:
    state, house = crawl.state, crawl.house
    if state.pursuit:
        yield Option("stand", "Stand and fight")
    if name := quests.ready_here(crawl):
        is_ordeal = crawl.campaign.challenges[name].ordeal
        yield Option("face", f"Face {name}", "an Ordeal: there is no withdrawing" * is_ordeal)
    if not tasks.why_not_linger(crawl):
        yield Option(
            "linger", "Linger here", "1 Mark; lifts a Condition", rest.recovery_save(crawl)
        )
    if not market.why_not_visit(crawl):
        yield Option("market", "Go to market")
    if not tasks.why_not_explore(crawl):
        terms = f"{count(house.explore.marks, 'Mark')}; shows all around"
        yield Option("explore", "Explore", terms, tasks.explore_check(crawl))
    if not tasks.why_not_forage(crawl):
        terms = count(house.forage.marks, "Mark")
        yield Option("forage", "Forage", terms, tasks.forage_check(crawl))
    if not rest.why_not_rest(crawl):
        alone = "" if crawl.party.size >= rest.GUARD_NEEDS else "; unguarded"
        yield Option("camp", "Camp until dawn", count(DAY - state.clock % DAY, "Mark") + alone)
        marks = rest.marks_left(state, state.rest) if state.rest else house.rest.usual
        label = "Rest" if not state.rest else "Rest on" if marks else "Break camp"
        yield Option("rest", label, count(marks, "Mark") + alone if marks else "")
        if not alone and not rest.why_not_rest(crawl, guard=False):
            terms = f"heals {house.rest.unguarded_healing}; a roll every Mark"
            yield Option("rest unguarded", "Rest with no guard", terms)


def _manners(crawl: Crawl) -> Iterator[Option]:
    about = {
        "scouted": "+1 Mark a move; shows all around",
        "noisy": "draws the Wilds",
        "normal": "",
    }
    for pace in PACES:
        if pace != crawl.party.pace and (pace != "noisy" or crawl.campaign.wilds):
            yield Option(f"pace {pace}", f"Go at a {pace} pace", about[pace])
    if crawl.party.unlit:
        yield Option("light on", "Light torches in the dark")
    else:
        yield Option("light off", "Go unlit in the dark", "At Risk")


def _belongings(crawl: Crawl) -> Iterator[Option]:
    book, state = crawl.book, crawl.state
    if fitting := belongings.would_fit(crawl):
        what = ", ".join(count(n, name, book.item(name).plural) for name, n in fitting.items())
        yield Option("take", "Take what fits" if fitting != state.ground else "Take it", what)
    for name in state.ground:
        if pack.room_for(crawl, name):
            yield Option(f"take {name}", f"Take {name}", wording.item(book, book.item(name)))
    for name in crawl.party.pack:
        if not belongings.why_not_use(crawl, name):
            yield Option(f"use {name}", f"Use {name}", wording.item(book, book.item(name)))
    for name, number in crawl.party.pack.items():
        yield Option(f"drop {name}", f"Drop {name}", f"1 of {number}")
    favours = threads.favours(crawl)
    for thread in state.threads:
        if thread.number in favours:
            yield Option(f"call {thread.number}", "Call in a favour", thread.title)


def in_meeting(crawl: Crawl, meeting: Meeting) -> Iterator[Option]:
    creature, rules = meetings.creature_of(crawl, meeting), crawl.house.meetings
    hits = meeting.hits_left or encounters.hits_to_beat(crawl, creature, meeting.number)
    noticed = _IF_NOTICED[meetings.if_noticed(crawl, meeting)]
    more = meetings.weight_of_numbers(crawl, meeting)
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
        "pay": money(meetings.toll(crawl, creature)),
        "flee": f"fail: {parting_blow}a chase",
        "fight": f"{count(hits, 'hit')} to win; fail: harm {harm}",
    }
    labels = dict(_LABELS)
    if crawl.state.rest:
        labels["pass"] = "Let it go by" if meeting.calm else "Lie still"
    elif meeting.calm:
        labels["pass"] = "Pass by"
    for word in meetings.CHOICES:
        if meetings.allows(crawl, meeting, word):
            yield Option(word, labels[word], terms[word], meetings.check_for(crawl, meeting, word))


def _in_tale(crawl: Crawl, tale: Tale) -> Iterator[Option]:
    script, slots = crawl.book.scenes[tale.script], beings.slots(crawl, tale)
    for choice in tales.choices(crawl, tale):
        cost, check = choice.cost, tales.check_for(crawl, choice)
        certain = wording.stakes(script, script.stages[choice.then])
        risked = wording.stakes(script, script.stages[choice.otherwise]) if check else ""
        terms = "; ".join(
            filter(None, (wording.price(cost), certain, risked and f"fail: {risked}"))
        )
        is_dear = bool(certain or (cost and (cost.rations or cost.cp or cost.goods)))
        yield Option(choice.word, fill(choice.label, slots), terms, check, is_dear)


def _in_market(crawl: Crawl, stall: Market) -> Iterator[Option]:
    book = crawl.book
    yield Option("leave", "Take your leave")
    if stall.haggle == "untried":
        yield Option("haggle", "Haggle", "prices fall a step", market.haggle_check(crawl))
    for name in stall.stock:
        if not market.why_not_buy(crawl, stall, name):
            item = book.item(name)
            terms = f"{money(market.price(stall, item.price))}; {wording.item(book, item)}"
            yield Option(f"buy {name}", f"Buy {name}", terms)
    everything = market.saleable(crawl, stall)
    if len(everything) > 1 and not market.why_not_sell(crawl, stall, everything):
        yield Option("sell", "Sell all your finds", money(market.offer(crawl, everything)))
    for name, number in crawl.party.pack.items():
        if not market.why_not_sell(crawl, stall, {name: number}):
            label = f"Sell {count(number, name, book.item(name).plural)}"
            yield Option(f"sell {name}", label, money(market.offer(crawl, {name: number})))
        if not alchemist.why_not_identify(crawl, stall, name):
            fee = money(market.price(stall, crawl.house.prices.identify))
            yield Option(f"identify {name}", f"Identify {name}", fee)
    for brew in book.of_kind("brew"):
        if not alchemist.why_not_order(crawl, stall, brew.name):
            fee = f"{money(market.price(stall, brew.price))} and components"
            wait = count(brew.crafting, "Mark")
            yield Option(f"order {brew.name} wait", f"Wait for {brew.name}", f"{fee}; {wait}")
            yield Option(f"order {brew.name}", f"Order {brew.name}", f"{fee}; collect later")
