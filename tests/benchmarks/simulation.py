from functools import partial
from pathlib import Path

from crawler import api
from tests.benchmarks import baseline
from tests.benchmarks.timing import command, seconds

RUNS, DAYS, STEPS = 1_500, 30, 30_000


def campaigns():
    Path("large.toml").write_text('[generate]\nsize = "100x100"\n')
    return {
        name: api.load(name) for name in ("starter", "bleak-forest", "borderland", "large.toml")
    }


def speed():
    """Each figure is the best of three, with the baseline run between them."""
    for name, campaign in campaigns().items():
        runs = RUNS // 3 if name == "large.toml" else RUNS
        report = api.simulate(campaign, runs, DAYS)
        # The Wilds procedure rolls no Danger Die, so a step stands in for one.
        rolls = report["danger_rolls"] or report["per_run"]["steps"]["value"] * runs
        rounds = [
            [
                STEPS / seconds(partial(baseline.roll, STEPS)),
                rolls / seconds(partial(api.simulate, campaign, runs, DAYS, jobs=1)),
                rolls / seconds(partial(api.simulate, campaign, runs, DAYS, jobs=2)),
            ]
            for _ in range(3)
        ]
        script, one, two = map(max, zip(*rounds, strict=True))
        yield (
            f"{name}: {one:,.0f} a second, {one / script:.2f} times the script's {script:,.0f}; "
            f"{two / one:.2f} times that on two cores"
        )


def memory():
    for runs in (10_000, 100_000):
        yield f"{runs:,} runs: {command(f'simulate --runs {runs} --days 10 -o runs.csv', 1)}"
