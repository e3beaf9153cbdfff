"""The quickest and the safest route to a place, side by side."""

from typing import Any

from crawler.base.words import count
from crawler.engine.routes.forecast import Way
from crawler.engine.view import View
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
