"""The party, and each of its members."""

from dataclasses import dataclass, field

from crawler.content.goods import RATION, SLOT
from crawler.content.terms import Pace, Skill


@dataclass(slots=True, kw_only=True)
class Member:
    name: str
    size: int = 1
    """How many it stands for. A sheet that several share is one member."""
    vitality: int
    most_vitality: int
    skills: dict[Skill, int]
    conditions: dict[str, int] = field(default_factory=dict)
    """Each Condition's grade: 0 Minor, 1 Severe, 2 Extreme."""
    background: str = ""
    reason: str = ""
    knacks: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    """Their own, which takes no room in the pack."""
    scars: list[str] = field(default_factory=list)
    wage: int = 0
    """A hired companion's, in cp a day."""


@dataclass(slots=True, kw_only=True)
class Party:
    name: str
    members: list[Member]
    experience: int = 0
    """Not yet spent on advances."""
    evasion: int
    ceiling: int
    slots: int
    purse: int
    pack: dict[str, int] = field(default_factory=dict)
    load: int = 0
    """The bulk of the pack, kept in step with it."""
    gear: dict[Skill, int] = field(default_factory=dict)
    """The best bonus to each skill in the pack, kept in step with it."""
    fatigue: int = 0
    marched: int = 0
    """Marks of travel since a full rest or, where a day's march is so many miles, since dawn."""
    marched_minutes: int = 0
    overrun: int = 0
    """Minutes by which a step has run past the day's march. They come out of the next."""
    hunger: int = 0
    """Days unfed in a row."""
    light: int = 0
    """Marks left in the torch now burning."""
    unlit: bool = False
    pace: Pace = "normal"
    brewed_until: int = -1

    @property
    def size(self) -> int:
        return sum(member.size for member in self.members)

    @property
    def vitality(self) -> int:
        return sum(member.vitality for member in self.members)

    @property
    def most_vitality(self) -> int:
        return sum(member.most_vitality for member in self.members)

    @property
    def conditions(self) -> dict[str, int]:
        """The worst grade at which anyone has each."""
        if len(self.members) == 1:
            return self.members[0].conditions
        held = (pair for member in self.members for pair in member.conditions.items())
        return dict(sorted(held, key=lambda pair: pair[1]))

    @property
    def has_food(self) -> bool:
        """Whether there is a ration for each of its own members, who eat before any companion."""
        return self.pack.get(RATION, 0) >= sum([not member.wage for member in self.members])

    def name_of(self, member: Member) -> str:
        """Empty if there is nobody to tell them from."""
        return member.name if len(self.members) > 1 else ""

    @property
    def slots_used(self) -> int:
        return -(-self.load // SLOT)

    def room(self, slots_left: int = 1) -> int:
        """The bulk that can be added with so many slots left free. To move, a party needs one."""
        return (self.slots - slots_left) * SLOT - self.load

    @property
    def immobile(self) -> bool:
        return self.load > (self.slots - 1) * SLOT
