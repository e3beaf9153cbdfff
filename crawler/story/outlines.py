"""A scene laid out for a Referee to run from paper: each choice, its target and both outcomes."""

from crawler.base.dice import Dice
from crawler.base.hexes import distance
from crawler.base.words import count
from crawler.content import effects as fx
from crawler.content.creatures import Creature
from crawler.content.scenes import Choice, Script, fill
from crawler.engine import options
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import beings, meetings, tales
from crawler.engine.rules.trade import alchemist
from crawler.engine.rules.travel import ground
from crawler.engine.view import View
from crawler.state import Meeting, Tale, events
from crawler.state.entries import Branch
from crawler.story import hints, wording

NO_EFFECT = "nothing more"
_SUCCESSES = {
    "pass": "past it", "avoid": "round it", "parley": "it talks", "flee": "clean away",
    "fight": "a hit",
}  # fmt: skip


def of(journey: Journey, event: events.Event) -> list[Branch]:
    """The choices that an event has just put to the party, if any."""
    match event:
        case events.Encounter() if event.number and isinstance(
            met := journey.state.scenes[0], Meeting
        ):
            # The Referee of another game has its own rules for a meeting.
            return _of_meeting(journey, met) if journey.rulebook.is_sigil else []
        case events.Special("Portal"):
            return _of_portal(journey)
        case events.Beat(name, stage, variant) if stage:
            if journey.rulebook.scenes[name].stages[stage].choices:
                return _Outliner(journey, Tale(name, stage, variant), steps=[stage]).outline()
    return []


def secret_of(journey: Journey, event: events.Event) -> str | None:
    """What a Referee would otherwise have to look up or roll: a lead's end, a find's nature."""
    if isinstance(event, events.Thread) and event.secret:
        return _in_brief(journey, event.secret)
    if (
        isinstance(event, events.Goods)
        and (found := journey.rulebook.item(event.item)).unidentified
    ):
        item = alchemist.true_nature(journey.rulebook, found, _dice(journey))
        return f"it is {item.name} ({wording.item(journey.rulebook, item)})"
    return None


def _of_meeting(journey: Journey, meeting: Meeting) -> list[Branch]:
    outline, view = [], View(journey)
    for option in options.in_scene(journey, meeting):
        word = option.action.verb
        if (word == "watch" and meeting.calm) or word not in meetings.CHOICES:
            continue
        branch = Branch(label=hints.label(view, option), cost=hints.terms(view, option))
        if check := option.check:
            # The players bring their own bonuses, so any edge goes into the target.
            branch.check = (
                f"{check.skill.capitalize()} {check.target - meetings.edge_for(meeting, word)}"
            )
            branch.success = _SUCCESSES[word]
            branch.failure = hints.outcomes(view, option.otherwise) or "no talk"
        if word == "parley":
            intent = journey.land.intents.get(meeting.name)
            branch.talk = _in_brief(
                journey,
                intent or journey.tables.draw("Parley", _dice(journey)),
                journey.dice.position,
            )
        outline.append(branch)
    if spoils := meetings.creature_of(journey, meeting).spoils:
        dice = _dice(journey)
        outline[-1].spoils = wording.found(
            journey.rulebook, journey.tables.draw(spoils, dice), dice
        )
    return outline


def _of_portal(journey: Journey) -> list[Branch]:
    """The log walks on, but the players need not."""
    plan, view = journey.state.plan, View(journey)
    label = "Step through to any revealed hex"
    for stop in plan.stops[plan.stops_made :][:1]:
        near = min(filter(view.may_enter, view.cells()), key=lambda c: (distance(c, stop), c))
        if view.grid.hex_of(near) != view.grid.hex_of(journey.state.at):
            label += f"; {view.address(near)} is the nearest to {view.address(stop)}"
    return [Branch(label=label, cost="no time"), Branch(label="Walk on, as this log does", cost="")]


