"""The closed set of things that a scene, a brew or a reward can do.

In TOML an effect is an inline table whose `do` is its class's name in lower case:
`{ do = "harm", dice = "2d6" }`. `crawler.engine.rules.scenes.effects` carries them out.
"""

from typing import ClassVar, Final, Literal

from crawler.base.notation import Notation
from crawler.content.terms import Count, Data, Grade, Skill

Aspect = Skill | Literal["saves", "evasion", "danger", "marks", "sight", "passage"]
"""What a Boon bears on.

A skill or `saves`: added to those checks (2, 4 and 6 are Moderate, Major and Extreme).
`evasion`: ranks of Evasion. `danger`: dice in the pool. `marks`: added to each move.
`sight`: above 0, each arrival shows the six sub-hexes around. `passage`: above 0, Common and
Uncommon creatures let the party by.
"""


BANES: Final = ("danger", "marks")
"""The aspects of which more is worse."""


class _Effect(Data, tag_field="do", tag=str.lower):
    pass


class Harm(_Effect):
    do: ClassVar[Literal["harm"]] = "harm"
    dice: Notation


class Heal(_Effect):
    do: ClassVar[Literal["heal"]] = "heal"
    dice: Notation


class Die(_Effect):
    """The journey ends at once."""

    do: ClassVar[Literal["die"]] = "die"


class Fatigue(_Effect):
    do: ClassVar[Literal["fatigue"]] = "fatigue"
    amount: int


class Afflict(_Effect):
    """Bring on a Condition, or worsen it if the party has it already."""

    do: ClassVar[Literal["afflict"]] = "afflict"
    condition: str
    grade: Grade = "minor"


class Cure(_Effect):
    """Lift the party's worst Condition."""

    do: ClassVar[Literal["cure"]] = "cure"


class Coin(_Effect):
    """Add to the purse or, if negative, take what it holds of that sum."""

    do: ClassVar[Literal["coin"]] = "coin"
    cp: int


class Give(_Effect):
    """Leave goods for the party to take."""

    do: ClassVar[Literal["give"]] = "give"
    item: str
    dice: Notation = Notation("1")


class Lose(_Effect):
    """Take goods from the pack, as far as it has them."""

    do: ClassVar[Literal["lose"]] = "lose"
    item: str
    dice: Notation = Notation("1")


class Loot(_Effect):
    """Roll once on a table of goods and coin."""

    do: ClassVar[Literal["loot"]] = "loot"
    table: str


class Wait(_Effect):
    """Lose Marks."""

    do: ClassVar[Literal["wait"]] = "wait"
    dice: Notation


class Boon(_Effect):
    """Change something for a time, for good or ill. With no `watches` it lasts for ever."""

    do: ClassVar[Literal["boon"]] = "boon"
    name: str
    on: dict[Aspect, int]
    watches: Notation | None = None

    @property
    def is_curse(self) -> bool:
        """Whether it does only ill."""
        return bool(self.on) and all(n > 0 if on in BANES else n < 0 for on, n in self.on.items())


class Weather(_Effect):
    """Change the weather at once: to this kind or, by default, to any other."""

    do: ClassVar[Literal["weather"]] = "weather"
    to: str = ""


class Reveal(_Effect):
    """Show the six sub-hexes around, the six hexes around, or the next steps toward the goal."""

    do: ClassVar[Literal["reveal"]] = "reveal"
    what: Literal["around", "hexes", "way"]


class Lead(_Effect):
    """Put a creature or a scene in a nearby sub-hex, and tell the party where to look.

    `table` is rolled in secret for what is there. A trail may be false; the others never are.
    """

    do: ClassVar[Literal["lead"]] = "lead"
    title: str
    table: str = "Lead"
    kind: Literal["trail", "lead", "rumour"] = "lead"


class Landmark(_Effect):
    """Put a site that no map shows nearby, and reveal it."""

    do: ClassVar[Literal["landmark"]] = "landmark"


