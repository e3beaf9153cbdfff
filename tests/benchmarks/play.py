import io
import os
import pty
import statistics
import subprocess
import time
from pathlib import Path

from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from crawler import api
from crawler.play.autopilot.pilots import Walker
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import playing
from crawler.present.habits import Habits
from crawler.present.screens import Session
from crawler.terminal.guided import Terminal
from crawler.terminal.look import Look
from tests.benchmarks.timing import COMMAND, command, seconds


def long_save(path, turns, size="40x40", more=""):
    Path("long.toml").write_text(f'goal = "none"\n[generate]\nsize = "{size}"\n{more}')
    campaign = api.load("long.toml")
    game, walker = api.Game(campaign, 1), Walker(campaign)
    for turn in range(turns):
        game.do(str(walker(game.view)) if turn % 40 else "referee goods Ration 12")
    game.save(path)


def turn_time(path):
    """The median of 200 turns, each played, saved, drawn and prompted for."""
    console = Console(file=io.StringIO(), width=80, height=24, force_terminal=True)
    with SavedGame.open(Path(path)) as saved, create_pipe_input() as keys:
        terminal = Terminal(Look(console=console), input=keys, output=DummyOutput())
        session, walker = Session(playing.play(Seat(saved), Habits())), Walker(saved.campaign)

        def turn():
            session.answer("/any_action")
            session.answer(str(walker(saved.view)))
            keys.send_text("q")
            terminal.answer(session.screen)

        return statistics.median(seconds(turn) for _ in range(200))


def first_screen(*words):
    ours, theirs = pty.openpty()
    start, shown = time.perf_counter(), b""
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen([*COMMAND, *words], stdin=theirs, stdout=theirs, env=env) as running:
        while "»".encode() not in shown and b" > " not in shown:
            shown += os.read(ours, 65536)
        took = time.perf_counter() - start
        running.kill()
    os.close(ours), os.close(theirs)
    return took


def turns():
    yield f"--help: {command('--help', 5).seconds:.2f} s"
    yield f"first screen, a new player: {min(first_screen() for _ in range(3)):.2f} s"
    times = {}
    for length in (20, 20_000):
        long_save(path := f"turn{length}.db", length)
        opening = min(first_screen("play", path) for _ in range(3))
        times[length] = turn_time(path)
        turn = f"{times[length] * 1000:.1f} ms"
        yield f"at turn {length:,}: first screen {opening:.2f} s, a turn {turn}"
    yield f"turn 20,000 against turn 20: {times[20_000] / times[20]:.2f} times"
