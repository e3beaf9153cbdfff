"""Commands for the table: exact odds, and single rolls."""

import functools
from typing import TYPE_CHECKING, Any

import click

from crawler.cli import common

if TYPE_CHECKING:
    from crawler.base.dice import TableDice
    from crawler.engine.journey import Procedure, Situation
    from crawler.state.campaign import Campaign

_FLAGS = {
    "night": "From 22:00 to 06:00.",
    "at-risk": "Unlit, Immobile, exhausted or badly hurt.",
    "pursued": "Arriving while pursued.",
    "unguarded": "An unguarded rest.",
    "watched": "The last Still Watch was Watched.",
    "too-still": "The last Still Watch was Too still.",
}


def situation(command: common.Command) -> common.Command:
    """Give a command the SITUATION options."""
    options = [
        click.option("--terrain", default="plains", metavar="T", help="By default, plains."),
        click.option("--weather", default="clear", metavar="W", help="By default, clear."),
        *(click.option(f"--{flag}", is_flag=True, help=about) for flag, about in _FLAGS.items()),
        click.option(
            "--evasion", type=click.IntRange(0), default=0, metavar="N", help="Its ranks."
        ),
        click.option("--procedure", metavar="P", help="sigil, or wilds, which --region implies."),
        click.option("--region", metavar="R", help="Wilds: safe, ordinary, dangerous or haunted."),
        click.option("--pace", default="normal", metavar="P", help="Wilds: or scouted, or noisy."),
        click.option("--campaign", metavar="NAME|FILE", help="Use its terrains and tables."),
    ]
    return functools.reduce(lambda decorated, option: option(decorated), options[::-1], command)


def _read(given: dict[str, Any]) -> tuple["Campaign", "Procedure", "Situation"]:
    from crawler.base.names import match
    from crawler.content.terms import PACES, WEATHERS
    from crawler.engine.journey import Situation
    from crawler.engine.procedures import PROCEDURES
    from crawler.files import campaigns
    from crawler.world.drawn_map import REGIONS

    campaign, implied = (
        campaigns.load(given.pop("campaign")),
        "wilds" if given["region"] else "sigil",
    )
    procedure = PROCEDURES[match(given.pop("procedure") or implied, PROCEDURES, "procedure")]
    terrains = campaign.rulebook.terrains
    given["terrain"] = terrains[match(given["terrain"], terrains, "terrain")]
    for key, known in ("weather", WEATHERS), ("pace", PACES), ("region", REGIONS):
        given[key] = given[key] and match(given[key], known, key)
    return campaign, procedure, Situation(**given)


@click.command()
@situation
@common.as_json
def odds(as_json: bool, **given: Any) -> None:
    """Show a roll's pool and its exact odds."""
    from crawler.story import captions

    _, procedure, situation = _read(given)
    chances, ways, pool, region = procedure.odds(situation)
    if as_json:
        told = {"pool": pool.size, "modifiers": pool.modifiers} if pool else {"region": region}
        common.print_json({**told, "odds": {result: float(p) for result, p in chances.items()}})
        return
    pace = f", {situation.pace} (once a day)" if situation.pace != "normal" else ""
    click.echo(captions.pool(*pool) if pool else f"2d6, {region} region{pace}")
    for result, chance in chances.items():
        name = captions.result_name(result)
        click.echo(f"  {name:<20}{float(chance):>7.1%}  {int(chance * ways):>4} in {ways}")


@click.command(context_settings=common.TAKES_NEGATIVES)
@click.argument("what", nargs=-1, required=True)
@click.option(
    "--modifier",
    type=int,
    default=0,
    metavar="N",
    help="Add this to the total; for danger, to a Still Watch.",
)
@common.faces
@common.seed
@situation
@common.as_json
def roll(
    what: tuple[str, ...], faces: str | None, seed: str | None, as_json: bool, **given: Any
) -> None:
    """Roll DICE, a TABLE, FILE[#TABLE], danger or wilds."""
    from crawler.base.dice import TableDice
    from crawler.base.names import name_key
    from crawler.base.notation import Notation, looks_like_dice
    from crawler.base.tables import short_name

    wanted, dice = common.joined(what), TableDice(common.fresh_seed(seed))
    dice.typed = common.read_faces(faces)
    if looks_like_dice(wanted) or wanted.strip("+-").isdigit():
        total = dice.total(Notation(wanted), wanted) + given["modifier"]
        told: dict[str, Any] = {"total": total, "text": str(total)}
    elif name_key(wanted) in ("danger", "wilds"):
        told = _consult(
            given | ({"procedure": wanted} if name_key(wanted) == "wilds" else {}), dice
        )
    else:
        told = _table(wanted, given, dice)
    common.warn_of_unused(dice.typed)
    if as_json:
        common.print_json(told | {"rolls": [each._asdict() for each in dice.rolls]})
        return
    thrown = ", ".join(
        f"{short_name(name) if name != wanted else f'd{sides}'} {' '.join(map(str, faces))}"
        for name, sides, faces in dice.rolls[1 if "detail" in told else 0 :][:40]
    )
    common.say(filter(None, [told.get("detail", ""), told["text"], thrown and f"  ({thrown})"]))


def _consult(given: dict[str, Any], dice: "TableDice") -> dict[str, Any]:
    """A procedure's roll, and then its table's, made by the very rule that plays."""
    from crawler.engine import turns
    from crawler.state import events
    from crawler.story import captions

    campaign, procedure, situation = _read(given)
    happened: list[events.Event] = []
    journey = turns.muster(campaign, "", happened.append)
    journey.atlas, journey.state.at = campaign.atlas.all_of(situation.terrain.name), 0
    journey.dice = dice
    text, thrown = procedure.consult(journey, situation), happened[0]
    assert isinstance(thrown, events.Danger | events.Wilds)
    told = {
        key: getattr(thrown, key)
        for key in ("pool", "dice", "modifiers", "result")
        if hasattr(thrown, key)
    }
    return told | {"total": sum(thrown.dice), "text": text, "detail": captions.roll(thrown)}


def _table(wanted: str, given: dict[str, Any], dice: "TableDice") -> dict[str, Any]:
    from crawler.engine.rules.solo_tools import table_named
    from crawler.files import campaigns, rulebooks, sources
    from crawler.files.table_files import is_file_reference

    if is_file_reference(wanted):
        name, tables, warnings = sources.table_in_file(wanted)
        common.warn(warnings)
    else:
        campaign = given["campaign"]
        tables = (campaigns.load(campaign).rulebook if campaign else rulebooks.load()).tables
        name = table_named(tables, wanted)
    rolled = tables.roll(name, dice, given["modifier"], "night" if given["night"] else "day")
    return {"total": rolled.total, "text": rolled.text}
