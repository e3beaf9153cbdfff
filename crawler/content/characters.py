"""Who travels, and the tactics that they can try. Ours are in tables/characters.toml."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from crawler.content.creatures import Kind
from crawler.content.effects import Effect
from crawler.content.scenes import Cost, Word
from crawler.content.terms import Count, Data, Positive, Skill

Name = Annotated[str, Meta(min_length=1, max_length=60)]


class Character(Data):
    """One of `party.members`. Whatever it leaves out is as on the party's sheet."""

    name: Name
    background: str = ""
    knacks: list[str] = []
    reason: str = ""
    vitality: Positive | None = None
    might: int | None = None
    wits: int | None = None
    guile: int | None = None
    anima: int | None = None
    survival: int | None = None
    occultism: int | None = None
    gear: list[str] = []


class Traveller(Data):
    """A party's opening sheet. With no `members`, it is one member who stands for them all."""

    name: Name = "The travellers"
    about: str = ""
    members: Annotated[list[Character], Meta(max_length=20)] = []
    size: Positive = 2
    vitality: Positive = 20
    might: int = 0
    wits: int = 0
    guile: int = 0
    anima: int = 0
    survival: int = 0
    occultism: int = 0
    knacks: list[str] = []
    reason: str = ""
    evasion: Count = 0
    ceiling: Count = 6
    slots: Positive = 12
    rations: Count = 12
    torches: Count = 6
    purse: str = "3sp"
    gear: list[str] = []


class Background(Data):
    about: str = ""
    skills: dict[Skill, int] = {}
    """Added to those of the party's sheet."""
    knack: str = ""
    wage: Count = 0
    """In cp a day. One with a wage can be hired."""


class Knack(Data):
    about: str = ""


class Tactic(Data):
    """A further way of dealing with a creature. docs/characters.md says what each key does."""

    word: Word
    label: str
    name: str = ""
    during: Literal["meeting", "fight"] = "meeting"
    against: list[Kind] = []
    where: list[str] = []
    needs: str = ""
    known: bool = False
    goodwill: bool = False
    cost: Cost = msgspec.field(default_factory=Cost)
    skill: Skill | None = None
    edge: int = 0
    hits: Count = 0
    talks: bool = False
    blow: bool = True
    then: list[Effect] = []
    nearly: list[Effect] = []
    otherwise: list[Effect] = []
    text: list[str] = []
    failure: list[str] = []

    @property
    def is_anyones(self) -> bool:
        """Whether it takes nothing that a party might lack."""
        return not (self.needs or self.known or self.goodwill or self.cost.goods)
