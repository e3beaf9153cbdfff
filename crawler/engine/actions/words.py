"""Reading the words that follow a verb."""

import re
from collections.abc import Iterable

from crawler.base import names
from crawler.base.errors import Malformed
from crawler.base.names import number
from crawler.engine.journey import Journey


def last_word(words: str, known: Iterable[str]) -> tuple[str, str | None]:
    """Split off the last word, if it is one of those known."""
    before, _, last = words.rpartition(" ")
    found = names.find(last, known) if last else None
    return (before.strip(), found) if found else (words, None)


def goods(
    journey: Journey, words: str, among: dict[str, int], where: str
) -> tuple[str, int | None]:
    """Read `Ration`, `Ration 2`, `2 rations` or `Ration all`, as one of the goods on hand."""
    if words in among:
        return words, None
    found = re.fullmatch(r"(?:(\d+|all) )?(.*?)(?: (\d+|all))?", words, re.DOTALL)
    assert found
    name = journey.rulebook.item(found[2]).name
    name = names.match(name, among, f"such thing {where} as")
    count = found[1] or found[3]
    if count == "all":
        return name, among[name]
    if count and not number(count, "a number of things"):
        raise Malformed("Give a number from 1 up.")
    return name, int(count) if count else None


def nothing_more(words: str) -> None:
    if words:
        raise Malformed(f"That action takes no more words. Leave out {names.quote(words)}.")
