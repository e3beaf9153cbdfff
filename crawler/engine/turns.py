"""Beginning a journey, and playing one turn of it. Players, logs and simulations all call this."""

from collections.abc import Callable
from functools import partial
from typing import Final, assert_never

from crawler.base import names
from crawler.base.dice import Dice
from crawler.base.errors import Illegal, Malformed
from crawler.base.hexes import Cell
from crawler.engine import actions as do
from crawler.engine import options, procedures
from crawler.engine.actions import Action, Choose, Move, Rest, Task
from crawler.engine.journey import Journey, JourneyOver
from crawler.engine.routes import orders, walking
from crawler.engine.rules import agenda, outset, referee, solo_tools
from crawler.engine.rules.party import belongings, company, growth
from crawler.engine.rules.places import talk
from crawler.engine.rules.scenes import at_the_table, meetings, pursuit, tactics, tales, threads
from crawler.engine.rules.story import own
from crawler.engine.rules.trade import alchemist, market
from crawler.engine.rules.travel import ground, light, movement, rest, tasks
from crawler.engine.verbs import VERBS
from crawler.state import Market, Meeting, Tale
from crawler.state.campaign import Campaign
from crawler.state.events import AnyEvent

_IN_SCENES: Final = frozenset({Choose, do.PassThen})
"""These have no verb of their own."""
_WHEN: Final = {word: verb.when for word, verb in VERBS.items()}


def muster(
    campaign: Campaign, seed: str, listener: Callable[[AnyEvent], object], dice: type[Dice] = Dice
) -> Journey:
    """A journey that has not yet set out. `listener` is called with each event as it happens."""
    state = outset.first_state(campaign)
    return Journey(campaign, procedures.of(campaign), seed, state, listener, dice)


def begin(campaign: Campaign, seed: str, listener: Callable[[AnyEvent], object]) -> Journey:
    """A journey that is ready for its first turn."""
    journey = muster(campaign, seed, listener)
    outset.set_out(journey)
    return journey


def can_reach(campaign: Campaign, place: Cell) -> bool:
    """Whether any way leads from a campaign's start to a place, for its party as it sets out."""
    journey = muster(campaign, "", lambda event: None)
    return campaign.atlas.joins(campaign.start, place, partial(ground.can_pass, journey))


def play(journey: Journey, action: Action) -> None:
    """Play one turn. Raises Malformed or Illegal, having changed nothing, if it cannot be played.

    Two things are refused part way, and `SavedGame` undoes them: a typed face that does not fit
    its die, and what follows the passing in a `PassThen`.
    """
    state = journey.state
    when = "living" if type(action) in _IN_SCENES else _WHEN[action.verb]
    if state.ending and when != "always":
        raise Illegal("This journey is over. Undo the last turn, or begin another journey.")
    if state.scenes and when == "afoot":
        raise _not_now(journey, action.verb)
    before = walking.worth_a_stop(journey) if state.travelling and state.scenes else None
    journey.exposed = journey.verdict = None
    try:
        _perform(journey, action)
        if when != "always":
            agenda.settle(journey)
        if before is not None and when != "always" and not isinstance(action, do.Ruling):
            walking.resume(journey, before)
        elif not state.scenes:
            state.travelling = False
    except JourneyOver:
        pass


def _perform(journey: Journey, action: Action) -> None:
    # Nearly every turn is one of these, and `match` is slow to test a struct's class.
    if type(action) is Move:
        movement.move(journey, journey.atlas.grid.ways[action.direction])
    elif type(action) is Choose:
        _choose(journey, action.verb)
    elif type(action) is Task:
        _task(journey, action)
    elif type(action) is Rest:
        _rest(journey, action)
    else:
        _perform_other(journey, action)


def _perform_other(journey: Journey, action: do.Other) -> None:
    grid = journey.atlas.grid
    match action:
        case do.Handle():
            _handle(journey, action)
        case do.Go():
            _go(journey, action)
        case do.Portal():
            movement.portal(journey, grid.parse(action.place), exact="/" in action.place)
        case do.SetPace():
            movement.set_pace(journey, action.pace)
        case do.SetLight():
            light.allow(journey, action.on)
        case do.Call():
            tales.enter(journey, threads.call(journey, action.thread))
        case do.Resolve():
            at_the_table.resolve(journey, action)
        case do.Decide():
            _decide(journey, action)
        case do.Advance():
            party = journey.party
            member = company.named(party, action.member) if action.member else party.members[0]
            growth.advance(journey, member, action.what)
        case do.SetOrder():
            orders.give(journey, action.subject, action.answer)
        case do.Record():
            _record(journey, action)
        case do.Note():
            solo_tools.note(
                journey, action.text, grid.parse(action.place) if action.place else None
            )
        case do.Ask():
            solo_tools.ask(journey, action.question, action.likelihood)
        case do.Roll():
            solo_tools.roll(journey, *(action.from_file or (action.what, journey.tables)))
        case do.Ruling():
            referee.rule(journey, action.subject, action.value)
        case do.PassThen():
            agenda.pass_the_harmless(journey)
            if not journey.state.scenes:
                _perform(journey, action.action)
        case do.TakeBack():
            raise Illegal(f"Only a saved journey can {action}.")
        case _:
            assert_never(action)


