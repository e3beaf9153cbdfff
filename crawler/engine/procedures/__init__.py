"""The ways of rolling for travel, each a `Procedure`."""

from typing import Final

from crawler.engine.journey import Procedure
from crawler.engine.procedures.sigil.danger_die import Sigil
from crawler.engine.procedures.wilds import Wilds
from crawler.engine.procedures.written import Written
from crawler.state.campaign import Campaign

PROCEDURES: Final[dict[str, type[Procedure]]] = {"sigil": Sigil, "wilds": Wilds}


def of(campaign: Campaign) -> list[Procedure]:
    """Those that are built in, and then one for each check that the campaign's files give."""
    checks = (Written(name, check) for name, check in campaign.rulebook.checks.items())
    return [*(PROCEDURES[name]() for name in campaign.procedures), *checks]
