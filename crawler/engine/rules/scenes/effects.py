"""What each effect in `crawler.content.effects` does."""

from collections.abc import Iterable
from functools import partial
from typing import Final, assert_never, cast

from crawler.base import hexes
from crawler.base.hexes import Cell
from crawler.content import effects as fx
from crawler.content.scenes import fill
from crawler.content.terms import GRADES
from crawler.engine.journey import Journey
from crawler.engine.rules.party import growth, health, pack
from crawler.engine.rules.scenes import beings, encounters, meetings, pursuit, quests, rows, threads
from crawler.engine.rules.story import arcs, people
from crawler.engine.rules.travel import (
    clock,
    fog,
    ground,
    lost,
    movement,
    paths,
    recursion,
    weather,
)
from crawler.state import Meeting, Tale, events

_SHOW_THE_WAY: Final = (
    fx.Orient, fx.Reveal, fx.Landmark, fx.Path, fx.Reshape, fx.Displace, fx.Carry, fx.Ward,
)  # fmt: skip
"""These bear on the map around the party, so a lost one first learns where it is."""


def apply(
    journey: Journey, effects: Iterable[fx.Effect], cause: str, tale: Tale | None = None
) -> None:
    """Carry out effects in order. `cause` is the name of the scene or item that has them."""
    for effect in effects:
        _apply(journey, effect, cause, tale)


def _apply(journey: Journey, effect: fx.Effect, cause: str, tale: Tale | None) -> None:
    dice = journey.dice
    if journey.land.veer and isinstance(effect, _SHOW_THE_WAY):
        lost.set_right(journey)
    match effect.do:  # by word, since a test of a struct's class is slow; the commonest first
        case "standing":
            beings.regard(journey, effect.faction, effect.amount)
        case "fatigue":
            health.tire(journey, effect.amount)
        case "boon":
            marks = (
                dice.total(effect.watches, "Watches") * journey.watch if effect.watches else None
            )
            health.grant(journey, effect.name, cast(dict[str, int], effect.on), marks)
        case "open":
            assert tale  # checked on loading: only a scene has threads
            threads.open_strand(journey, tale, effect.thread)
        case "give":
            pack.find(
                journey, journey.rulebook.item(effect.item).name, dice.total(effect.dice, "number")
            )
        case "heal":
            health.heal(journey, dice.total(effect.dice, "healing"))
        case "lead":
            title = fill(effect.title, beings.slots(journey, tale)) if tale else effect.title
            threads.lead(journey, effect, title)
        case "roll":
            rows.bring(journey, rows.draw(journey, effect.table), "check")
        case "reveal" if effect.what == "hexes":
            fog.oracle(journey)
        case "reveal" if effect.what == "around":
            fog.reveal(journey, hexes.neighbours(journey.state.at))
        case "reveal":
            fog.reveal(journey, _way_on(journey, journey.house.leads.way_shown))
        case "fragment":
            quests.find(journey)
        case "loot":
            pack.loot(journey, effect.table)
        case "harm":
            health.harm(journey, dice.total(effect.dice, "harm"), cause)
        case "encounter":
            row = rows.draw(journey, effect.table) if effect.table else rows.draw_wanderer(journey)
            rows.bring(journey, row, "encounter")
        case "overcome":
            quests.overcome(journey, cause)
        case "tick":
            arcs.tick(journey, effect.clock, effect.amount)
        case "weather":
            weather.shift(journey, effect.to)
        case "hint":
            quests.hint(journey)
        case "path" if effect.change == "open":
            paths.open_ahead(journey)
        case "path" if effect.change == "unbar":
            paths.unbar(journey)
        case "path" if effect.change == "shut-ahead":
            paths.shut_ahead(journey)
        case "path":
            paths.shut_behind(journey)
        case "wait":
            clock.pass_time(journey, max(0, dice.total(effect.dice, f"{journey.rulebook.hour}s")))
        case "stray":
            lost.stray(journey)
        case "orient":
            pass
        case "die":
            health.kill(journey, cause)
        case "regard":
            people.regard(journey, effect.person, effect.amount, effect.memory)
        case "experience":
            growth.earn(journey, "lesson", effect.amount)
        case "afflict":
            health.afflict(journey, effect.condition, GRADES.index(effect.grade))
        case "cure":
            health.cure(journey)
        case "coin":
            pack.earn(journey, max(effect.cp, -journey.party.purse))
        case "lose":
            pack.lose(
                journey, journey.rulebook.item(effect.item).name, dice.total(effect.dice, "number")
            )
        case "landmark":
            _landmark(journey)
        case "meet" | "attack" | "pursuit":
            _bring_on(journey, effect)
        case "reshape":
            recursion.reshape(journey, effect.terrains)
        case "displace":
            _displace(journey)
        case "carry":
            if way := _way_on(journey, effect.steps):
                journey.agenda.append(partial(movement.bear, journey, way[-1], "carriage"))
        case "ward":
            journey.land.wards[journey.atlas.grid.hex_of(journey.state.at)] = cause
            journey.emit(events.Ward("set", cause))
        case "dismiss":
            _dismiss(journey, tale)
        case "close":
            for thread in threads.of_scene(journey, cause, effect.thread)[:1]:
                threads.close(journey, thread)
        case _:
            assert_never(effect)


