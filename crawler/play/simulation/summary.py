"""A study's figures, with their 95% intervals, in the shape that `--json` prints."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import inf, sqrt
from typing import Any, Final

from crawler.base.notation import Notation
from crawler.content.goods import RATION, TORCH
from crawler.content.rulebook import Rulebook
from crawler.content.terms import DANGER_RESULTS, RARITIES, WILDS_RESULTS
from crawler.engine.procedures import wilds, written
from crawler.engine.procedures.sigil import pool
from crawler.engine.rules import outset
from crawler.play.simulation import verdicts
from crawler.play.simulation.study import Study
from crawler.play.simulation.tally import ENDINGS, MEASURES, Sums, Tally
from crawler.play.simulation.verdicts import Z
from crawler.state.campaign import Campaign
from crawler.state.hours import DAY
from crawler.world.drawn_map import REGIONS

Figure = dict[str, float | None]
"""A `value`, and the `low` and `high` ends of its interval."""

SHARES: Final = ("finished", "died")
"""The measures that are 0 or 1 in each run."""

HOUSE_NOTE: Final = (
    "Only the odds for each pool and region are printed rules. Every other figure also rests on "
    "house rules (time, weather, creatures, the party) and on the autopilot's choices."
)

_OTHER_NOTE: Final = (
    "Only the checks and the speeds are the procedure's. Every other figure also rests on house "
    "rules (fights, Fatigue, the party) and on the autopilot's choices."
)


def share(count: int, of: int) -> Figure:
    """A proportion, with Wilson's interval, which holds up near 0 and 1."""
    seen, z2 = count / of, Z * Z / of
    middle = (seen + z2 / 2) / (1 + z2)
    reach = Z * sqrt(seen * (1 - seen) / of + z2 / (4 * of)) / (1 + z2)
    return _figure(seen, max(0, middle - reach), min(1, middle + reach))


def margin(tally: Tally) -> float:
    """How far the widest of the endings' intervals reaches to either side."""
    shares = (share(tally.endings[ending], tally.sums.count) for ending in ENDINGS)
    return max(abs((f[end] or 0) - (f["value"] or 0)) for f in shares for end in ("low", "high"))


