"""Each event as dice and numbers: the line under the prose."""

from collections.abc import Mapping, Sequence
from typing import Final

from crawler.base import hexes
from crawler.base.dice import Roll
from crawler.base.hexes import DIRECTIONS, Cell
from crawler.base.notation import looks_like_dice
from crawler.base.tables import short_name
from crawler.content.goods import money
from crawler.content.wording import boon_terms, count, goods
from crawler.engine.journey import Journey
from crawler.state import events

RESULTS: Final = {
    "special": "Special Event",
    "still": "Still Watch",
    "common": "Common",
    "uncommon": "Uncommon",
    "rare": "Rare",
}
_STILL: Final = {
    "True quiet": "the next rest here heals 1 more",
    "Old passage": "+2 on the next Explore here",
    "Watched": "+1 die on the next roll",
    "Too still": "+1 die on the next roll, and 6-9 is Uncommon",
}
_SETTLING: Final = frozenset({"number", "distance", "surprise", "activity", "Mood", "purpose"})


def result_name(result: str) -> str:
    """Of a Danger roll or a Wilds roll."""
    return RESULTS.get(result) or result.replace("-", " ").title()


def pool(size: int, modifiers: Mapping[str, int]) -> str:
    """`3d6 (forest +1, fog +1)`."""
    reasons = ", ".join(f"{why.replace('-', ' ')} {dice:+}" for why, dice in modifiers.items())
    return f"{size}d6 ({reasons})" if reasons else f"{size}d6"


def thrown(event: events.Danger | events.Wilds | events.Check) -> tuple[str, str]:
    """What was rolled, and what came of it: `3d6 (forest +1, fog +1): [3] 4 1 = 8`, `Common`."""
    if isinstance(event, events.Check):
        what = f"{event.skill.capitalize()}{' save' if event.save else ''} {event.target}"
        total = f"{event.bonus:+} = {event.die + event.bonus}" if event.bonus else ""
        return f"{what}: {event.die}{total}", "success" if event.success else "failure"
    faces, result = event.dice, result_name(event.result)
    if isinstance(event, events.Danger):
        shown = " ".join([f"[{faces[0]}]", *map(str, faces[1:])])
        total = f" = {sum(faces)}" if event.pool > 1 and faces[0] != 1 else ""
        promoted = "" if event.result == event.read else " (too still)"
        return f"{pool(event.pool, event.modifiers)}: {shown}{total}", result + promoted
    if event.skipped:
        return "", "Wilds roll skipped by the Referee"
    moved = f" (moved: {' and '.join(event.moved_by)})" if event.moved_by else ""
    return f"Wilds 2d6 ({event.region}): {faces[0]} {faces[1]} = {sum(faces)}", result + moved


def roll(event: events.Danger | events.Wilds | events.Check) -> str:
    told = ", ".join(filter(None, thrown(event)))
    return f"Danger {told}" if isinstance(event, events.Danger) else told


def steps_to(start: Cell, end: Cell) -> str:
    """`3 steps NE`."""
    if start == end:
        return "here"
    way = DIRECTIONS[hexes.headings(end - start)[0]]
    return f"{count(hexes.distance(start, end), 'step')} {way}"


