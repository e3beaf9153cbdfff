"""What is wrong with a file, gathered so that it can all be told at once."""

from typing import Final

from crawler.base.errors import Problems

_MOST: Final = 200


class Findings:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self.warnings: list[str] = []

    def problem(self, where: str, message: str) -> None:
        _add(self.problems, f"{where}: {message}" if where else message)

    def warn(self, where: str, message: str) -> None:
        _add(self.warnings, f"{where}: {message}" if where else message)

    @property
    def is_full(self) -> bool:
        """Whether no more problems will be told, so that none need be looked into."""
        return len(self.problems) > _MOST

    def raise_any(self) -> None:
        if self.problems:
            raise Problems(self.problems, self.warnings)


def _add(messages: list[str], message: str) -> None:
    if len(messages) < _MOST and message not in messages:
        messages.append(message)
    elif len(messages) == _MOST:
        messages.append("There is more. Mend these first.")


def at_line(file: object, line: int) -> str:
    return f"{file}, line {line}" if line else str(file)
