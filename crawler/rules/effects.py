"""What each effect in `crawler.content.effects` does."""

from collections.abc import Iterable
from typing import assert_never, cast

from crawler import events, hexes
from crawler.content import effects as fx
from crawler.content.scenes import fill
from crawler.content.terms import GRADES
from crawler.hexes import Cell
from crawler.rules import (
    beings,
    clock,
    encounters,
    fog,
    ground,
    health,
    meetings,
    pack,
    paths,
    pursuit,
    quests,
    recursion,
    threads,
    weather,
)
from crawler.rules.crawl import Borne, Crawl
from crawler.state import WATCH, Meeting, Tale


def apply(crawl: Crawl, effects: Iterable[fx.Effect], cause: str, tale: Tale | None = None) -> None:
    """Carry out effects in order. `cause` is the name of the scene or item that has them."""
    for effect in effects:
        _apply(crawl, effect, cause, tale)


def _apply(crawl: Crawl, effect: fx.Effect, cause: str, tale: Tale | None) -> None:
    dice = crawl.dice
    match effect:
        case fx.Lead():
            title = fill(effect.title, beings.slots(crawl, tale)) if tale else effect.title
            threads.lead(crawl, effect, title)
        case fx.Boon():
            marks = dice.total(effect.watches, "Watches") * WATCH if effect.watches else None
            health.grant(crawl, effect.name, cast(dict[str, int], effect.on), marks)
        case fx.Harm():
            health.harm(crawl, dice.total(effect.dice, "harm"), cause)
        case fx.Heal():
            health.heal(crawl, dice.total(effect.dice, "healing"))
        case fx.Die():
            health.harm(crawl, crawl.party.vitality, cause)
        case fx.Fatigue():
            health.tire(crawl, effect.amount)
        case fx.Afflict():
            health.afflict(crawl, effect.condition, GRADES.index(effect.grade))
        case fx.Cure():
            health.cure(crawl)
        case fx.Coin():
            pack.earn(crawl, max(effect.cp, -crawl.party.purse))
        case fx.Give():
            pack.find(crawl, crawl.book.item(effect.item).name, dice.total(effect.dice, "number"))
        case fx.Lose():
            pack.lose(crawl, crawl.book.item(effect.item).name, dice.total(effect.dice, "number"))
        case fx.Loot():
            pack.loot(crawl, effect.table)
        case fx.Wait():
            clock.pass_time(crawl, max(0, dice.total(effect.dice, "Marks")))
        case fx.Weather():
            weather.shift(crawl, effect.to)
        case fx.Reveal(what="hexes"):
            fog.oracle(crawl)
        case fx.Reveal(what="around"):
            fog.reveal(crawl, hexes.neighbours(crawl.state.at))
        case fx.Reveal():
            fog.reveal(crawl, _way_on(crawl, crawl.house.leads.way_shown))
        case fx.Landmark():
            _landmark(crawl)
        case fx.Fragment():
            quests.find(crawl)
        case fx.Hint():
            quests.hint(crawl)
        case fx.Path(change="open"):
            paths.open_ahead(crawl)
        case fx.Path(change="unbar"):
            paths.unbar(crawl)
        case fx.Path(change="shut-ahead"):
            paths.shut_ahead(crawl)
        case fx.Path():
            paths.shut_behind(crawl)
        case fx.Meet():
            told, note = crawl.book.meaning(effect.creature, "common")[1:]
            encounters.meet(crawl, told, "common", note=note)
        case fx.Attack():
            number = encounters.count(crawl, crawl.book.cast(effect.creature, "rare"))
            encounters.ambush(crawl, effect.creature, "rare", number, effect.advantage)
        case fx.Pursuit():
            number = encounters.count(crawl, crawl.book.cast(effect.creature, "rare"))
            pursuit.begin(crawl, effect.creature, "rare", number)
        case fx.Reshape():
            recursion.reshape(crawl, effect.terrains)
        case fx.Displace():
            _displace(crawl)
        case fx.Carry():
            if way := _way_on(crawl, effect.steps):
                crawl.agenda.append(Borne(way[-1], willing=True))
        case fx.Ward():
            crawl.land.wards[crawl.atlas.grid.hex_of(crawl.state.at)] = cause
            crawl.emit(events.Ward("set", cause))
        case fx.Dismiss():
            _dismiss(crawl, tale)
        case fx.Standing():
            beings.regard(crawl, effect.faction, effect.amount)
        case fx.Open():
            assert tale  # checked on loading: only a scene has threads
            threads.open_strand(crawl, tale, effect.thread)
        case fx.Close():
            for thread in threads.of_scene(crawl, cause, effect.thread)[:1]:
                threads.close(crawl, thread)
        case fx.Overcome():
            quests.overcome(crawl, cause)
        case _:
            assert_never(effect)


def _dismiss(crawl: Crawl, sender: Tale | None) -> None:
    """Send off the pursuer, and all that is met or about to be."""
    pursuit.end(crawl)
    waiting = crawl.land.waiting
    waiting[:] = [each for each in waiting if isinstance(each, Tale)]
    for scene in crawl.state.scenes.copy():
        if isinstance(scene, Meeting):
            meetings.end(crawl, scene, "dismissed")
        elif isinstance(scene, Tale) and scene.script not in crawl.campaign.challenges:
            if scene is not sender:
                crawl.state.scenes.remove(scene)
                crawl.emit(events.Gone("dismissed", scene.script))


def _way_on(crawl: Crawl, steps: int) -> list[Cell]:
    """The next steps toward the goal or, with none, straight on."""
    return ground.walk(crawl, crawl.state.facing, steps, crawl.campaign.goal)


def _landmark(crawl: Crawl) -> None:
    steps = crawl.world_dice.total(crawl.house.leads.steps, "distance")
    places = (ground.somewhere(crawl, steps) for _ in range(6))
    bare = (place for place in places if place is not None and not ground.site_at(crawl, place))
    place = next(bare, crawl.state.at)
    if not ground.site_at(crawl, place):
        crawl.land.landmarks[place] = crawl.tables.draw("Landmark", crawl.world_dice)
        fog.uncover(crawl, [place])
        crawl.emit(events.Landmark(place, str(ground.site_at(crawl, place))))


def _displace(crawl: Crawl) -> None:
    """To a random neighbouring hex, as near its centre as the party could have walked."""
    grid = crawl.atlas.grid
    landings = []
    for centre in grid.hexes_around(grid.hex_of(crawl.state.at)):
        way = ground.walk(crawl, 0, 4 * grid.radius + 2, centre)
        if inside := [cell for cell in way if grid.hex_of(cell) == centre]:
            landings.append(min(inside, key=lambda cell: hexes.distance(cell, centre)))
    if landings:
        crawl.agenda.append(Borne(crawl.dice.pick(landings, "neighbouring hex"), willing=False))
