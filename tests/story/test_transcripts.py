"""One seed gives one journey, on every Python. CRAWLER_RENEW=1 rewrites the transcripts."""

import os
from pathlib import Path

import pytest

from crawler import __version__

COMMANDS = {
    "referees-log": "log --seed 1 --days 2",
    "bleak-forest-tale": "log --campaign bleak-forest --seed 1 --days 4 --to goal --resolve",
    "borderland-tale": "log --campaign borderland --seed 1 --days 3 --to goal --resolve",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_seed_tells_the_same_story(crawler, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    told, path = crawler(*COMMANDS[name].split()), Path(__file__).parent / f"transcripts/{name}.txt"
    told = told.replace(__version__, "VERSION".center(len(__version__), "-"))
    if os.environ.get("CRAWLER_RENEW"):
        path.write_text(told, encoding="utf-8")
    assert told == path.read_text(encoding="utf-8")