def _in_brief(journey: Journey, row: str, salt: int = 0) -> str:
    """All that a Referee needs to run the creature or scene that a row names, in one line."""
    script, _, note = journey.rulebook.meaning(row, None, _dice(journey))
    if isinstance(script, Creature):
        met = wording.creature(script) if journey.rulebook.is_sigil else script.name
        return "; ".join(filter(None, (met, note)))
    if script is None:
        return row
    outliner = _Outliner(journey, tales.next_telling(journey, script), steps=[])
    outliner.variant += salt  # so that talks which are never had do not all lead to one place
    opening = outliner.outcome("start", is_opening=True)
    choices = outliner.outline()
    numbered = any(choice.step > 1 for choice in choices)
    told = [opening]
    for choice in choices:
        number = f"{choice.step}. " if numbered else ""
        failure = f", or on a failure {choice.failure}" if choice.failure else ""
        told.append(f"{number}{with_terms(choice)}: {choice.success}{failure}")
    return f"{script.name}: {'; '.join(filter(None, told))}"


def with_terms(choice: Branch, *more: str) -> str:
    """`Wade in (Might 13, 1 Mark)`."""
    terms = "; ".join(filter(None, (", ".join(filter(None, (choice.check, choice.cost))), *more)))
    return f"{choice.label} ({terms})" if terms else choice.label


def _dice(journey: Journey) -> Dice:
    """For what is rolled in advance. The journey's own dice are not disturbed."""
    return Dice(f"{journey.seed}/outline/{journey.dice.position}")


class _Outliner:
    """Outlines the choices of some stages, and of every stage with choices that they lead to."""

    def __init__(self, journey: Journey, tale: Tale, steps: list[str]) -> None:
        self.journey, self.variant = journey, tale.variant
        self.script: Script = journey.rulebook.scenes[tale.script]
        self.slots = beings.slots(journey, tale)
        self.steps = steps

    def outline(self) -> list[Branch]:
        outline = []
        for step, stage in enumerate(self.steps, 1):  # the list grows as stages are met
            # The players bring their own knacks, and their own history.
            choices = self.script.stages[stage].choices
            outline += [self._choice(step, c) for c in choices if not c.needs and c.to == "anyone"]
        return outline

    def _choice(self, step: int, choice: Choice) -> Branch:
        label, cost = (
            fill(choice.label, self.slots),
            wording.price(self.journey.rulebook, choice.cost),
        )
        branch = Branch(step=step, label=label, cost=cost, success=self.outcome(choice.then))
        if choice.check:
            ways = " or ".join(f"{skill.capitalize()} {n}" for skill, n in choice.check.items())
            branch.check = f"{ways} save" if choice.save else ways
            branch.failure = self.outcome(choice.otherwise)
        return branch

    def outcome(self, name: str, is_opening: bool = False) -> str:
        parts, step = self._brought(name)
        if step and not is_opening:
            parts.append(f"go to {step}")
        return ", ".join(parts) or ("" if step else NO_EFFECT)

    def _brought(self, name: str) -> tuple[list[str], int]:
        """A stage's effects, with those of the stages that it rolls, and any step it leads to."""
        stage = self.script.stages[name]
        # A stage's dice are its own, so that a scene foretold is the scene that is met.
        dice = Dice(f"{self.journey.seed}/outline/{self.script.name}/{self.variant}/{name}")
        parts = [self._effect(effect, dice) for effect in stage.effects]
        if stage.roll:
            more, number = self._brought(dice.pick(stage.roll, name))
            return parts + more, number
        if stage.choices:
            same = (s for s in self.steps if self.script.stages[s].choices == stage.choices)
            if (step := next(same, name)) not in self.steps:
                self.steps.append(step)
            return parts, self.steps.index(step) + 1
        return parts, 0

    def _effect(self, effect: fx.Effect, dice: Dice) -> str:
        if not isinstance(effect, fx.Open):
            return wording.effect(self.journey.rulebook, effect, dice)
        strand = self.script.threads[effect.thread]
        due = f", due in {count(strand.days, 'day')}" if strand.days else ""
        steps = dice.total(strand.steps, "") if strand.steps else 0
        way = ground.walk(self.journey, dice.die(6, "") - 1, steps)
        far = f", at {self.journey.atlas.grid.address(way[-1])}" if way else ""
        return f"{strand.kind} ({fill(strand.title, self.slots)}{far}{due})"
