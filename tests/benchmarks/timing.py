import os
import subprocess
import sys
import time
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "crawler"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Of the largest process."""

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


# A child starts with its parent's peak memory, so a small process does the launching.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command(words, repeats=3):
    """The best of a few runs of a whole command."""
    costs = []
    for _ in range(repeats):
        launch = [sys.executable, "-c", _LAUNCHER, *COMMAND, *words.split()]
        done = subprocess.run(launch, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        took, peak = map(float, done.stdout.split())
        costs.append(Cost(took, peak / (1 << 20 if os.uname().sysname == "Darwin" else 1 << 10)))
    return min(costs)
