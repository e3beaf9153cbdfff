"""The script that a Referee would write on the d20 package: it rolls dice, and nothing else."""

import d20


def roll(steps):
    for step in range(steps):
        pool = d20.roll(f"{step % 4 + 1}d6")
        wyrd = pool.expr.roll.values[0].total
        if wyrd == 1 or pool.total <= 5:
            d20.roll("1d6")  # a Special Event, or a Still Watch
        else:
            if pool.total <= 9:
                d20.roll("1d6")  # which Common column
            d20.roll("1d20")
            if pool.total <= 12:
                d20.roll("2d6")  # mood
        if step % 2:
            d20.roll("2d6")  # weather
