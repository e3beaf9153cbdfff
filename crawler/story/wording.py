"""Counts, costs and effects in a few plain words, for menus, captions and a Referee's log."""

from collections.abc import Mapping
from typing import Final

from crawler.base.dice import Dice
from crawler.base.notation import Notation
from crawler.base.words import count
from crawler.content import effects as fx
from crawler.content.creatures import Creature
from crawler.content.goods import Item, is_money, money
from crawler.content.rows import counted, with_dice_rolled
from crawler.content.rulebook import Rulebook
from crawler.content.scenes import Cost
from crawler.content.terms import WEATHERS

_ADVANTAGE: Final = {2: "Moderate", 4: "Major", 6: "Extreme"}
_PLAIN: Final[dict[type, str]] = {
    fx.Die: "death",
    fx.Encounter: "an encounter",
    fx.Stray: "the party is lost",
    fx.Orient: "the party learns where it is",
    fx.Cure: "lifts a Condition",
    fx.Weather: "new weather",
    fx.Landmark: "shows a landmark",
    fx.Fragment: "the next Fragment",
    fx.Hint: "the next Fragment's type",
    fx.Reshape: "the hex is rearranged",
    fx.Displace: "put in a neighbouring hex",
    fx.Ward: "this hex is spared the next one",
    fx.Dismiss: "sends foes off",
    fx.Open: "a thread opens",
    fx.Close: "the thread is closed",
    fx.Overcome: "it is overcome",
}
_SHOWN: Final = {"around": "all around", "hexes": "the six hexes around", "way": "the way on"}
_PATHS: Final = {
    "open": "a path opens",
    "unbar": "a new way opens",
    "shut-ahead": "the way on shuts",
    "shut-behind": "the way back shuts",
}


def time(rulebook: Rulebook, marks: int | str, minutes: int = 0) -> str:
    """`2 Marks`, `2 hours` or `1h40`."""
    if not minutes:
        return count(marks, rulebook.hour)
    return f"{marks}h{minutes:02}" if marks else f"{minutes} min"


def weather(name: str) -> str:
    """A user's weather is told just as it was written."""
    return name.replace("-", " ") if name in WEATHERS else name


def goods(rulebook: Rulebook, name: str, number: int | str) -> str:
    """`2 Torches`. One of a user's own things is told just as it was written."""
    if number in (1, "1") and rulebook.item(name).name not in rulebook.items:
        return name
    return count(number, name, rulebook.item(name).plural)


def all_goods(rulebook: Rulebook, held: Mapping[str, int]) -> str:
    return ", ".join(goods(rulebook, name, number) for name, number in held.items())


def boon_terms(rulebook: Rulebook, on: Mapping[str, int] | Mapping[fx.Aspect, int]) -> str:
    parts, names = [], {"danger": "Danger dice", "marks": f"{rulebook.hour}s a move"}
    for aspect, amount in on.items():
        if aspect == "saves" and abs(amount) in _ADVANTAGE and rulebook.is_sigil:
            way = "Advantage" if amount > 0 else "Disadvantage"
            parts.append(f"{_ADVANTAGE[abs(amount)]} {way} on saves")
        elif aspect in ("sight", "passage"):
            parts.append(
                "you see all around" if aspect == "sight" else "all but Rare creatures let you by"
            )
        else:
            parts.append(f"{names.get(aspect) or aspect.capitalize()} {amount:+}")
    return ", ".join(parts)


def price(rulebook: Rulebook, cost: Cost | None, minutes: int = 0) -> str:
    if cost is None:
        return ""
    thing = " ".join(filter(None, ("1", cost.rarity, cost.goods)))
    parts = [
        time(rulebook, cost.marks, minutes) if cost.marks or minutes else "",
        count(cost.rations, "ration") if cost.rations else "",
        money(cost.cp) if cost.cp else "",
        thing + (f" worth {money(cost.worth)}" if cost.worth else "") if cost.goods else "",
    ]
    return ", ".join(filter(None, parts))


def creature(met: Creature) -> str:
    number = f"{met.number} of them, " if met.number.terms else ""
    hits = count(met.toughness, "hit")
    return f"{met.name} ({number}target {met.target}, {hits} to win, harm {met.harm})"


def found(rulebook: Rulebook, row: str, dice: Dice | None) -> str:
    """A row of loot: `2 Torch` is two Torches."""
    number, name = counted(row := with_dice_rolled(row, dice) if dice else row)
    return goods(rulebook, name, str(number)) if number and not is_money(row) else row


def item(rulebook: Rulebook, thing: Item) -> str:
    """What an item does or, if it does nothing, what it is."""
    bonuses = [f"{skill.capitalize()} {bonus:+}" for skill, bonus in thing.bonus.items()]
    does = ", ".join([*bonuses, *(effect(rulebook, each) for each in thing.use)])
    if not (does or thing.about):
        return "a trinket, with no rules"
    return does or (thing.about if thing.kind == "supply" else f"{thing.kind}; {thing.about}")


def effect(rulebook: Rulebook, done: fx.Effect, dice: Dice | None = None) -> str:
    """An effect in words. Given `dice`, its amounts and tables are rolled."""

    def amount(notation: Notation) -> int | str:
        return dice.total(notation, "") if dice else str(notation)

    def drawn(table: str) -> str:
        return rulebook.tables.draw(table, dice) if dice else "something"

    match done:
        case fx.Harm():
            return f"harm {amount(done.dice)}"
        case fx.Heal():
            return f"heals {amount(done.dice)}"
        case fx.Fatigue():
            return f"Fatigue {done.amount:+}"
        case fx.Afflict():
            return f"{done.condition} ({done.grade})"
        case fx.Coin():
            return f"{'gain' if done.cp > 0 else 'lose'} {money(abs(done.cp))}"
        case fx.Give() | fx.Lose():
            verb = "gain" if isinstance(done, fx.Give) else "lose"
            return f"{verb} {goods(rulebook, done.item, amount(done.dice))}"
        case fx.Loot():
            return f"gain {found(rulebook, drawn(done.table), dice)}"
        case fx.Wait():
            return f"lose {time(rulebook, amount(done.dice))}"
        case fx.Roll():
            return drawn(done.table)
        case fx.Boon():
            lasts = count(amount(done.watches), "Watch", "Watches") if done.watches else "good"
            return f"{boon_terms(rulebook, done.on)} for {lasts}"
        case fx.Reveal():
            return f"shows {_SHOWN[done.what]}"
        case fx.Lead():
            return f"a lead to {drawn(done.table)}"
        case fx.Path():
            return _PATHS[done.change]
        case fx.Meet() | fx.Attack() | fx.Pursuit():
            verb = {fx.Meet: "meet", fx.Attack: "fight", fx.Pursuit: "chased by"}[type(done)]
            return f"{verb} {creature(rulebook.cast(done.creature, 'rare'))}"
        case fx.Carry():
            return f"borne {count(done.steps, 'step')} on"
        case fx.Regard():
            return f"{done.person} {done.amount:+}"
        case fx.Tick():
            return f"{done.clock} {done.amount:+}"
        case fx.Experience():
            return f"experience {done.amount:+}"
        case fx.Standing():
            return f"{done.faction} {done.amount:+}"
    return _PLAIN[type(done)]
