"""A scene laid out for a Referee to run from paper: each choice, its target and both outcomes."""

from typing import Any

from crawler.base.dice import Dice
from crawler.base.hexes import distance
from crawler.content import effects as fx
from crawler.content import wording
from crawler.content.creatures import Creature
from crawler.content.scenes import Choice, Script, fill
from crawler.content.wording import count
from crawler.engine import options
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import beings, meetings, tales
from crawler.engine.rules.trade import alchemist
from crawler.engine.rules.travel import ground
from crawler.engine.view import View
from crawler.state import Meeting, Tale

Outline = list[dict[str, Any]]

_SUCCESSES = {
    "pass": "past it",
    "avoid": "round it",
    "parley": "it talks",
    "flee": "clean away",
    "fight": "a hit",
}


def of_meeting(journey: Journey, meeting: Meeting) -> Outline:
    outline: Outline = []
    for option in options.in_meeting(journey, meeting):
        if option.action == "watch" and meeting.calm:
            continue
        terms, _, failure = option.terms.partition("fail: ")
        choice: dict[str, Any] = {"label": option.label, "cost": terms.rstrip("; ")}
        if check := option.check:
            # The players bring their own bonuses, so any edge goes into the target.
            target = check.target - meetings.edge_for(meeting, option.action)
            choice["check"] = f"{check.skill.capitalize()} {target}"
            choice |= {"success": _SUCCESSES[option.action], "failure": failure or "no talk"}
        if option.action == "parley":
            row = journey.land.intents.get(meeting.name) or journey.tables.draw(
                "Parley", _dice(journey)
            )
            choice["talk"] = in_brief(journey, row)
        outline.append(choice)
    if spoils := meetings.creature_of(journey, meeting).spoils:
        outline[-1]["spoils"] = wording.found(
            journey.rulebook, journey.tables.draw(spoils, _dice(journey))
        )
    return outline


def of_portal(journey: Journey) -> Outline:
    """The log walks on, but the players need not."""
    plan = journey.state.plan
    label, stops = "Step through to any revealed hex", plan.stops[plan.stops_made :]
    if stops:
        view = View(journey)
        nearest = min(
            filter(view.may_enter, view.cells()), key=lambda c: (distance(c, stops[0]), c)
        )
        if view.grid.hex_of(nearest) != view.grid.hex_of(journey.state.at):
            label += f"; {view.address(nearest)} is the nearest to {view.address(stops[0])}"
    return [{"label": label, "cost": "no time"}, {"label": "Walk on, as this log does", "cost": ""}]


def in_brief(journey: Journey, row: str) -> str:
    """All that a Referee needs to run the creature or scene that a row names, in one line."""
    script, _, note = journey.rulebook.meaning(row, None)
    if isinstance(script, Creature):
        return "; ".join(filter(None, (wording.creature(script), note)))
    if script is None:
        return row
    outliner = _Outliner(journey, tales.next_telling(journey, script), steps=[])
    opening = outliner.outcome("start")
    choices = outliner.outline()
    numbered = any(choice["step"] > 1 for choice in choices)
    told = [opening.removesuffix("go to 1").rstrip(", ")]
    for choice in choices:
        terms = ", ".join(filter(None, (choice.get("check"), choice["cost"])))
        label = f"{choice['step']}. " * numbered + choice["label"] + f" ({terms})" * bool(terms)
        failure = f", or on a failure {choice['failure']}" if "failure" in choice else ""
        told.append(f"{label}: {choice['success']}{failure}")
    return f"{script.name}: {'; '.join(filter(None, told))}"


def true_nature(journey: Journey, name: str) -> str:
    """What an unidentified find would prove to be."""
    item = alchemist.true_nature(journey.rulebook, journey.rulebook.item(name), _dice(journey))
    return f"{item.name} ({wording.item(journey.rulebook, item)})"


def _dice(journey: Journey) -> Dice:
    """For what is rolled in advance. The journey's own dice are not disturbed."""
    return Dice(f"{journey.seed}/outline/{journey.dice.position}")


def of_tale(journey: Journey, tale: Tale) -> Outline:
    """The choices of a stage, and of every stage with choices that it leads to."""
    return _Outliner(journey, tale, steps=[tale.stage]).outline()


class _Outliner:
    def __init__(self, journey: Journey, tale: Tale, steps: list[str]) -> None:
        self.journey, self.variant = journey, tale.variant
        self.script: Script = journey.rulebook.scenes[tale.script]
        self.slots = beings.slots(journey, tale)
        self.steps = steps

    def outline(self) -> Outline:
        outline: Outline = []
        for step, stage in enumerate(self.steps, 1):  # the list grows as stages are met
            outline += [self._choice(step, choice) for choice in self.script.stages[stage].choices]
        return outline

    def _choice(self, step: int, choice: Choice) -> dict[str, Any]:
        told: dict[str, Any] = {
            "step": step,
            "label": fill(choice.label, self.slots),
            "cost": wording.price(choice.cost),
            "success": self.outcome(choice.then),
        }
        if choice.check:
            ways = " or ".join(f"{skill.capitalize()} {n}" for skill, n in choice.check.items())
            told |= {
                "check": ways + " save" * choice.save,
                "failure": self.outcome(choice.otherwise),
            }
        return told

    def outcome(self, name: str) -> str:
        stage = self.script.stages[name]
        # A stage's dice are its own, so that a scene foretold is the scene that is met.
        dice = Dice(f"{self.journey.seed}/outline/{self.script.name}/{self.variant}/{name}")
        parts = [self._effect(effect, dice) for effect in stage.effects]
        if stage.roll:
            parts.append(self.outcome(dice.pick(stage.roll, name)))
        elif stage.choices:
            same = (s for s in self.steps if self.script.stages[s].choices == stage.choices)
            if (step := next(same, name)) not in self.steps:
                self.steps.append(step)
            parts.append(f"go to {self.steps.index(step) + 1}")
        return ", ".join(part for part in parts if part != "nothing more") or "nothing more"

    def _effect(self, effect: fx.Effect, dice: Dice) -> str:
        if not isinstance(effect, fx.Open):
            return wording.effect(self.journey.rulebook, effect, dice)
        strand = self.script.threads[effect.thread]
        due = f", due in {count(strand.days, 'day')}" if strand.days else ""
        steps = dice.total(strand.steps, "") if strand.steps else 0
        way = ground.walk(self.journey, dice.die(6, "") - 1, steps)
        far = f", at {self.journey.atlas.grid.address(way[-1])}" if way else ""
        return f"{strand.kind} ({fill(strand.title, self.slots)}{far}{due})"
