from pathlib import Path

from tests.benchmarks.play import long_save, turn_time
from tests.benchmarks.timing import command


def keys():
    generate = "generate --size 60x60 --seed 1 -o land.txt --force"
    bare, stocked = (command(words, 3).seconds for words in (generate, f"{generate} --key land.md"))
    yield f"60x60: bare {bare:.2f} s, stocked {stocked:.2f} s, {stocked / bare:.2f} times"
    times = {}
    for name, more in ("bare", "stocked = false"), ("keyed", ""):
        long_save(path := f"{name}.db", 20, "106x106", more)
        times[name] = turn_time(path), command(f"do {path} roll d6", 3).seconds
        yield f"106x106, {name}: a turn {times[name][0] * 1000:.1f} ms, do {times[name][1]:.2f} s"
    ratios = (keyed / bare for keyed, bare in zip(times["keyed"], times["bare"], strict=True))
    yield "3,000 entries against none: a turn {:.2f} times, do {:.2f} times".format(*ratios)
    Path("land.toml").write_text('map = "land.txt"\nkey = "land.md"')
    yield f"check, with 972 entries: {command('check land.toml', 3).seconds:.2f} s"
