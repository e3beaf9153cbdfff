"""Every figure in docs/benchmarks.md: python -m tests.benchmarks [PART...]

The parts are simulation, memory, choices, maps, keys, play, logs and commands.
It needs a POSIX system.
"""

import contextlib
import os
import platform
import sys
import tempfile

from tests.benchmarks import browser, choices, commands, keys, play, simulation

PARTS = {
    "simulation": simulation.speed,
    "memory": simulation.memory,
    "choices": choices.choices,
    "maps": commands.maps,
    "keys": keys.keys,
    "play": play.turns,
    "browser": browser.table,
    "logs": commands.logs,
    "commands": commands.scaling,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ["CRAWLER_HOME"] = folder
            print(f"\n{name}")
            for line in PARTS[name]():
                print(f"  {line}", flush=True)