def _bring_on(journey: Journey, effect: fx.Meet | fx.Attack | fx.Pursuit) -> None:
    _, row, note = journey.rulebook.meaning(effect.creature, "rare", journey.dice)
    if isinstance(effect, fx.Meet):
        encounters.meet(journey, row, "common", note=note)
        return
    number = encounters.count(journey, journey.rulebook.cast(row, "rare"))
    if isinstance(effect, fx.Attack):
        encounters.ambush(journey, row, "rare", number, effect.advantage)
    else:
        pursuit.begin(journey, row, "rare", number)


def _dismiss(journey: Journey, sender: Tale | None) -> None:
    """Send off the pursuer, and all that is met or about to be."""
    pursuit.end(journey)
    waiting = journey.land.waiting
    waiting[:] = [each for each in waiting if isinstance(each, Tale)]
    for scene in journey.state.scenes.copy():
        if isinstance(scene, Meeting):
            meetings.end(journey, scene, "dismissed")
        elif isinstance(scene, Tale) and scene.script not in journey.campaign.challenges:
            if scene is not sender:
                journey.state.scenes.remove(scene)
                journey.emit(events.Gone("dismissed", scene.script))


def _way_on(journey: Journey, steps: int) -> list[Cell]:
    """The next steps toward the goal or, with none, straight on."""
    return ground.walk(journey, journey.state.facing, steps, journey.campaign.goal)


def _landmark(journey: Journey) -> None:
    steps = journey.world_dice.total(journey.house.leads.steps, "distance")
    for _ in range(6):
        place = ground.somewhere(journey, steps)
        if place is not None and not ground.site_at(journey, place):
            break
    else:
        place = journey.state.at
    if not ground.site_at(journey, place):
        journey.land.landmarks[place] = journey.tables.draw("Landmark", journey.world_dice)
        fog.uncover(journey, [place])
        journey.emit(events.Landmark(place, str(ground.site_at(journey, place))))


def _displace(journey: Journey) -> None:
    """To a random neighbouring hex, as near its centre as the party could have walked."""
    grid = journey.atlas.grid
    landings = []
    for centre in grid.hexes_around(grid.hex_of(journey.state.at)):
        way = ground.walk(journey, 0, 4 * grid.radius + 2, centre)
        if inside := [cell for cell in way if grid.hex_of(cell) == centre]:
            landings.append(min(inside, key=lambda cell: hexes.distance(cell, centre)))
    if landings:
        landing = journey.dice.pick(landings, "neighbouring hex")
        journey.agenda.append(partial(movement.bear, journey, landing, "displacement"))
