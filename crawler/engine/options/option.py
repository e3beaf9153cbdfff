"""One thing that can be done."""

from typing import NamedTuple

from crawler.engine.rules.party.checks import Check


class Option(NamedTuple):
    action: str
    label: str
    terms: str = ""
    """What it costs, and what is at stake."""
    check: Check | None = None
    is_dear: bool = False
    """It takes goods or coin, or brings trouble for certain."""

    @property
    def verb(self) -> str:
        return self.action.partition(" ")[0]

    @property
    def hint(self) -> str:
        check = self.check
        odds = f"{check.skill.capitalize()} {check.target}, {check.chance:.0%}" if check else ""
        return "; ".join(filter(None, (odds, self.terms)))
