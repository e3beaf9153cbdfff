"""The ways of rolling for travel, each a `Procedure`, by the names that campaigns use."""

from typing import Final

from crawler.engine.journey import Procedure
from crawler.engine.procedures.sigil import Sigil
from crawler.engine.procedures.wilds import Wilds

PROCEDURES: Final[dict[str, Procedure]] = {"sigil": Sigil(), "wilds": Wilds()}
