"""What sets one autopilot apart from another."""

from typing import Final, NamedTuple


class Temper(NamedTuple):
    fear: float
    """How much more a loss weighs than an equal gain."""
    mends_below: float
    """The share of its Vitality below which it stops to mend."""
    slips_from: float
    """The chance from which it would rather slip past a creature than lose time going round."""
    fights_from: float
    """The chance from which it fights what is worth fighting."""
    detour: int
    """The most steps that it goes out of its way for a lead."""
    curious: bool
    """It explores sites, talks to strangers, and follows trails."""
    safest: bool
    """It takes the safest route, and not the quickest."""
    sociable: bool = False
    """It talks to those who are friendly."""


TEMPERS: Final = {
    "cautious": Temper(2.5, 0.5, 0.7, 2.0, 1, False, True),
    "bold": Temper(1.0, 0.25, 0.0, 0.55, 2, False, False),
    "explorer": Temper(1.8, 0.4, 0.5, 0.8, 6, True, False),
}
