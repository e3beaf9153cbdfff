"""Actions as players type them: `move NE`, `rest 3 unguarded`, `buy Ration 2`."""

from functools import lru_cache, partial
from typing import Final, NamedTuple

from crawler.base import names
from crawler.base.errors import Malformed
from crawler.engine.actions.choices import choose
from crawler.engine.actions.verbs import FOR_OWN_ENDS, TAKING_BACK, VERBS, WAYS, Perform, When

__all__ = [
    "FOR_OWN_ENDS",
    "LONGEST",
    "TAKING_BACK",
    "VERBS",
    "Action",
    "can_be_a_choice",
    "choose",
    "parse",
]

LONGEST: Final = 100_000
"""Letters in an action, and so in a note."""


class Action(NamedTuple):
    word: str
    words: str
    perform: Perform
    when: When


@lru_cache(maxsize=512)
def parse(text: str) -> Action:
    """Split an action into its verb and the rest. An unknown verb is taken for a choice."""
    if len(text) > LONGEST:
        raise Malformed(f"That is too long: the limit is {LONGEST:,} letters.")
    if not text.split():
        raise Malformed("Say what to do, such as: move NE")
    first, *more = text.split(maxsplit=1)
    word, words = names.name_key(first), "".join(more).strip()
    if word in WAYS and not words:
        word, words = "move", word
    if word in VERBS:
        return Action(word, words, VERBS[word].perform, VERBS[word].when)
    return Action(word, words, partial(choose, word), "living")


def can_be_a_choice(word: str) -> bool:
    """Whether a scene would hear a word, or something else would take it first."""
    word = names.name_key(word)
    return word not in (*WAYS, *TAKING_BACK) and (word not in VERBS or VERBS[word].when == "free")
