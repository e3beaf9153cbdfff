"""Mounts and boats: the modes of travel that a party's goods give it."""

from crawler.base import circumstances as by
from crawler.base.circumstances import Circumstances
from crawler.engine.journey import Journey


def has_any(journey: Journey) -> bool:
    for item in journey.rulebook.mode_items:  # noqa: SIM110  (this runs for every step)
        if item in journey.party.pack:
            return True
    return False


def owned(journey: Journey) -> list[str]:
    pack = journey.party.pack
    return [name for name, mode in journey.house.modes.items() if mode.item in pack]


def afloat(journey: Journey) -> str:
    """The party's mode for water, if it has one."""
    return _first(journey, afloat=True) if has_any(journey) else ""


def overland(journey: Journey) -> str:
    return _first(journey, afloat=False) if has_any(journey) else ""


def _first(journey: Journey, afloat: bool) -> str:
    return next((name for name in owned(journey) if journey.house.modes[name].afloat == afloat), "")


def quickest(journey: Journey, now: Circumstances, on_water: bool) -> tuple[str, float]:
    """The mode for a step, which is empty on foot, and what it makes of the party's speed."""
    modes = {name: journey.house.modes[name] for name in owned(journey)}
    speeds = {n: by.pick(m.speed, now, 1.0) for n, m in modes.items() if m.afloat == on_water}
    name = max(speeds, key=speeds.__getitem__, default="")
    burden = min((mode.carried for mode in modes.values() if not on_water), default=1)
    return name, speeds.get(name, 1) * burden
