"""What can be done in each kind of scene."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from crawler.content import effects as fx
from crawler.content.goods import money
from crawler.content.scenes import Cost, Script, fill
from crawler.engine.actions import Choose, Handle, Task
from crawler.engine.journey import Journey
from crawler.engine.options.option import Option, Outcome, Trouble
from crawler.engine.rules.scenes import beings, encounters, meetings, tactics, tales
from crawler.engine.rules.trade import alchemist, market
from crawler.state import Market, Meeting, Scene, Tale

_TROUBLES: Final[dict[object, Trouble]] = {
    fx.Die: "death", fx.Attack: "fight", fx.Pursuit: "chase", fx.Afflict: "condition",
    "errand": "errand", "debt": "debt", "bargain": "debt",
}  # fmt: skip
"""By the class of an effect, or the kind of thread that it opens."""


def in_scene(journey: Journey, scene: Scene) -> Iterator[Option]:
    if isinstance(scene, Meeting):
        return _in_meeting(journey, scene)
    return _in_tale(journey, scene) if isinstance(scene, Tale) else _in_market(journey, scene)


def _in_meeting(journey: Journey, meeting: Meeting) -> Iterator[Option]:
    creature, rules = meetings.creature_of(journey, meeting), journey.house.meetings
    hits = meeting.hits_left or encounters.hits_to_beat(journey, creature, meeting.number)
    noticed = Outcome(meetings.if_noticed(journey, meeting), rules.delay_marks)
    more = meetings.weight_of_numbers(journey, meeting)
    blow = Outcome("harm", f"{creature.harm}+{more}" if more else str(creature.harm))
    if creature.harm and not creature.harm.terms:
        blow = Outcome("harm", creature.harm.constant + more)
    costs = {
        "watch": Cost(marks=rules.watch_marks),
        "avoid": Cost(marks=rules.avoid_marks),
        "feed": Cost(rations=meetings.appetite(meeting, creature)),
        "pay": Cost(cp=meetings.toll(journey, creature)),
    }
    gains = {
        "watch": (Outcome("sight") if meeting.calm else Outcome("edge", rules.edge),),
        "fight": (Outcome("hits", hits),),
    }
    risks = {
        "pass": (noticed,),
        "avoid": (noticed,),
        "parley": (noticed,) if noticed.kind == "attack" and not meeting.calm else (),
        "flee": (blow, Outcome("chase")) if meetings.is_in_reach(meeting) else (Outcome("chase"),),
        "fight": (blow,),
    }
    for word in meetings.CHOICES:
        if meetings.allows(journey, meeting, word):
            check = meetings.check_for(journey, meeting, word)
            risk = risks[word] if check else ()
            yield Option(Choose(word), costs.get(word), check, gains.get(word, ()), risk)
    for tactic in tactics.offered(journey, meeting):
        check = tactics.check_for(journey, meeting, tactic)
        then = (
            *([Outcome("strikes", tactic.hits)] if tactic.hits else []),
            *([Outcome("talks")] if tactic.talks else []),
            *([Outcome("standing", -1)] if tactic.goodwill else []),
            *_troubles(tactic.then),
        )
        usual = (blow if meeting.hits_left else noticed,) if tactic.blow else ()
        stakes = (*usual, *_troubles(tactic.otherwise)) if check else ()
        nearly = _troubles(tactic.nearly) if check else ()
        yield Option(
            Choose(tactic.word), tactic.cost, check, then, stakes, tactic.label, nearly=nearly
        )


def _in_tale(journey: Journey, tale: Tale) -> Iterator[Option]:
    script, slots = journey.rulebook.scenes[tale.script], beings.slots(journey, tale)
    for choice in tales.choices(journey, tale):
        check = tales.check_for(journey, choice)
        then, otherwise, nearly = (
            _troubles(script.stages[stage].effects, script) if stage in script.stages else ()
            for stage in (choice.then, choice.otherwise if check else "", choice.nearly)
        )
        label = fill(choice.label, slots)
        yield Option(Choose(choice.word), choice.cost, check, then, otherwise, label, nearly=nearly)


def _troubles(effects: list[fx.Effect], script: Script | None = None) -> tuple[Outcome, ...]:
    """Those that some effects bring at once."""
    troubles = Counter[Outcome]()
    for effect in effects:
        cause: object = type(effect)
        if isinstance(effect, fx.Open) and script:
            cause = script.threads[effect.thread].kind
        if isinstance(effect, fx.Harm):
            troubles[Outcome("harm", str(effect.dice))] += 1
        elif isinstance(effect, fx.Fatigue) and effect.amount > 0:
            troubles[Outcome("fatigue", effect.amount)] += 1
        elif isinstance(effect, fx.Wait):
            troubles[Outcome("delay", str(effect.dice))] += 1
        elif isinstance(effect, fx.Lose):
            troubles[Outcome("loss", effect.item)] = 1
        elif isinstance(effect, fx.Coin) and effect.cp < 0:
            troubles[Outcome("loss", money(-effect.cp))] = 1
        elif isinstance(effect, fx.Tick) and effect.amount > 0:
            troubles[Outcome("tick", f"{effect.clock} {effect.amount:+}")] = 1
        elif isinstance(effect, fx.Standing) and effect.amount < 0:
            troubles[Outcome("standing", f"with {effect.faction} {effect.amount}")] = 1
        elif isinstance(effect, fx.Boon) and effect.is_curse:
            troubles[Outcome("curse", "for a while" if effect.watches else "for good")] = 1
        elif cause in _TROUBLES:
            troubles[Outcome(_TROUBLES[cause])] = 1
    return tuple(Outcome(kind, _times(amount, times)) for (kind, amount), times in troubles.items())


def _times(amount: int | str, times: int) -> int | str:
    if times == 1:
        return amount
    return int(amount) * times if str(amount).isdigit() else "+".join([str(amount)] * times)


def _in_market(journey: Journey, stall: Market) -> Iterator[Option]:
    def cost(cp: int, marks: int = 0) -> Cost:
        return Cost(cp=market.price(stall, cp), marks=marks)

    yield Option(Task("leave"))
    if stall.haggle == "untried":
        yield Option(Task("haggle"), None, market.haggle_check(journey), (Outcome("discount"),))
    for name in stall.stock:
        ware = Option(
            Handle("buy", name), price := cost(market.marked(journey.rulebook, stall, name))
        )
        if not stall.stock[name]:  # it stays listed, or the next ware would slide under its key
            ware = ware._replace(lack="stock")
        elif market.why_not_buy(journey, stall, name):
            ware = ware._replace(lack="coin" if price.cp > journey.party.purse else "room")
        yield ware
    everything = market.saleable(journey, stall)
    if len(everything) > 1 and not market.why_not_sell(journey, stall, everything):
        yield Option(Handle("sell"), then=(Outcome("coin", market.offer(journey, everything)),))
    for name, number in journey.party.pack.items():
        if not market.why_not_sell(journey, stall, {name: number}):
            fetches = Outcome("coin", market.offer(journey, {name: number}))
            yield Option(Handle("sell", name), then=(fetches,))
        if not alchemist.why_not_identify(journey, stall, name):
            yield Option(Handle("identify", name), cost(journey.house.prices.identify))
    for brew in journey.rulebook.shelf("brew"):
        if not alchemist.why_not_order(journey, stall, brew.name):
            takes, later = Outcome("components"), Outcome("later")
            yield Option(
                Handle("order", brew.name, wait=True),
                cost(brew.price, brew.crafting),
                then=(takes,),
            )
            yield Option(Handle("order", brew.name), cost(brew.price), then=(takes, later))
