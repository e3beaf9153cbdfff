"""The quickest and the safest route to a place, side by side."""

from typing import Any

from crawler.base.hexes import Cell
from crawler.base.words import count
from crawler.engine.actions import Action, Go
from crawler.engine.routes.forecast import Way
from crawler.engine.view import View
from crawler.play.seats import Seat
from crawler.present.screens import Offer
from crawler.story import captions, wording

BASIS = "Means of many trial walks, with camps and weather, but no time lost to scenes."


def summary(view: View, way: Way) -> str:
    route, likely = way
    days, rare = round(likely.days), likely.by_rarity["rare"]
    parts = [
        captions.steps(view.grid, len(route.cells) - 1),
        wording.time(view.rulebook, route.marks) + (f" ({days} days)" if days > 1 else ""),
        f"{likely.encounters:.1f} encounters ({likely.low} to {likely.high})",
        rare >= 0.05 and f"{rare:.1f} Rare",
        route.portals and "by Portal",
        route.unknown and f"a guess, as {count(route.unknown, 'step is', 'steps are')} unmapped",
    ]
    return ", ".join(str(part) for part in parts if part)


def offers(seat: Seat, end: Cell) -> tuple[list[Offer[Action]], list[str]]:
    """The ways to set out for a place, and what should be said of them."""
    view, found = seat.view, seat.routes(end)
    ways = [
        Offer[Action](
            Go("travel", view.address(end), manner),
            manner.capitalize(),
            summary(view, found[manner]),
            path=tuple(found[manner].route.cells),
        )
        for manner in ("quickest", "safest")
    ]
    if found["quickest"] == found["safest"]:
        return [ways[0]._replace(label="Set out")], ["The quickest way is also the safest.", BASIS]
    return ways, [BASIS]


def as_json(view: View, name: str, way: Way) -> dict[str, Any]:
    route, likely = way
    return {
        "name": name,
        "path": [view.address(cell) for cell in route.cells],
        "marks": route.marks,
        "days": round(likely.days, 2),
        "encounters": round(likely.encounters, 3),
        "low": likely.low,
        "high": likely.high,
        "by_rarity": {rarity: round(n, 3) for rarity, n in likely.by_rarity.items()},
        "unknown": route.unknown,
        "portals": route.portals,
    }
