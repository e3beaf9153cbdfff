"""Playing a scripted scene, stage by stage."""

from crawler import events
from crawler.content import effects as fx
from crawler.content.goods import RATION
from crawler.content.scenes import Choice, Cost, Script
from crawler.rules import beings, checks, clock, effects, pack, threads
from crawler.rules.crawl import Crawl
from crawler.state import Tale


def next_telling(crawl: Crawl, script: Script) -> Tale:
    """The start of a scene, as it will be when next it is met."""
    times = crawl.state.met.get(script.name, 0)
    return Tale(script.name, "start", beings.first_variant(crawl, script.name) + times)


def begin(crawl: Crawl, script: Script) -> None:
    """Start a scene, in its next variant. A being met before moves its threads on."""
    state, name = crawl.state, script.name
    times = state.met.get(name, 0)
    tale = next_telling(crawl, script)
    state.met[name] = times + 1
    again = bool(times and script.names)
    open_threads = threads.of_scene(crawl, name) if again else []
    enter(crawl, tale, again)
    for thread in open_threads:
        if thread in state.threads:
            threads.urge(crawl, thread)


def enter(crawl: Crawl, tale: Tale, again: bool = False) -> None:
    """Play a stage and those that its rolls lead to, until one waits on a choice."""
    script, scenes = crawl.book.scenes[tale.script], crawl.state.scenes
    while True:
        stage = script.stages[tale.stage]
        crawl.emit(events.Beat(tale.script, tale.stage, tale.variant, again))
        if stage.memory:
            crawl.state.memories[tale.script] = tale
        if stage.choices:
            scenes.insert(0, tale)
        if stage.effects:
            effects.apply(crawl, stage.effects, tale.script, tale)
        if not stage.roll:
            return
        tale = Tale(tale.script, crawl.dice.pick(stage.roll, tale.script), tale.variant)
        again = False


def choices(crawl: Crawl, tale: Tale) -> list[Choice]:
    """The choices that the party can take."""
    script = crawl.book.scenes[tale.script]
    return [choice for choice in script.stages[tale.stage].choices if allows(crawl, tale, choice)]


def allows(crawl: Crawl, tale: Tale, choice: Choice) -> bool:
    if choice.cost and not _can_pay(crawl, choice.cost):
        return False
    script = crawl.book.scenes[tale.script]
    if len(crawl.state.scenes) > 1 and _is_in_challenge(crawl):  # which nothing can send away
        if any(isinstance(effect, fx.Dismiss) for effect in script.stages[choice.then].effects):
            return tale.script in crawl.campaign.challenges
    if script.threads:
        for effect in script.stages[choice.then].effects:
            if isinstance(effect, fx.Open) and script.threads[effect.thread].kind == "errand":
                busy = any(each.kind == "errand" for each in threads.of_scene(crawl, tale.script))
                return not busy and not threads.errands_full(crawl)
    return True


def _is_in_challenge(crawl: Crawl) -> bool:
    scenes = crawl.state.scenes
    return any(isinstance(s, Tale) and s.script in crawl.campaign.challenges for s in scenes)


def _can_pay(crawl: Crawl, cost: Cost) -> bool:
    party = crawl.party
    if party.purse < cost.cp or party.pack.get(RATION, 0) < cost.rations:
        return False
    return not cost.goods or pack.cheapest(crawl, cost) is not None


def check_for(crawl: Crawl, choice: Choice) -> checks.Check | None:
    return checks.best(crawl, choice.check, choice.save) if choice.check else None


def choose(crawl: Crawl, tale: Tale, choice: Choice) -> None:
    """Pay the cost, make the check, let the time pass, and go on to the stage that follows."""
    crawl.state.scenes.remove(tale)
    if cost := choice.cost:
        pack.pay(crawl, cost.cp)
        if cost.rations:
            pack.spend(crawl, RATION, cost.rations)
        if cost.goods and (item := pack.cheapest(crawl, cost)):
            pack.spend(crawl, item)
    check = check_for(crawl, choice)
    success = check is None or checks.roll(crawl, check).success
    if cost and cost.marks:
        clock.pass_time(crawl, cost.marks)
    enter(crawl, Tale(tale.script, choice.then if success else choice.otherwise, tale.variant))
