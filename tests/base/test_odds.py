from collections import Counter

import icepool
import pytest

from crawler.base import odds
from crawler.base.notation import Notation

d = icepool.d


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("d20-d4", d(20) - d(4)),
        ("d66", d(6) * 10 + d(6)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("4dF", 4 @ (d(3) - 2)),
    ],
)
def test_ways_agree_with_icepool(text, die):
    assert odds.ways(Notation(text)) == Counter(dict(die.items()))
