"""The quickest and the safest route to a place, side by side."""

from typing import Any

from crawler.content.wording import count
from crawler.errors import Illegal
from crawler.hexes import Cell
from crawler.travel.routes import Planner, Route
from crawler.view import View


def compare(view: View, end: Cell) -> dict[str, Route]:
    if end == view.state.at:
        raise Illegal("You are there already.")
    quickest, safest = Planner(view).route(end), Planner(view, safest=True).route(end)
    if quickest is None or safest is None:
        raise Illegal(f"You know of no way to {view.address(end)}. Choose a place on your shore.")
    # Over a great distance neither search is exact, so each may have found the other's best.
    found = quickest, safest
    return {
        "quickest": min(found, key=lambda route: route.marks),
        "safest": min(found, key=lambda route: round(route.risk.peril, 6)),
    }


def summary(view: View, route: Route) -> str:
    days = -(-route.marks // view.book.house.travel.days_march)
    parts = [
        count(len(route.cells) - 1, "step"),
        count(route.marks, "Mark") + (f" ({days} days)" if days > 1 else ""),
        f"{route.risk.encounters:.1f} encounters",
        route.risk.rare >= 0.05 and f"{route.risk.rare:.1f} Rare",
        route.unknown and f"{route.unknown} unmapped",
        route.portals and "by Portal",
    ]
    return ", ".join(str(part) for part in parts if part)


def as_json(view: View, name: str, route: Route) -> dict[str, Any]:
    return {
        "name": name,
        "path": [view.address(cell) for cell in route.cells],
        "marks": route.marks,
        "encounters": round(route.risk.encounters, 3),
        "by_rarity": {rarity: round(n, 3) for rarity, n in route.risk._asdict().items()},
        "unknown": route.unknown,
        "portals": route.portals,
    }
