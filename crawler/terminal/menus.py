"""What the main screen offers, and under which keys. A key always means the same thing.

A value that begins with a slash opens the page of that name. Any other is an action.
"""

from collections.abc import Sequence
from typing import Final

from crawler.engine.game import Game
from crawler.engine.options import Option
from crawler.engine.routes.walking import days_end
from crawler.engine.view import View
from crawler.state import Meeting
from crawler.terminal.prompts import Item, keyed

BELONGINGS: Final = ("use", "drop", "take", "call")

_LONGEST: Final = 9
_MEETING_KEYS: Final = {
    "pass": "1", "watch": "2", "avoid": "3", "parley": "4", "feed": "5", "pay": "5", "flee": "6",
    "fight": "7",
}  # fmt: skip
_FREE_KEYS: Final = {"explore": "s", "forage": "f", "camp": "c", "take": "g", "market": "k"}
_MORE_KEYS: Final = {
    "forage": "f", "market": "k", "pace normal": "1", "pace scouted": "2", "pace noisy": "3",
    "light on": "l", "light off": "l", "redo": "U", "reroll": "R",
}  # fmt: skip
ENDED: Final = [
    Item("/journal", "Read the journal", key="j"),
    Item("undo", "Undo", key="u"),
    Item("/quit", "Quit", key="q"),
]


def item(option: Option, key: str = "") -> Item:
    return Item(option.action, option.label, option.hint, key)


def in_scene(game: Game) -> tuple[list[Item], str]:
    """The open scene's choices, and the one to point at: never a dear or a hopeless one."""
    options = game.options()
    choices = [each for each in options if each.verb not in (*BELONGINGS, "resolve")]
    choices = [each for each in choices if not each.check or each.check.chance] or choices
    if isinstance(game.state.scenes[0], Meeting):
        items = [item(each, _MEETING_KEYS[each.action]) for each in choices]
        # The quick way will do, unless the party is hurt: then only the surest will.
        hurt = _is_hurt(game.view)
        words = ("pass", "avoid", "flee", "fight", *(("feed", "pay") if hurt else ()))
        ways_out = [each for each in choices if each.action in words]
        best = max((_chance(each) for each in ways_out), default=0)
        likely = [each for each in ways_out if _chance(each) >= best - (0 if hurt else 0.15)]
    else:
        items = keyed([item(each) for each in choices + game.out_of_reach()])
        likely = [each for each in choices if not each.is_dear]
    if len(items) >= _LONGEST:
        items[_LONGEST - 2 :] = [Item("/choices", "More…", key="9")]
    if len(items) < _LONGEST - 1 and any(each.verb == "call" for each in options):
        items.append(Item("/threads", "Call in a favour…", key="l"))
    items.append(Item("/settle", "Settle it at the table", key="0"))
    return items, likely[0].action if likely else ""


def _is_hurt(view: View) -> bool:
    return view.party.vitality * 2 <= view.party.most_vitality


def _chance(option: Option) -> float:
    return option.check.chance if option.check else 1


def at_large(game: Game, most: int) -> list[Item]:
    """What is most likely wanted comes first, under Enter. Keys reach the rest."""
    view, state = game.view, game.state
    offered = {each.action: item(each, _FREE_KEYS.get(each.action, "")) for each in game.options()}
    items = [offered[action] for action in ("take", "face", "linger") if action in offered]
    if view.party.immobile:
        items.append(Item("/pack", "Lighten your pack", "you cannot move", "i"))
    if any(action.startswith("portal") for action in offered):
        items.append(Item("/portal", "Step through the Portal…", key="p"))
    if "explore" in offered and _worth_exploring(view):
        items.append(offered["explore"])
    if view.party.hunger:
        items += [offered[action] for action in ("market", "forage") if action in offered][:1]
    if _is_hurt(view) and "rest" in offered:
        items.append(offered["rest"])
    if state.route:
        end = state.route[0]
        name = view.site(end) or next((t.title for t in state.threads if t.place == end), None)
        items.append(Item("travel", f"Travel on to {name or view.address(end)}"))
    elif (halt := "rest" if state.rest else days_end(view)) in offered:
        items.append(offered[halt])
    items.append(Item("/travel", "Travel to…", key="t"))
    items += [offered[word] for word in ("market", "stand", "explore", "forage") if word in offered]
    items += [Item("/rest", "Rest or camp…", key="r")] * ("rest" in offered)
    shown = list(dict.fromkeys(items))[:most]
    return [each._replace(key=each.key or str(n)) for n, each in enumerate(shown, 1)]


def _worth_exploring(view: View) -> bool:
    at = view.state.at
    site = view.site(at)
    is_ruin = bool(site and site.kind) and not view.here().haven
    return is_ruin or any(thread.place == at for thread in view.state.threads)


def more(options: Sequence[Option], own_dice: bool, over: bool) -> list[Item]:
    items = [item(each, _MORE_KEYS[each.action]) for each in options if each.action in _MORE_KEYS]
    items += [
        Item("/ask", "Ask a yes-or-no question…", key="o"),
        Item("inspire", "Draw three words", key="w"),
        Item("/roll", "Roll dice or a table…", key="r"),
        Item("/search", "Search the journal…", key="/"),
        Item("/dice", "Let the engine roll" if own_dice else "Roll your own dice", key="d"),
    ]
    return items if over else [*items, Item("/referee", "Act as Referee…", key="g")]
