"""What a scene's choices are worth, judged from their effects, in points of Vitality."""

from typing import Final

from crawler.content import effects as fx
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Choice, Cost, Script
from crawler.engine.rules.party.checks import Check

_FORESIGHT: Final = 4
"""Stages looked ahead."""
_WORTH: Final[dict[type, float]] = {
    fx.Die: -500,
    fx.Afflict: -2.5,
    fx.Cure: 1,
    fx.Give: 1,
    fx.Lose: -0.7,
    fx.Loot: 1.5,
    fx.Reveal: 0.7,
    fx.Lead: 0.5,
    fx.Landmark: 0.5,
    fx.Fragment: 5,
    fx.Hint: 2,
    fx.Meet: -1.5,
    fx.Displace: -1,
    fx.Carry: 2,
    fx.Ward: 0.3,
    fx.Overcome: 60,
    fx.Experience: 1,
}
_THREADS: Final = {"favour": 3, "errand": 0.5, "debt": -2, "bargain": -4}
_NO_SCRIPT: Final = Script(stages={})
_A_MARK: Final = 0.2
_A_RATION: Final = 0.4
_A_COPPER: Final = 0.06


class Appraiser:
    """Judges with the party's opening sheet, so that each verdict can be kept."""

    def __init__(self, rulebook: Rulebook, skills: dict[str, int], fear: float) -> None:
        self.rulebook, self.skills, self.fear = rulebook, skills, fear
        self._rankings: dict[tuple[str, str], list[Choice]] = {}
        self._tactics: dict[str, tuple[float, float, float]] = {}
        self._losses: dict[tuple[str, str], float] = {}

    def ranked(self, script: str, stage: str) -> list[Choice]:
        """A stage's choices, best first."""
        if (script, stage) not in self._rankings:
            scene = self.rulebook.scenes[script]
            choices = scene.stages[stage].choices
            self._rankings[script, stage] = sorted(
                choices, key=lambda c: -self._choice(scene, c, 0)
            )
        return self._rankings[script, stage]

    def tactic(self, name: str) -> tuple[float, float, float]:
        """What its effects are worth if it works and if it fails, and what it costs."""
        if name not in self._tactics:
            tactic = self.rulebook.tactics[name]
            cost = self.cost(tactic.cost) + tactic.goodwill
            self._tactics[name] = self._effects(tactic.then), self._effects(tactic.otherwise), cost
        return self._tactics[name]

    def loss(self, script: str, stage: str) -> float:
        """What a stage's own effects are worth, if that is less than nothing."""
        if (script, stage) not in self._losses:
            effects = (scene := self.rulebook.scenes[script]).stages[stage].effects
            self._losses[script, stage] = min(0.0, self._effects(effects, scene))
        return self._losses[script, stage]

    def _effects(self, effects: list[fx.Effect], script: Script = _NO_SCRIPT) -> float:
        worths = [self._effect(script, effect) for effect in effects]
        return sum(each * self.fear if each < 0 else each for each in worths)

    def cost(self, cost: Cost | None) -> float:
        if cost is None:
            return 0
        return (
            cost.marks * _A_MARK + cost.rations * _A_RATION + cost.cp * _A_COPPER + bool(cost.goods)
        )

    def _choice(self, script: Script, choice: Choice, depth: int) -> float:
        worth = self._stage(script, choice.then, depth)
        if choice.check:
            chance = max(
                Check(skill, target, self.skills[skill], choice.save).chance
                for skill, target in choice.check.items()
            )
            worth = chance * worth + (1 - chance) * self._stage(script, choice.otherwise, depth)
        return worth - self.cost(choice.cost)

    def _stage(self, script: Script, name: str, depth: int) -> float:
        stage = script.stages[name]
        worth = self._effects(stage.effects, script)
        if depth < _FORESIGHT and stage.roll:
            ahead = {each: self._stage(script, each, depth + 1) for each in set(stage.roll)}
            worth += sum(ahead[each] for each in stage.roll) / len(stage.roll)
        elif depth < _FORESIGHT and stage.choices:
            usual = [c for c in stage.choices if not c.needs and c.to == "anyone"] or stage.choices
            worth += max(self._choice(script, choice, depth + 1) for choice in usual)
        return worth

    def _effect(self, script: Script, effect: fx.Effect) -> float:
        match effect:
            case fx.Harm():
                return -effect.dice.mean()
            case fx.Heal():
                return effect.dice.mean() / 2
            case fx.Wait():
                return -effect.dice.mean() * _A_MARK
            case fx.Fatigue():
                return -effect.amount * 0.3
            case fx.Coin():
                return effect.cp * _A_COPPER
            case fx.Tick():
                return -effect.amount * 1.5
            case fx.Standing() | fx.Regard():
                return effect.amount * 0.3
            case fx.Boon():
                good = sum(-n if on in fx.BANES else n / 2 for on, n in effect.on.items())
                return good * (min(effect.watches.mean(), 8) * 0.25 if effect.watches else 3)
            case fx.Attack() | fx.Pursuit():
                creature = self.rulebook.cast(effect.creature, "rare")
                blow = creature.harm.mean() if creature.harm else 1
                return -blow * (1.5 if isinstance(effect, fx.Attack) else 0.6)
            case fx.Open():
                return _THREADS.get(script.threads[effect.thread].kind, 0)
        return _WORTH.get(type(effect), 0)