class Fragment(_Effect):
    """Find the next missing Fragment or, with none missing, get a lead."""

    do: ClassVar[Literal["fragment"]] = "fragment"


class Hint(_Effect):
    """Learn the type of the next missing Fragment or, with none missing, get a lead."""

    do: ClassVar[Literal["hint"]] = "hint"


class Path(_Effect):
    """Open a quick way on, open one that was barred, or shut the way ahead or behind for good."""

    do: ClassVar[Literal["path"]] = "path"
    change: Literal["open", "unbar", "shut-ahead", "shut-behind"]


class Reshape(_Effect):
    """Shuffle the ground of the party's hex, turn some of it to one of `terrains`, and hide it."""

    do: ClassVar[Literal["reshape"]] = "reshape"
    terrains: list[str] = []


class Meet(_Effect):
    """Meet a creature in the usual way."""

    do: ClassVar[Literal["meet"]] = "meet"
    creature: str


class Encounter(_Effect):
    """Meet whatever suits the place and the hour, or else whatever a `table` gives."""

    do: ClassVar[Literal["encounter"]] = "encounter"
    table: str = ""


class Roll(_Effect):
    """Roll on a table, and play its row: a scene, a creature, or words to be told."""

    do: ClassVar[Literal["roll"]] = "roll"
    table: str


class Stray(_Effect):
    """The party is lost, and does not know it. Each step veers to one side."""

    do: ClassVar[Literal["stray"]] = "stray"


class Orient(_Effect):
    """A lost party learns where it is, and its map mends."""

    do: ClassVar[Literal["orient"]] = "orient"


class Attack(_Effect):
    """A fight begins. `advantage` is the creature's, on the first exchange."""

    do: ClassVar[Literal["attack"]] = "attack"
    creature: str
    advantage: int = 0


class Pursuit(_Effect):
    do: ClassVar[Literal["pursuit"]] = "pursuit"
    creature: str


class Displace(_Effect):
    """Put the party in a random neighbouring hex."""

    do: ClassVar[Literal["displace"]] = "displace"


class Carry(_Effect):
    """Bear the party some steps toward its goal, in no time and with one Danger roll."""

    do: ClassVar[Literal["carry"]] = "carry"
    steps: int


class Ward(_Effect):
    """This hex is spared the next coming of this scene."""

    do: ClassVar[Literal["ward"]] = "ward"


class Dismiss(_Effect):
    """End any pursuit, and every other scene but a Challenge or a market."""

    do: ClassVar[Literal["dismiss"]] = "dismiss"


class Standing(_Effect):
    """Change the party's standing with a faction."""

    do: ClassVar[Literal["standing"]] = "standing"
    faction: str
    amount: int


class Regard(_Effect):
    """Change how somebody sees the party. `memory` is what they will remember it by."""

    do: ClassVar[Literal["regard"]] = "regard"
    person: str
    amount: int
    memory: str = ""


class Tick(_Effect):
    """Fill segments of a clock or, if negative, empty them."""

    do: ClassVar[Literal["tick"]] = "tick"
    clock: str
    amount: int = 1


class Experience(_Effect):
    do: ClassVar[Literal["experience"]] = "experience"
    amount: Count = 1


class Open(_Effect):
    """Open one of this scene's threads."""

    do: ClassVar[Literal["open"]] = "open"
    thread: str


class Close(_Effect):
    """Close one of this scene's threads, if it is open."""

    do: ClassVar[Literal["close"]] = "close"
    thread: str


class Overcome(_Effect):
    """Win the Challenge or Ordeal that this scene plays."""

    do: ClassVar[Literal["overcome"]] = "overcome"


Effect = (
    Harm | Heal | Die | Fatigue | Afflict | Cure | Coin | Give | Lose | Loot | Wait | Boon
    | Weather | Reveal | Lead | Landmark | Fragment | Hint | Path | Meet | Attack | Pursuit
    | Reshape | Displace | Carry | Ward | Dismiss | Standing | Open | Close | Overcome
    | Encounter | Roll | Stray | Orient | Regard | Tick | Experience
)  # fmt: skip