class Captions:
    """Each kind of event is captioned by the method of its name."""

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self._address = journey.atlas.grid.address
        self._rolls: Sequence[Roll] = ()

    def of(self, kind: str, event: events.Event, rolls: Sequence[Roll]) -> str:
        self._rolls = rolls
        captioner = getattr(self, f"_{kind}", None)
        return str(captioner(event)) if captioner else ""

    def _looked_up(self) -> str:
        """The last table rolled on, and its face: ` (Common II 12)`."""
        for roll in reversed(self._rolls):
            if (
                roll.name not in _SETTLING
                and roll.name != "Parley"
                and roll.name in self.journey.tables
            ):
                return f" ({short_name(roll.name)} {sum(roll.faces)})"
        return ""

    def _move(self, event: events.Move) -> str:
        how = f"{event.direction}, {count(event.marks, 'Mark')}" if event.marks else event.by
        by = f" by {event.by}" if event.by in ("road", "ford") else ""
        return f"To {self._address(event.place)}, {event.terrain}{by} ({how})"

    def _dawn(self, event: events.Dawn) -> str:
        return "1 ration eaten" if event.fed else "No food"

    def _light(self, event: events.Light) -> str:
        return {"torch": "A torch is lit", "dark": "No light: At Risk"}.get(event.what, "")

    def _rest(self, event: events.Rest) -> str:
        if event.what not in ("rest", "camp"):
            return ""
        guard = "guarded" if event.guarded else "unguarded"
        return f"{event.what.capitalize()}, {count(event.marks, 'Mark')}, {guard}"

    def _danger(self, event: events.Danger) -> str:
        return roll(event)

    def _still(self, event: events.Still) -> str:
        effect = f": {_STILL[event.name]}" if event.name in _STILL else ""
        return f"Total {event.total}, {event.name}{effect}"

    def _special(self, event: events.Special) -> str:
        return f"{event.tier.capitalize()}: {event.name}"

    def _wilds(self, event: events.Wilds) -> str:
        return roll(event)

    def _encounter(self, event: events.Encounter) -> str:
        if not event.number:
            return event.name + self._looked_up()
        surprise = {"party": ", surprises you", "creature": ", unaware", "": ""}[event.surprise]
        number = "alone" if event.number == 1 else f"{event.number} of them"
        settled = f"{number}, {event.paces} paces, {event.mood}{surprise}"
        return f"{event.name}{self._looked_up()}: {settled}"

    def _gone(self, event: events.Gone) -> str:
        return {
            "outside": "It stays outside the gate",
            "chased": f"{event.name}: no stopping in a chase",
            "dismissed": f"{event.name}: sent off",
            "held": "This campaign holds the weather",
            "unneeded": "No Fragment is missing",
        }[event.what]

    def _check(self, event: events.Check) -> str:
        return roll(event)

    def _chase(self, event: events.Chase) -> str:
        pursuit = self.journey.state.pursuit
        if pursuit is None:
            return f"Pursuit {'ends: caught' if event.what == 'caught' else 'over'}"
        left = self.journey.house.meetings.caught_after - pursuit.failures
        return f"Pursued by {event.name}: caught after {count(left, 'more failure')}"

    def _settled(self, event: events.Settled) -> str:
        return f"{event.name}: settled at the table"

    def _trade(self, event: events.Trade) -> str:
        stock = ", ".join(
            f"{name}{f' x{number}' if 1 < number < 99 else ''} {money(event.prices[name])}"
            for name, number in event.stock.items()
        )
        return f"{f'{event.mood}. ' if event.mood else ''}For sale: {stock or 'nothing'}"

    def _deal(self, event: events.Deal) -> str:
        if not event.number:
            return ""
        dealt = (
            goods(self.journey.rulebook, event.item, event.number) if event.item else "your finds"
        )
        return f"{event.what.capitalize()} {dealt}" + (f", {money(event.cp)}" if event.cp else "")

    def _goods(self, event: events.Goods) -> str:
        return (
            f"{event.what.capitalize()}: {goods(self.journey.rulebook, event.item, event.number)}"
        )

    def _coin(self, event: events.Coin) -> str:
        return f"Purse {'+' if event.change > 0 else '-'}{money(abs(event.change))}"

    def _vitality(self, event: events.Vitality) -> str:
        return f"Vitality {event.change:+}, now {event.now}"

    def _fatigue(self, event: events.Fatigue) -> str:
        return f"Fatigue {event.change:+}, now {event.now}"

    def _condition(self, event: events.Condition) -> str:
        return f"{event.name}: {event.grade.capitalize() if event.grade else 'lifted'}"

    def _boon(self, event: events.Boon) -> str:
        lasts = "from now on" if event.marks is None else f"for {count(event.marks, 'Mark')}"
        return f"{event.name}: {boon_terms(event.on)}, {lasts}"

    def _reveal(self, event: events.Reveal) -> str:
        if event.place is not None:
            return f"{self._address(event.place)} is revealed"
        return (
            f"{event.sub_hexes} sub-hexes are revealed"
            if event.sub_hexes
            else "Nothing new is seen"
        )

    def _anchor(self, event: events.Anchor) -> str:
        around = " and those around it are" if event.hexes > 1 else " is"
        return f"Hex {self.journey.atlas.grid.locate(event.place)}{around} anchored"

    def _landmark(self, event: events.Landmark) -> str:
        return f"Landmark at {self._address(event.place)}: {event.site}"

    def _path(self, event: events.Path) -> str:
        what = {"opened": "A quick path opens", "shut": "The way is shut", "ford": "A way opens"}
        return f"{what[event.what]} to the {event.direction}"

    def _ward(self, event: events.Ward) -> str:
        return f"This hex is spared {'the next' if event.what == 'set' else 'a'} {event.name}"

    def _recursion(self, event: events.Recursion) -> str:
        if event.what == "omen":
            return "A recursion comes at dawn"
        if event.what == "reshaped":
            return f"Hex {self.journey.atlas.grid.locate(self.journey.state.at)} is rearranged"
        return (
            f"Recursion: the land is remade, with {count(event.anchored, 'hex', 'hexes')} anchored"
        )

    def _thread(self, event: events.Thread) -> str:
        told = f"{event.type.capitalize()}: {event.title}"
        if event.what not in ("opened", "urged"):
            return f"{told} ({'not here' if event.what == 'false' else event.what})"
        if event.place is not None:
            told += f", at {self._address(event.place)} ({steps_to(self.journey.state.at, event.place)})"
        return told + (f", until dawn on day {event.due}" if event.due else "")

    def _standing(self, event: events.Standing) -> str:
        return f"Standing with {event.faction} {event.change:+}, now {event.now:+}"

    def _quest(self, event: events.Quest) -> str:
        return {
            "hinted": f"{event.name}: the next Fragment is of the type {event.about}",
            "found": f"{event.name}: Fragment found, {event.about}",
            "fated": f"{event.name} begins at {event.about}",
        }.get(event.what, f"{event.name}: {event.what.capitalize()}")

    def _note(self, event: events.Note) -> str:
        return (
            "" if event.place == self.journey.state.at else f"Note on {self._address(event.place)}"
        )

    def _ask(self, event: events.Ask) -> str:
        twist = f", but {event.twist}" if event.twist else ""
        asked = f"{event.question} ({event.likelihood}, d100 {event.die})"
        return f"{asked} {event.answer}{twist}"

    def _roll(self, event: events.Roll) -> str:
        if looks_like_dice(event.name) and event.name not in self.journey.tables:
            faces = " ".join(str(face) for roll in self._rolls[:40] for face in roll.faces[:40])
            return f"{event.name}: {'' if faces == event.result else f'{faces} = '}{event.result}"
        total = f" {event.total}" if self._rolls and self._rolls[0].sides > 1 else ""
        return f"{short_name(event.name)}{total}: {event.result}"

    def _reroll(self, event: events.Reroll) -> str:
        return f"Rerolled: {event.action}"

    def _referee(self, event: events.Referee) -> str:
        return f"The Referee rules: {event.ruling}"
