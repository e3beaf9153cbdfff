from functools import partial
from pathlib import Path
from statistics import median

from crawler import api
from crawler.engine import turns
from tests.benchmarks import baseline
from tests.benchmarks.timing import command, seconds

RUNS, DAYS, STEPS, ROUNDS = 1_500, 30, 30_000, 9


def campaigns():
    Path("large.toml").write_text('[generate]\nsize = "100x100"\n')
    return {
        name: api.load(name) for name in ("starter", "bleak-forest", "borderland", "large.toml")
    }


def speed():
    """A machine's speed wanders, so each ratio is the median of rounds that take turns."""
    yield "the plain build" if turns.__file__.endswith(".py") else "the compiled build"
    for name, campaign in campaigns().items():
        runs = RUNS // 3 if name == "large.toml" else RUNS
        report = api.simulate(campaign, runs, DAYS)
        # The Wilds procedure rolls no Danger Die, so a step stands in for one.
        rolls = report["danger_rolls"] or report["per_run"]["steps"]["value"] * runs
        rounds = [
            (
                STEPS / seconds(partial(baseline.roll, STEPS)),
                rolls / seconds(partial(api.simulate, campaign, runs, DAYS, jobs=1)),
                rolls / seconds(partial(api.simulate, campaign, runs, DAYS, jobs=2)),
            )
            for _ in range(ROUNDS)
        ]
        script, one, _ = map(median, zip(*rounds, strict=True))
        yield (
            f"{name}: {one:,.0f} a second, {median(one / script for script, one, _ in rounds):.2f} "
            f"times the script's {script:,.0f}; "
            f"{median(two / one for _, one, two in rounds):.2f} times that on two cores"
        )


def memory():
    for runs in (10_000, 100_000):
        yield f"{runs:,} runs: {command(f'simulate --runs {runs} --days 10 -o runs.csv', 1)}"
