from pathlib import Path

from crawler import api
from tests.benchmarks.play import long_save
from tests.benchmarks.timing import command, seconds


def maps():
    for size in ("60x60", "100x100"):
        for ending in ("svg", "png"):
            cost = command(f"generate --size {size} --seed 1 -o map.{ending}", 2)
            yield f"generate and draw {size} as {ending}: {cost}"


def logs():
    yield f"30 days: {command('log --days 30 --seed 1')}"
    yield f"30 days, to a page: {command('log --days 30 --seed 1 -o log.html')}"
    yield f"to the goal: {command('log --to goal --seed 1')}"
    for ending in ("", " -o log.md", " -o log.html", " -o log.json"):
        yield f"ten years{ending}: {command('log --days 3650 --seed 1' + ending, 1)}"


def scaling():
    """Each command at a usual size and at ten times it."""
    for name, size, turns, rows in (("a", "30x20", 1_000, 1_000), ("b", "95x63", 10_000, 10_000)):
        command(f"generate --size {size} --seed 1 -o {name}.txt", 1)
        long_save(f"{name}.db", turns, size)
        table = "".join(f"| {n} | Row {n} |\n" for n in range(1, rows + 1))
        Path(f"{name}.md").write_text(f"| d{rows} | Result |\n|-|-|\n{table}")
    for words in (
        "check {}.txt", "map {}.txt -o out.svg", "log --map {}.txt --seed 1", "status {}.db",
        "do {}.db inspire", "do {}.db undo", "route {}.db 2915", "map {}.db",
        "map {}.db --referee -o out.svg", "journal {}.db", "journal {}.db --search wolf",
        "journal {}.db -o out.html", "roll {}.md", "check {}.md",
    ):  # fmt: skip
        usual, large = (command(words.format(name), 2).seconds for name in "ab")
        yield f"{words.format('X')}: {usual:.2f} s, and {large:.2f} s at ten times"
    usual, large = (command(f"simulate --runs {n} --days 10", 1).seconds for n in (1000, 10_000))
    yield f"simulate: {usual:.2f} s, and {large:.2f} s at ten times"
    usual, large = (seconds(lambda n=n: _stepped(n)) for n in (1_000, 10_000))
    yield f"api.Game.do: {usual:.2f} s for 1,000 turns, and {large:.2f} s at ten times"
    yield f"odds: {command('odds').seconds:.2f} s"


def _stepped(turns):
    campaign = api.load(settings={"goal": "none", "party.vitality": 9999})
    game, pilot = api.Game(campaign, 1), api.autopilot("cautious", campaign)
    for _ in range(turns):
        game.do(pilot(game.view))