def _spread(values: Counter[tuple[str, int]], measure: str, unit: int = 1) -> Figure:
    """The least values that half of the runs, and 95% of them, do not exceed."""
    counts = sorted((value, n) for (name, value), n in values.items() if name == measure)
    so_far = list(accumulate(n for _, n in counts))

    def at(percent: int) -> float:
        value = counts[bisect_left(so_far, -(-so_far[-1] * percent // 100))][0]
        return value if unit == 1 else round(value / unit, 6)

    return {"median": at(50), "p95": at(95)} if counts else {"median": None, "p95": None}


def _per_run(tally: Tally) -> dict[str, Figure]:
    spreads = (_spread(tally.values, name, DAY if name == "marks" else 1) for name in MEASURES)
    means = _means(tally.sums).items()
    return {name: figure | spread for (name, figure), spread in zip(means, spreads, strict=True)}


def mean(sums: Sums, measure: int, unit: int = 1) -> Figure:
    """A mean, with the normal interval. One run gives no interval, and none gives no mean."""
    n = sums.count
    if n < 2:
        return {"value": sums.totals[measure] / unit if n else None, "low": None, "high": None}
    total = sums.totals[measure]
    reach = Z * sqrt((n * sums.squares[measure] - total * total) / (n - 1)) / n
    return _figure(total / n / unit, (total / n - reach) / unit, (total / n + reach) / unit)


def _figure(value: float, low: float, high: float) -> Figure:
    return {"value": round(value, 6), "low": round(low, 6), "high": round(high, 6)}


def _within(figure: Figure, least: float, most: float = inf) -> Figure:
    return {key: n if n is None else min(max(n, least), most) for key, n in figure.items()}


def _means(sums: Sums, of_differences: bool = False) -> dict[str, Figure]:
    """No interval reaches past what its measure can be."""
    means = {}
    for number, name in enumerate(MEASURES):
        figure = mean(sums, number, DAY if name == "marks" else 1)
        if name not in SHARES:
            figure = figure if of_differences else _within(figure, 0)
        elif not of_differences:
            figure = share(sums.totals[number], sums.count)
        elif sums.count > 1 and not sums.squares[number]:  # no pair differed: the rule of three
            figure = _within(_figure(0, -3 / sums.count, 3 / sums.count), -1, 1)
        else:
            figure = _within(figure, -1, 1)
        means["days" if name == "marks" else name] = figure
    return means


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _encounters(tally: Tally) -> dict[str, dict[str, int]]:
    names, rarities, terrains = Counter[str](), Counter[str](), Counter[str]()
    for (name, rarity, terrain), count in tally.encounters.items():
        names[name] += count
        rarities[rarity] += count
        terrains[terrain] += count
    return {
        "by_rarity": {rarity: rarities[rarity] for rarity in RARITIES},
        "by_creature": _ranked(names),
        "by_terrain": _ranked(terrains),
    }


def _checks(
    tally: Tally, rulebook: Rulebook
) -> dict[str, tuple[dict[str, int], dict[str, Fraction]]]:
    """For each check on each of its terms, such as `Lost 2-in-6`: its results, and their odds."""
    checks: dict[str, tuple[dict[str, int], dict[str, Fraction]]] = {}
    for (name, dice, modifier, chance, target, result), count in sorted(
        tally.throws.items(), key=str
    ):
        terms = written.Terms(Notation(dice), modifier, chance, target)
        odds = written.chances(rulebook.checks[name], terms)
        checks.setdefault(f"{name} {terms}", (dict.fromkeys(odds, 0), odds))[0][result] += count
    return checks


def _to_pack(tally: Tally, campaign: Campaign) -> dict[str, Any]:
    rations, torches = (_spread(tally.survivors, m)["p95"] for m in ("rations_wanted", "torches"))
    party, bulk = outset.muster(campaign), campaign.rulebook.bulk
    wanted = {RATION: rations or 0, TORCH: torches or 0}
    more = sum((number - party.pack.get(name, 0)) * bulk(name) for name, number in wanted.items())
    return {
        "rations": rations,
        "torches": torches,
        "went_dark": round(tally.went_dark / tally.sums.count, 6),
        "fits": more <= party.room(),
    }


def _of_variant(tally: Tally, campaign: Campaign) -> dict[str, Any]:
    runs = tally.sums.count
    by_pool = {
        size: {result: tally.by_pool[size, result] for result in DANGER_RESULTS}
        for size in range(pool.FEWEST, pool.MOST + 1)
        if any(tally.by_pool[size, result] for result in DANGER_RESULTS)
    }
    by_region = {}
    for region in REGIONS:
        results = Counter[str]()
        for total in range(2, 13):
            results[wilds.read(total, region)] += tally.wilds[region, total]
        if results.total():
            by_region[region] = {result: results[result] for result in WILDS_RESULTS}
    exact: dict[str, tuple[dict[Any, int], dict[Any, Fraction]]]
    exact = {f"{size}d6": (by_pool[size], pool.odds(size)) for size in by_pool}
    exact |= {region: (by_region[region], wilds.odds(region)) for region in by_region}
    exact |= (checks := _checks(tally, campaign.rulebook))
    return {
        "runs": runs,
        "danger_rolls": tally.by_pool.total(),
        "by_pool": {str(size): counts for size, counts in by_pool.items()},
        "wilds_rolls": tally.wilds.total(),
        "by_region": by_region,
        "by_check": {name: counts for name, (counts, _) in checks.items()},
        "rates": {
            name: {
                result: share(count, sum(counts.values()))
                | {"exact": round(float(odds[result]), 6)}
                for result, count in counts.items()
            }
            for name, (counts, odds) in exact.items()
        },
        "endings": {
            ending: {"runs": tally.endings[ending], **share(tally.endings[ending], runs)}
            for ending in ENDINGS
        },
        "named_endings": _ranked(tally.named_endings),
        "causes": _ranked(tally.causes),
        "days_to_finish": _within(mean(tally.to_finish, 0, DAY), 0),
        "per_run": _per_run(tally),
        "to_pack": _to_pack(tally, campaign),
        "encounters": _encounters(tally),
        "special_events": _ranked(tally.specials),
        "worst": [
            {"run": run, "days": round(marks / DAY, 2), "cause": cause}
            for marks, run, cause in tally.worst
        ],
    }


def _sensitivity(study: Study) -> list[dict[str, Any]]:
    """Each nudge, from that which changes most."""
    measure = verdicts.what_matters([_means(tally.sums) for tally in study.tallies])
    nudges = []
    for variant, tally in zip(study.job.variants[1:], study.tallies[1:], strict=True):
        setting, _, now = variant.label.partition("=")
        difference = _means(tally.differences, of_differences=True)
        nudge: dict[str, Any] = {
            "setting": setting,
            "from": variant.was,
            "to": now,
            "measure": measure,
        }
        nudges.append(nudge | {"change": difference[measure], "difference": difference})
    return sorted(nudges, key=lambda nudge: -abs(nudge["change"]["value"]))


def summarise(
    study: Study, is_nudged: bool = False, precision: float | None = None
) -> dict[str, Any]:
    """The first variant's figures. Any others are under `variants` or else `sensitivity`."""
    job = study.job
    first = job.variants[0]
    summary = {
        "title": first.campaign.settings.title,
        "seed": job.seed,
        "days": job.days,
        "goal": first.campaign.settings.goal or None,
        "policy": first.policy if isinstance(first.policy, str) else "own",
        "margin": round(max(map(margin, study.tallies)), 6),
        "interrupted": study.tallies[0].sums.count < study.asked,
        **_of_variant(study.tallies[0], first.campaign),
        "house_rules": HOUSE_NOTE if first.campaign.procedures else _OTHER_NOTE,
    }
    if is_nudged:
        summary["sensitivity"] = _sensitivity(study)
    elif len(job.variants) > 1:
        summary["variants"] = [
            {
                "variant": variant.label,
                **_of_variant(tally, variant.campaign),
                "difference": _means(tally.differences, True) if tally.differences.count else None,
            }
            for variant, tally in zip(job.variants, study.tallies, strict=True)
        ]
    return {"answer": verdicts.answer(summary, precision)} | summary
