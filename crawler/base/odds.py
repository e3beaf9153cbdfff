"""The exact odds of some dice."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import prod
from typing import Final

from crawler.base.notation import Notation, Term

_MOST_FACES: Final = 600
_MOST_WAYS_KEPT: Final = 200_000


def is_countable(dice: Notation) -> bool:
    """Whether `ways` can count these dice quickly. None that explodes can be counted at all."""
    return (
        sum(term.number * term.sides for term in dice.terms) <= _MOST_FACES
        and not any(term.explodes for term in dice.terms)
        and prod(t.sides**t.number for t in dice.terms if t.keep) <= _MOST_WAYS_KEPT
        and dice.span()[1] - dice.span()[0] <= 10 * _MOST_FACES
    )


@lru_cache(maxsize=256)
def ways(dice: Notation) -> Counter[int]:
    """In how many ways each total can fall.

    >>> ways(Notation("2d6"))[7]
    6
    """
    totals = Counter({dice.constant: 1})
    for term in dice.terms:
        for part in _parts(term):
            before, totals = totals, Counter()
            for (total, these), (more, those) in product(before.items(), part.items()):
                totals[total + more * term.times] += these * those
    return totals


def _parts(term: Term) -> list[Counter[int]]:
    faces = range(1, term.sides + 1)
    if not term.keep:
        return [Counter(faces)] * term.number
    throws = (sorted(each, reverse=term.keep > 0) for each in product(faces, repeat=term.number))
    return [Counter(sum(throw[: abs(term.keep)]) for throw in throws)]
