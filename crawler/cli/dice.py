"""Commands for the table: exact odds, and single rolls."""

import functools
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import click

from crawler.base.errors import Refusal
from crawler.cli import common

if TYPE_CHECKING:
    from crawler.base.dice import TableDice
    from crawler.content.rulebook import Rulebook
    from crawler.content.terms import Pace
    from crawler.engine.journey import Journey
    from crawler.engine.procedures.pool import Pool
    from crawler.world.drawn_map import Region


class Situation(NamedTuple):
    """What bears on a roll."""

    terrain: str
    weather: str
    night: bool
    at_risk: bool
    pursued: bool
    unguarded: bool
    evasion: int
    watched: bool
    too_still: bool
    procedure: str | None
    region: str | None
    pace: str

    def is_wilds(self) -> bool:
        from crawler.base import names

        implied = "wilds" if self.region else "sigil"
        return names.match(self.procedure or implied, ("sigil", "wilds"), "procedure") == "wilds"

    def pool(self, rulebook: "Rulebook") -> "Pool":
        from crawler.base import names
        from crawler.content.terms import WEATHERS
        from crawler.engine.procedures import pool, still_watch

        terrain = rulebook.terrains[names.match(self.terrain, rulebook.terrains, "terrain")]
        carried = still_watch.TOO_STILL if self.too_still else still_watch.WATCHED * self.watched
        weather = names.match(self.weather, WEATHERS, "weather")
        flags = self.night, self.at_risk, self.pursued, self.unguarded
        return pool.gather(terrain.name, terrain.danger, weather, *flags, self.evasion, carried)

    def wilds(self, rulebook: "Rulebook") -> tuple["Region", "Pace"]:
        from crawler.base import names
        from crawler.content.terms import PACES
        from crawler.world.drawn_map import REGIONS

        terrain = rulebook.terrains[names.match(self.terrain, rulebook.terrains, "terrain")]
        region = names.match(self.region or terrain.region, REGIONS, "region")
        return cast("Region", region), cast("Pace", names.match(self.pace, PACES, "pace"))

    def stage(self, campaign: str | None, dice: "TableDice") -> "Journey":
        """A party that stands in this situation, for the rules of play to roll for."""
        from crawler.base import names
        from crawler.engine.game import Game
        from crawler.engine.procedures import still_watch
        from crawler.files import campaigns

        loaded = campaigns.load(campaign)
        journey = Game(loaded, "", lambda event: None).journey
        journey.atlas = loaded.atlas.all_of(
            names.match(self.terrain, loaded.rulebook.terrains, "terrain")
        )
        journey.dice, journey.state.at = dice, 0
        journey.state.carried = still_watch.TOO_STILL if self.too_still else ""
        return journey


def situation(command: common.Command) -> common.Command:
    @click.option("--terrain", default="plains", metavar="T", help="[plains]")
    @click.option("--weather", default="clear", metavar="W", help="[clear]")
    @click.option("--night", is_flag=True, help="From 22:00 to 06:00.")
    @click.option("--at-risk", is_flag=True, help="Unlit, Immobile, exhausted or badly hurt.")
    @click.option("--pursued", is_flag=True, help="Arriving while pursued.")
    @click.option("--unguarded", is_flag=True, help="An unguarded rest.")
    @click.option(
        "--evasion", type=click.IntRange(0), default=0, metavar="N", help="Ranks of Evasion."
    )
    @click.option("--watched", is_flag=True, help="The last Still Watch was Watched.")
    @click.option("--too-still", is_flag=True, help="The last Still Watch was Too still.")
    @click.option("--procedure", metavar="P", help="sigil, or wilds, which --region implies.")
    @click.option("--region", metavar="R", help="Wilds: safe, ordinary, dangerous or haunted.")
    @click.option("--pace", default="normal", metavar="P", help="Wilds: normal, scouted or noisy.")
    @click.option(
        "--campaign", metavar="NAME|FILE", help="Use this campaign's terrains and tables."
    )
    @functools.wraps(command)
    def gathered(**options: Any) -> None:
        command(situation=Situation(*map(options.pop, Situation._fields)), **options)

    return gathered


def _rulebook(campaign: str | None) -> "Rulebook":
    from crawler.files import campaigns, rulebooks

    return campaigns.load(campaign).rulebook if campaign else rulebooks.load()


