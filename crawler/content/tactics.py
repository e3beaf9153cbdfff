"""Tactics, as tables/tactics.toml describes them."""

from dataclasses import dataclass, field
from typing import Literal

from crawler.content.creatures import Kind
from crawler.content.effects import Effect
from crawler.content.scenes import Cost, Word
from crawler.content.terms import Count, Skill


@dataclass(slots=True, kw_only=True)
class Tactic:
    """A further way of dealing with a creature. docs/characters.md says what each key does."""

    word: Word
    label: str
    name: str = ""
    during: Literal["meeting", "fight"] = "meeting"
    against: list[Kind] = field(default_factory=list)
    where: list[str] = field(default_factory=list)
    needs: str = ""
    known: bool = False
    goodwill: bool = False
    cost: Cost = field(default_factory=Cost)
    skill: Skill | None = None
    edge: int = 0
    hits: Count = 0
    talks: bool = False
    blow: bool = True
    then: list[Effect] = field(default_factory=list)
    nearly: list[Effect] = field(default_factory=list)
    otherwise: list[Effect] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    failure: list[str] = field(default_factory=list)

    @property
    def is_anyones(self) -> bool:
        """Whether it takes nothing that a party might lack."""
        return not (self.needs or self.known or self.goodwill or self.cost.goods)
