"""Playing a scripted scene, stage by stage."""

from crawler.base.names import name_key
from crawler.content.goods import RATION
from crawler.content.scenes import Choice, Cost, Script, fill
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks, company, pack
from crawler.engine.rules.scenes import beings, effects, threads
from crawler.engine.rules.story import people
from crawler.engine.rules.travel import clock
from crawler.state import Tale, events


def next_telling(journey: Journey, script: Script) -> Tale:
    """The start of a scene, as it will be when next it is met."""
    times = journey.state.met.get(script.name, 0)
    return Tale(script.name, "start", beings.first_variant(journey, script.name) + times)


def begin(journey: Journey, script: Script, note: str = "") -> None:
    """Start a scene, in its next variant. A being met before moves its threads on."""
    state, name = journey.state, script.name
    times = state.met.get(name, 0)
    tale = next_telling(journey, script)
    state.met[name] = times + 1
    again = bool(times and script.names)
    if script.names:
        people.know(journey, beings.name_of(journey, tale), name.lower(), script.want, name)
    open_threads = threads.of_scene(journey, name) if again else []
    enter(journey, tale, again, note)
    for thread in open_threads:
        if thread in state.threads:
            threads.urge(journey, thread)


def enter(journey: Journey, tale: Tale, again: bool = False, note: str = "") -> None:
    """Play a stage and those that its rolls lead to, until one waits on a choice."""
    script, scenes = journey.rulebook.scenes[tale.script], journey.state.scenes
    while True:
        stage = script.stages[tale.stage]
        if journey.is_told:
            journey.emit(events.Beat(script.name, tale.stage, tale.variant, again, note))
        if stage.memory:
            journey.state.memories[script.name] = tale
        if script.names and (stage.memory or stage.regard):
            memory = fill(stage.memory, slots := beings.slots(journey, tale))
            people.regard(journey, slots["name"], stage.regard, memory)
        if stage.choices:
            scenes.insert(0, tale)
        if stage.effects:
            effects.apply(journey, stage.effects, script.name, tale)
        if not stage.roll:
            return
        tale = Tale(script.name, journey.dice.pick(stage.roll, script.name), tale.variant)
        again, note = False, ""


def choices(journey: Journey, tale: Tale) -> list[Choice]:
    """The choices that the party can take."""
    script = journey.rulebook.scenes[tale.script]
    return [choice for choice in script.stages[tale.stage].choices if allows(journey, tale, choice)]


def choice_called(journey: Journey, tale: Tale, word: str) -> Choice | None:
    """The choice that a word spells, if the party can take it."""
    written = journey.rulebook.scenes[tale.script].stages[tale.stage].choices
    exact = [choice for choice in written if choice.word == word]
    for choice in exact or [each for each in written if name_key(each.word) == name_key(word)]:
        if allows(journey, tale, choice):
            return choice
    return None


def allows(journey: Journey, tale: Tale, choice: Choice) -> bool:
    if choice.cost and not can_pay(journey, choice.cost):
        return False
    if choice.needs and not company.has(journey.party, choice.needs):
        return False
    if choice.to != "anyone" and choice.to not in _ties(journey, tale):
        return False
    script = journey.rulebook.scenes[tale.script]
    if len(journey.state.scenes) > 1 and _is_in_challenge(journey):  # which nothing can send away
        if any(effect.do == "dismiss" for effect in script.stages[choice.then].effects):
            return tale.script in journey.campaign.challenges
    if script.threads:
        for effect in script.stages[choice.then].effects:
            if effect.do == "open" and script.threads[effect.thread].kind == "errand":
                busy = any(each.kind == "errand" for each in threads.of_scene(journey, tale.script))
                return not busy and not threads.errands_full(journey)
    return True


def _ties(journey: Journey, tale: Tale) -> tuple[str, ...]:
    """What the party is to a being."""
    person = journey.land.people.get(beings.name_of(journey, tale))
    if person is None or journey.state.met.get(tale.script, 0) < 2:
        return ()
    return "acquaintance", "friend" if person.regard > 0 else "foe" if person.regard else ""


def _is_in_challenge(journey: Journey) -> bool:
    scenes = journey.state.scenes
    return any(isinstance(s, Tale) and s.script in journey.campaign.challenges for s in scenes)


def can_pay(journey: Journey, cost: Cost) -> bool:
    party = journey.party
    if party.purse < cost.cp or party.pack.get(RATION, 0) < cost.rations:
        return False
    return not cost.goods or pack.cheapest(journey, cost) is not None


def pay(journey: Journey, cost: Cost) -> None:
    """All of it but its Marks, which pass once the check is made."""
    if cost.cp:
        pack.pay(journey, cost.cp)
    if cost.rations:
        pack.spend(journey, RATION, cost.rations)
    if cost.goods and (item := pack.cheapest(journey, cost)):
        pack.spend(journey, item)


def check_for(journey: Journey, choice: Choice) -> checks.Check | None:
    if not choice.check:
        return None
    edge = checks.MODERATE * journey.state.standing.get(choice.faction, 0)
    return checks.best(journey, choice.check, choice.save, edge, choice.needs)


def choose(journey: Journey, tale: Tale, choice: Choice) -> None:
    """Pay the cost, make the check, let the time pass, and go on to the stage that follows."""
    journey.state.scenes.remove(tale)
    if cost := choice.cost:
        pay(journey, cost)
    stage, check = choice.then, check_for(journey, choice)
    if check and not (made := checks.roll(journey, check)).success:
        stage = (
            choice.nearly if choice.nearly and checks.is_near(journey, made) else choice.otherwise
        )
    if cost and cost.marks:
        clock.pass_time(journey, cost.marks)
    enter(journey, Tale(tale.script, stage, tale.variant))
