"""A summary's answer, in a sentence or two."""

from collections.abc import Iterator, Sequence
from math import ceil, hypot, sqrt
from typing import Any, Final

from crawler.base.words import count

Z: Final = 1.959964
"""The standard errors to either side of a 95% interval."""
_OF_MANY: Final = 1.7
"""An interval is widened so much for the greatest of some fifty nudges, which luck has had fifty
chances to make great. That is Bonferroni's correction: 3.3 standard errors, and not 1.96."""
_WORTH_A_WORD: Final = 0.05
"""The share of runs from which an ending is mentioned."""
_FEWEST_TO_PACK_BY: Final = 20
"""Runs. Of fewer, even the hungriest is no 95th percentile."""
_MEASURED: Final = {
    "finished": "the share that finish",
    "died": "the share that die",
    "vitality_lost": "the Vitality lost",
}


def what_matters(means: Sequence[dict[str, Any]]) -> str:
    """The first measure that can tell runs apart: not one that all or none of them reach."""
    for name in "finished", "died":
        values = {each[name]["value"] for each in means}
        if values not in ({0}, {1}):
            return name
    return "vitality_lost"


def form_of(measure: str) -> str:
    return ".2f" if measure == "vitality_lost" else ".1%"


def answer(summary: dict[str, Any], precision: float | None = None) -> str:
    """Give the `precision` if one was asked for."""
    if "sensitivity" in summary:
        told = [_of_nudges(summary["sensitivity"])]
    elif "variants" in summary:
        told = [_of_variants(summary["variants"]), _of_named_endings(summary["variants"])]
    else:
        told = [_of_one(summary), *_of_unfinished(summary), _of_packing(summary)]
    first = _of_precision(summary, precision) if precision else ""
    return " ".join(filter(None, [first, *told]))


def _of_precision(summary: dict[str, Any], wanted: float) -> str:
    runs, asked = count(summary["runs"], "run"), f"{100 * wanted:g}%"
    if summary["margin"] <= wanted:
        return f"It took {runs} to know each ending's share to within {asked}."
    return f"After {runs} the endings are known to within {summary['margin']:.1%}, not {asked}."


def _of_one(summary: dict[str, Any]) -> str:
    finished, died = (summary["per_run"][name] for name in ("finished", "died"))
    deaths = f"die ({died['low']:.0%} to {died['high']:.0%})."
    if days := summary["days_to_finish"]["value"]:
        arrivals = f"{finished['value']:.0%} of parties finish, in {days:.1f} days on average"
        return f"{arrivals}, and {died['value']:.0%} {deaths}"
    return f"{died['value']:.0%} of parties {deaths}"


def _of_unfinished(summary: dict[str, Any]) -> Iterator[str]:
    late, stalled = (summary["endings"][name]["value"] for name in ("out-of-days", "stalled"))
    if summary["goal"] and late >= _WORTH_A_WORD:
        days = count(summary["days"], "day")
        yield f"{late:.0%} are still on the way after {days}: raise --days to see them through."
    if stalled >= _WORTH_A_WORD:
        yield f"In {stalled:.0%} the autopilot gave up."


def _of_packing(summary: dict[str, Any]) -> str:
    pack, endings = summary["to_pack"], summary["endings"]
    if summary["runs"] - endings["stalled"]["runs"] < _FEWEST_TO_PACK_BY or pack["rations"] is None:
        return ""
    rations, torches = count(pack["rations"], "ration"), count(pack["torches"], "torch", "torches")
    more = "more than " if pack["went_dark"] > _WORTH_A_WORD else ""  # they would have burnt more
    told = f"Pack {rations} and {more}{torches} to be 95% safe from running out."
    return told if pack["fits"] else f"{told} The pack cannot hold so much: forage, or buy."


def _of_variants(variants: list[dict[str, Any]]) -> str:
    measure = what_matters([each["per_run"] for each in variants])
    sign, form = -1 if measure == "finished" else 1, form_of(measure)
    best, second, *rest = sorted(
        variants, key=lambda each: sign * each["per_run"][measure]["value"]
    )
    a, b = best["per_run"][measure]["value"], second["per_run"][measure]["value"]
    figures = f"{_MEASURED[measure]} is {a:{form}}, against {b:{form}}"
    if _is_clear(gap := _gap(best, second, measure)):
        told = f"{best['variant']} does best: {figures} for {second['variant']}."
    else:
        told = f"These runs cannot tell {best['variant']} from {second['variant']}: {figures}."
        if gap["value"] and gap["low"] is not None:
            runs = best["runs"] * 2 * (_reach(gap) / gap["value"]) ** 2  # for 4 chances in 5
            told += f" A gap of that size takes about {ceil(runs / 100) * 100:,} runs to show."
    if rest and _is_clear(_gap(best, worst := rest[-1], measure)):
        figure = worst["per_run"][measure]["value"]
        told += f" {worst['variant']}, at {figure:{form}}, is clearly behind {best['variant']}."
    return told


def _gap(one: dict[str, Any], other: dict[str, Any], measure: str) -> dict[str, Any]:
    """The difference between two variants. Only with the first variant are runs paired."""
    if not (one["difference"] and other["difference"]):
        paired: dict[str, Any] = (one["difference"] or other["difference"])[measure]
        return paired
    a, b = one["per_run"][measure], other["per_run"][measure]
    if a["low"] is None:
        return {"value": a["value"] - b["value"], "low": None, "high": None}
    value, reach = a["value"] - b["value"], hypot(_reach(a), _reach(b))
    return {"value": value, "low": value - reach, "high": value + reach}


def _of_named_endings(variants: list[dict[str, Any]]) -> str:
    """Of the campaign's own endings, the one that differs most, if that is more than luck."""
    runs, told, widest = variants[0]["runs"], "", 0.0
    for name in dict.fromkeys(name for each in variants for name in each["named_endings"]):
        shares = {each["variant"]: each["named_endings"].get(name, 0) / runs for each in variants}
        most, least = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
        gap = shares[most] - shares[least]
        if gap > max(widest, _OF_MANY * Z * sqrt(0.5 / runs)):  # the widest that luck can be
            told = f"“{name}” ends {shares[most]:.0%} of runs with {most}"
            told, widest = f"{told}, and {shares[least]:.0%} with {least}.", gap
    return told


def _of_nudges(nudges: list[dict[str, Any]]) -> str:
    if not nudges:
        return "No number that was nudged changes these journeys."
    top = nudges[0]
    measure, change = top["measure"], top["change"]
    told = f"from {top['from']} to {top['to']}, it moves {_MEASURED[measure]}"
    told += f" by {change['value']:+{form_of(measure)}}"
    if _is_clear(change, _OF_MANY):
        return f"{top['setting']} matters most: {told}."
    return "No number stands out from luck in so few runs, so their order may be chance."


def _reach(figure: dict[str, Any]) -> float:
    return float(max(figure["high"] - figure["value"], figure["value"] - figure["low"]))


def _is_clear(change: dict[str, Any], widened: float = 1) -> bool:
    """Whether a difference is more than luck."""
    return change["low"] is not None and abs(change["value"]) > widened * _reach(change)
