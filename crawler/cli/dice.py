"""Commands for the table: exact odds, and single rolls."""

import functools
from typing import TYPE_CHECKING, Any

import click

from crawler.cli import common

if TYPE_CHECKING:
    from crawler.base.dice import TableDice
    from crawler.engine.journey import Journey, Situation
    from crawler.state.events import AnyEvent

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
        click.option("--also", metavar="WORD", multiple=True, help="road, winter, saddle…"),
        click.option("--procedure", metavar="NAME|FILE", help="By default, the campaign's."),
        click.option("--region", metavar="R", help="safe, ordinary, dangerous or haunted."),
        click.option("--pace", default="normal", metavar="P", help="Wilds: or scouted, or noisy."),
        click.option("--campaign", metavar="NAME|FILE", help="Use its terrains and tables."),
    ]
    return functools.reduce(lambda decorated, option: option(decorated), options[::-1], command)


def _read(given: dict[str, Any]) -> tuple["Journey", "Situation", list["AnyEvent"]]:
    """A journey that stands in the situation, and the list that its events go to."""
    from crawler.base.circumstances import word
    from crawler.base.names import match
    from crawler.content.terms import PACES
    from crawler.engine import turns
    from crawler.engine.journey import Cause, Situation
    from crawler.engine.rules.travel import circumstances
    from crawler.files import campaigns
    from crawler.world.drawn_map import REGIONS

    named, procedure = given.pop("campaign"), given.pop("procedure")
    campaign = campaigns.load(named, None, [f"procedure={procedure}"] if procedure else [])
    if given["region"] and not procedure and campaign.procedures:
        campaign.procedures = ("wilds",)
    terrains, almanac = campaign.rulebook.terrains, campaign.almanac
    given["terrain"] = terrains[match(given["terrain"], terrains, "terrain")]
    for key, known in ("weather", campaign.kinds_of_weather), ("pace", PACES), ("region", REGIONS):
        given[key] = given[key] and match(given[key], known, key)
    own = [*campaign.settings.regions, *(almanac.seasons if almanac else ())]
    words = circumstances.known(campaign.rulebook, own)
    more = [match(word(each), words, "circumstance") for each in given.pop("also")]
    if almanac and not set(more) & set(almanac.seasons):
        more.append(almanac.day(1).season)
    situation, happened = Situation(**given, more=tuple(more)), list["AnyEvent"]()
    journey = turns.muster(campaign, "", happened.append)
    journey.atlas, journey.state.at = campaign.atlas.all_of(situation.terrain.name), 0
    journey.cause = Cause(situation.circumstances(), 0)
    return journey, situation, happened


@click.command()
@situation
@common.as_json
def odds(as_json: bool, **given: Any) -> None:
    """Show the exact odds of a procedure's rolls."""
    from crawler.engine.rules.travel import steps
    from crawler.story import captions

    journey, situation, _ = _read(given)
    built_in = len(journey.campaign.procedures)
    rolls = [*journey.procedures[: min(built_in, 1)], *journey.procedures[built_in:]]
    told: dict[str, Any] = {}
    lines = []
    if journey.rulebook.by_miles:
        told["miles_a_day"] = round(steps.miles_a_day(journey, situation), 3)
        lines.append(f"On foot: {told['miles_a_day']:g} miles a day")
    for procedure in rolls:
        chances, ways, pool, region, label = procedure.odds(journey, situation)
        shares = {result: float(chance) for result, chance in chances.items()}
        if label:
            told.setdefault("checks", {})[procedure.title] = shares
        else:
            told |= {"pool": pool.size, "modifiers": pool.modifiers} if pool else {"region": region}
            told["odds"] = shares
        pace = f", {situation.pace} (once a day)" if situation.pace != "normal" else ""
        lines.append(label or (captions.pool(*pool) if pool else f"2d6, {region} region{pace}"))
        for result, chance in chances.items():
            name = result if label else captions.result_name(result)
            lines.append(f"  {name:<20}{float(chance):>7.1%}  {int(chance * ways):>4} in {ways}")
    common.print_json(told) if as_json else click.echo("\n".join(lines))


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
    """Roll DICE, a TABLE, FILE[#TABLE], danger, wilds or a procedure's CHECK."""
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
        procedure = "wilds" if name_key(wanted) == "wilds" else given["procedure"]
        is_implied = not procedure and not given["region"]
        told = _consult(None, given | {"procedure": "sigil" if is_implied else procedure}, dice)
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


def _consult(check: str | None, given: dict[str, Any], dice: "TableDice") -> dict[str, Any]:
    """A procedure's roll, and then its table's, made by the very rule that plays."""
    from crawler.state import events
    from crawler.story import captions

    journey, situation, happened = _read(given)
    procedure = next(each for each in journey.procedures if check in (None, each.title))
    journey.dice = dice
    text, thrown = procedure.consult(journey, situation), happened[0]
    assert isinstance(thrown, events.Danger | events.Wilds | events.Throw)
    told = {
        key: getattr(thrown, key)
        for key in ("pool", "dice", "modifiers", "result")
        if hasattr(thrown, key)
    }
    total = thrown.total if isinstance(thrown, events.Throw) else sum(thrown.dice)
    return told | {"total": total, "text": text, "detail": captions.roll(thrown)}


def _table(wanted: str, given: dict[str, Any], dice: "TableDice") -> dict[str, Any]:
    from crawler.base.circumstances import word
    from crawler.base.names import find
    from crawler.engine.rules.solo_tools import table_named
    from crawler.files import rulebooks, sources
    from crawler.files.table_files import is_file_reference

    when = (*map(word, given["also"]), "night" if given["night"] else "day")
    if is_file_reference(wanted):
        name, tables, warnings = sources.table_in_file(wanted)
        common.warn(warnings)
    elif given["campaign"] or given["procedure"]:
        journey, situation, _ = _read(dict(given))
        if check := find(wanted, journey.rulebook.checks):
            return _consult(check, given, dice)
        tables, when = journey.tables, situation.circumstances()
        name = table_named(tables, wanted)
    else:
        name = table_named(tables := rulebooks.load().tables, wanted)
    rolled = tables.roll(name, dice, given["modifier"], when)
    return {"total": rolled.total, "text": rolled.text}