def _rest(journey: Journey, action: Rest) -> None:
    guard = None if action.guard is None else action.guard == "guarded"
    if action.verb == "camp":
        rest.camp(journey, guard)
    else:
        rest.rest(journey, action.marks, guard)


def _task(journey: Journey, action: Task) -> None:
    match action.verb:
        case "explore":
            tasks.explore(journey)
        case "forage":
            tasks.forage(journey)
        case "linger":
            tasks.linger(journey)
        case "face":
            tasks.face(journey)
        case "listen":
            talk.listen(journey)
        case "work":
            talk.take_work(journey)
        case "read":
            talk.read(journey)
        case "hire":
            company.hire(journey)
        case "train":
            growth.train(journey)
        case "stand":
            pursuit.stand(journey)
        case "inspire":
            solo_tools.roll(journey, "Inspiration", journey.tables)
        case "recursion":
            referee.call_recursion(journey)
        case "market":
            market.visit(journey)
        case "haggle":
            market.haggle(journey, _stall(journey))
        case "leave":
            market.leave(journey, _stall(journey))
        case _:
            assert_never(action.verb)


def _record(journey: Journey, action: do.Record) -> None:
    match action.verb:
        case "vow":
            own.vow(journey, action.text)
        case "keep" | "forsake":
            own.end_vow(journey, action.number, is_kept=action.verb == "keep")
        case "person":
            own.add_person(journey, action.text)
        case "clock":
            own.add_clock(journey, action.text, action.number or 6)
        case "tick":
            own.tick(journey, action.text, action.number or 1)
        case "dismiss":
            company.dismiss(journey, action.text)
        case _:
            assert_never(action.verb)


def _decide(journey: Journey, action: do.Decide) -> None:
    """A fight that is decided for the party is won outright."""
    journey.verdict = action.success
    scene = journey.state.scenes[0] if journey.state.scenes else None
    if isinstance(scene, Meeting) and action.word == "fight" and action.success:
        meetings.hit(journey, scene, hits=10**6)
    else:
        _choose(journey, action.word)
    journey.verdict = None


def _go(journey: Journey, action: do.Go) -> None:
    state, walk = journey.state, walking.travel if action.verb == "travel" else walking.step
    if action.place:
        walk(journey, journey.atlas.grid.parse(action.place), action.manner == "safest")
    elif state.route:
        walk(journey, state.route[0], action.manner == "safest" if action.manner else state.safest)
    else:
        raise Malformed("Say where to, by address or by name: travel 0405")


def _handle(journey: Journey, action: do.Handle) -> None:
    item, number = action.item, action.number
    match action.verb:
        case "take":
            belongings.take(journey, item, number) if item else belongings.take_all(journey)
        case "drop":
            belongings.drop(journey, item, number or 1)
        case "use":
            belongings.use(journey, item)
        case "buy":
            market.buy(journey, _stall(journey), item, number or 1)
        case "sell":
            stall = _stall(journey)
            goods = (
                {item: number or journey.party.pack[item]}
                if item
                else market.saleable(journey, stall)
            )
            market.sell(journey, stall, goods)
        case "identify":
            alchemist.identify(journey, _stall(journey), item)
        case "order":
            alchemist.order(journey, _stall(journey), item, action.wait)
        case _:
            assert_never(action.verb)


def _stall(journey: Journey) -> Market:
    if journey.state.scenes and isinstance(stall := journey.state.scenes[0], Market):
        return stall
    raise _not_now(journey, "trade")


def _choose(journey: Journey, word: str) -> None:
    scene = journey.state.scenes[0] if journey.state.scenes else None
    if type(scene) is Meeting:
        if meetings.allows(journey, scene, word):
            meetings.CHOICES[word](journey, scene)
            return
        for tactic in tactics.offered(journey, scene):
            if word == tactic.word:
                tactics.use(journey, scene, tactic)
                return
    elif type(scene) is Tale and (choice := tales.choice_called(journey, scene, word)):
        tales.choose(journey, scene, choice)
        return
    raise _not_now(journey, word.partition(" ")[0])


def _not_now(journey: Journey, word: str) -> Illegal | Malformed:
    if scenes := journey.state.scenes:
        words = dict.fromkeys(option.action.verb for option in options.in_scene(journey, scenes[0]))
        name = at_the_table.name_of(scenes[0])
        return Illegal(f"Deal with this first: {name}. Choose: {', '.join([*words, 'resolve'])}.")
    if word in meetings.CHOICES or word in VERBS:
        return Illegal(f"No scene is open, so there is nothing to {word}.")
    return Malformed(names.unknown(word, VERBS, "action"))