@click.command()
@situation
@common.as_json
def odds(situation: Situation, campaign: str | None, as_json: bool) -> None:
    """Show a roll's pool and its exact odds."""
    from crawler.engine.procedures import pool, wilds
    from crawler.story import captions

    chances: Mapping[Any, Fraction]
    told: dict[str, Any]
    if situation.is_wilds():
        region, pace = situation.wilds(_rulebook(campaign))
        chances, ways, told = wilds.odds(region, pace), 36, {"region": region}
        title = f"2d6, {region} region" + (f", {pace} (once a day)" if pace != "normal" else "")
    else:
        size, modifiers = situation.pool(_rulebook(campaign))
        chances, ways = pool.odds(size, situation.too_still), 6**size
        told = {"pool": size, "modifiers": modifiers}
        title = f"{size}d6" + (f" ({captions.reasons(modifiers)})" if modifiers else "")
    if as_json:
        common.print_json(told | {"odds": {result: float(p) for result, p in chances.items()}})
        return
    click.echo(title)
    for result, chance in chances.items():
        name = captions.RESULTS.get(result) or captions.wilds_name(result)
        click.echo(f"  {name:<20}{float(chance):>7.1%}  {int(chance * ways):>4} in {ways}")


@click.command(context_settings=common.TAKES_NEGATIVES)
@click.argument("what", nargs=-1, required=True)
@click.option("--modifier", type=int, default=0, metavar="N", help="Add this to a table's total.")
@common.faces
@common.seed
@situation
@common.as_json
def roll(
    what: tuple[str, ...],
    modifier: int,
    faces: str | None,
    seed: str | None,
    situation: Situation,
    campaign: str | None,
    as_json: bool,
) -> None:
    """Roll DICE, a TABLE, FILE[#TABLE], danger or wilds."""
    from crawler.base import names
    from crawler.base.dice import TableDice
    from crawler.base.notation import Notation, looks_like_dice
    from crawler.base.tables import short_name

    wanted, dice = common.joined(what), TableDice(common.fresh_seed(seed))
    dice.typed = common.read_faces(faces)
    if looks_like_dice(wanted) or wanted.strip("+-").isdigit():
        total = dice.total(Notation(wanted), wanted) + modifier
        told: dict[str, Any] = {"total": total, "text": str(total)}
    elif names.name_key(wanted) == "danger" and not situation.is_wilds():
        told = _danger(situation.stage(campaign, dice), situation, modifier)
    elif names.name_key(wanted) in ("danger", "wilds"):
        told = _wilds(situation.stage(campaign, dice), situation, modifier)
    else:
        told = _table(wanted, campaign, dice, modifier)
    common.warn_of_unused(dice.typed)
    if as_json:
        common.print_json(told | {"rolls": [each._asdict() for each in dice.rolls]})
        return
    thrown = (
        f"{short_name(name) if name != wanted else f'd{sides}'} {' '.join(map(str, faces))}"
        for name, sides, faces in dice.rolls[bool("detail" in told) :][:40]
    )
    lines = [told.get("detail", ""), told["text"], f"  ({', '.join(thrown)})".replace("  ()", "")]
    common.say(filter(None, lines))


def _danger(journey: "Journey", situation: Situation, count: int) -> dict[str, Any]:
    """The pool, and then its table. On a Still Watch, `count` is the number just before."""
    from crawler.engine.procedures import danger
    from crawler.story import captions

    journey.state.still_count = count
    thrown = danger.throw(journey, situation.pool(journey.rulebook))
    size, faces, modifiers, result = thrown.pool, thrown.dice, thrown.modifiers, thrown.result
    told = {"pool": size, "dice": faces, "modifiers": modifiers, "result": result}
    detail = captions.danger(size, modifiers, faces, result)
    return told | {
        "total": sum(faces),
        "text": danger.draw(journey, result, size),
        "detail": detail,
    }


def _wilds(journey: "Journey", situation: Situation, modifier: int) -> dict[str, Any]:
    from crawler.engine.journey import Rolled
    from crawler.engine.procedures import wilds, wilds_results
    from crawler.story import captions

    if modifier:
        raise Refusal("The Wilds roll takes no modifier. Use --region or --pace.")
    region, journey.party.pace = situation.wilds(journey.rulebook)
    journey.state.clock, journey.party.load = 1, 0
    thrown = wilds.throw(journey, region, region)
    faces, result = thrown.dice, thrown.result
    text = (
        "Uneventful"
        if result == "uneventful"
        else wilds_results.draw(journey, Rolled(result, region))
    )
    detail = captions.wilds(region, faces, result)
    return {"dice": faces, "result": result, "total": sum(faces), "text": text, "detail": detail}


def _table(wanted: str, campaign: str | None, dice: "TableDice", modifier: int) -> dict[str, Any]:
    from crawler.files.sources import Sources
    from crawler.files.table_files import is_file_reference

    if is_file_reference(wanted):
        sources = Sources()
        wanted = sources.table(wanted, Path())
        rulebook, _ = sources.rulebook()
        sources.findings.raise_any()
        common.warn(sources.findings.warnings)
    else:
        rulebook = _rulebook(campaign)
    rolled = rulebook.tables.roll(wanted, dice, modifier)
    return {"total": rolled.total, "text": rolled.text}
