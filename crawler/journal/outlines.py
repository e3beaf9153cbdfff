"""A scene laid out for a Referee to run from paper: each choice, its target and both outcomes."""

from typing import Any

from crawler import options
from crawler.content import effects as fx
from crawler.content.goods import money
from crawler.content.scenes import Choice, Script, fill
from crawler.dice import Dice
from crawler.journal.captions import boon_terms
from crawler.options import count
from crawler.rules import beings, checks, meetings
from crawler.rules.crawl import Crawl
from crawler.state import Meeting, Tale

Outline = list[dict[str, Any]]

_SUCCESSES = {
    "pass": "past it",
    "avoid": "round it",
    "parley": "it talks",
    "flee": "clean away",
    "fight": "a hit",
}
_PLAIN: dict[type, str] = {
    fx.Die: "death",
    fx.Cure: "the worst Condition lifts",
    fx.Weather: "new weather",
    fx.Landmark: "a landmark is seen",
    fx.Fragment: "the next Fragment",
    fx.Hint: "the next Fragment's type",
    fx.Displace: "put in a neighbouring hex",
    fx.Ward: "this hex is spared the next one",
    fx.Dismiss: "foes are sent off",
    fx.Close: "the thread is closed",
    fx.Overcome: "it is overcome",
}
_SHOWN = {"around": "the sub-hexes around", "hexes": "the six hexes around", "way": "the way on"}
_PATHS = {
    "open": "a path opens",
    "shut-ahead": "the way on shuts",
    "shut-behind": "the way back shuts",
}


def of_meeting(crawl: Crawl, meeting: Meeting) -> Outline:
    outline: Outline = []
    for option in options.in_meeting(crawl, meeting):
        if option.action == "watch" and meeting.calm:
            continue
        terms, _, failure = option.terms.partition("fail: ")
        choice: dict[str, Any] = {"label": option.label, "cost": terms.rstrip("; ")}
        if check := option.check:
            # The players bring their own bonuses, so any edge goes into the target.
            choice["check"] = (
                f"{check.skill.capitalize()} {check.target - _edge(option.action, meeting)}"
            )
            choice |= {"success": _SUCCESSES[option.action], "failure": failure or "no talk"}
        outline.append(choice)
    if spoils := meetings.creature_of(crawl, meeting).spoils:
        outline[-1]["spoils"] = crawl.tables.draw(spoils, _dice(crawl))
    return outline


def _edge(word: str, meeting: Meeting) -> int:
    return meeting.edge + (checks.MAJOR if word == "avoid" else 0)


def _dice(crawl: Crawl) -> Dice:
    """For what is rolled in advance. The journey's own dice are not disturbed."""
    return Dice(f"{crawl.seed}/outline/{crawl.dice.position}")


def of_tale(crawl: Crawl, tale: Tale) -> Outline:
    """The choices of a stage, and of every stage with choices that it leads to."""
    return _Outliner(crawl, tale).outline()


class _Outliner:
    def __init__(self, crawl: Crawl, tale: Tale) -> None:
        self.crawl, self.dice = crawl, _dice(crawl)
        self.script: Script = crawl.book.scenes[tale.script]
        self.slots = beings.slots(crawl, tale)
        self.steps = [tale.stage]

    def outline(self) -> Outline:
        outline: Outline = []
        for step, stage in enumerate(self.steps, 1):  # the list grows as stages are met
            outline += [self._choice(step, choice) for choice in self.script.stages[stage].choices]
        return outline

    def _choice(self, step: int, choice: Choice) -> dict[str, Any]:
        told: dict[str, Any] = {
            "step": step,
            "label": fill(choice.label, self.slots),
            "cost": options.price_of(choice.cost),
            "success": self._outcome(choice.then),
        }
        if choice.check:
            ways = " or ".join(f"{skill.capitalize()} {n}" for skill, n in choice.check.items())
            told |= {
                "check": ways + " save" * choice.save,
                "failure": self._outcome(choice.otherwise),
            }
        return told

    def _outcome(self, name: str) -> str:
        stage = self.script.stages[name]
        parts = [self._effect(effect) for effect in stage.effects]
        if stage.roll:
            parts.append(self._outcome(self.dice.pick(stage.roll, name)))
        elif stage.choices:
            same = (s for s in self.steps if self.script.stages[s].choices == stage.choices)
            if (step := next(same, name)) not in self.steps:
                self.steps.append(step)
            parts.append(f"go to {self.steps.index(step) + 1}")
        return ", ".join(part for part in parts if part != "nothing more") or "nothing more"

    def _effect(self, effect: fx.Effect) -> str:
        roll, tables = self.dice.total, self.crawl.tables
        match effect:
            case fx.Harm() | fx.Heal():
                return f"{type(effect).__name__.lower()} {roll(effect.dice, '')}"
            case fx.Fatigue():
                return f"Fatigue {effect.amount:+}"
            case fx.Afflict():
                return f"{effect.condition} ({effect.grade})"
            case fx.Coin():
                return f"{'gain' if effect.cp > 0 else 'lose'} {money(abs(effect.cp))}"
            case fx.Give() | fx.Lose():
                goods = count(
                    roll(effect.dice, ""), effect.item, self.crawl.book.item(effect.item).plural
                )
                return f"{'gain' if isinstance(effect, fx.Give) else 'lose'} {goods}"
            case fx.Loot():
                return f"gain {tables.draw(effect.table, self.dice)}"
            case fx.Wait():
                return f"lose {count(roll(effect.dice, ''), 'Mark')}"
            case fx.Boon():
                watches = effect.watches and count(roll(effect.watches, ""), "Watch", "Watches")
                terms = boon_terms({str(aspect): n for aspect, n in effect.on.items()})
                return f"{terms} for {watches or 'good'}"
            case fx.Reveal():
                return f"shows {_SHOWN[effect.what]}"
            case fx.Lead():
                return f"a lead to {tables.draw(effect.table, self.dice)}"
            case fx.Path():
                return _PATHS[effect.change]
            case fx.Meet() | fx.Attack() | fx.Pursuit():
                creature = self.crawl.book.cast(effect.creature, "rare")
                verb = {fx.Meet: "meet", fx.Attack: "fight", fx.Pursuit: "chased by"}[type(effect)]
                return f"{verb} {creature.name} (target {creature.target}, harm {creature.harm})"
            case fx.Carry():
                return f"borne {count(effect.steps, 'step')} on"
            case fx.Standing():
                return f"{effect.faction} {effect.amount:+}"
            case fx.Open():
                strand = self.script.threads[effect.thread]
                due = f", due in {count(strand.days, 'day')}" if strand.days else ""
                far = f", {count(roll(strand.steps, ''), 'step')} off" if strand.steps else ""
                return f"{strand.kind} ({fill(strand.title, self.slots)}{far}{due})"
        return _PLAIN[type(effect)]
