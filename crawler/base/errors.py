"""The ways in which Hexcrawler says no."""

from collections.abc import Sequence


class Refusal(Exception):
    """A request that cannot be met. The message names the cause and the way out."""


class Malformed(Refusal):
    """Text that does not read as what it should be: dice, an address, an action, a file."""


class Illegal(Refusal):
    """A well-formed action that the rules do not allow now."""


class Problems(Malformed):
    """Everything that is wrong with a file, to be reported at once."""

    def __init__(self, problems: list[str], warnings: Sequence[str] = ()) -> None:
        super().__init__(problems)
        self.problems, self.warnings = problems, list(warnings)

    def __str__(self) -> str:
        return "\n".join(self.problems)
