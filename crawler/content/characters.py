"""Who travels. Ours are in tables/characters.toml."""

from typing import Annotated

from msgspec import Meta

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
