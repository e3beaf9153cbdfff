"""A summary's answer, in a sentence or two."""

from collections.abc import Sequence
from typing import Any, Final

from crawler.base.words import count

_OF_MANY: Final = 1.7
"""An interval is widened so much for the greatest of some fifty nudges, which luck has had fifty
chances to make great. That is Bonferroni's correction: 3.3 standard errors, and not 1.96."""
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


def answer(summary: dict[str, Any]) -> str:
    if "sensitivity" in summary:
        return _of_nudges(summary["sensitivity"])
    return _of_variants(summary["variants"]) if "variants" in summary else _of_one(summary)


def _of_one(summary: dict[str, Any]) -> str:
    finished, died = (summary["per_run"][name]["value"] for name in ("finished", "died"))
    days, pack = summary["days_to_finish"]["value"], summary["to_pack"]
    told = f"{finished:.0%} of parties finish, in {days:.1f} days on average, and " if days else ""
    told += f"{died:.0%}{'' if days else ' of parties'} die"
    told += f" (give or take {summary['margin']:.1%})."
    if pack["rations"] is None:
        return told
    rations, torches = count(pack["rations"], "ration"), count(pack["torches"], "torch", "torches")
    more = "more than " if pack["went_dark"] > 0.05 else ""  # they would have burnt more
    return f"{told} Pack {rations} and {more}{torches} to be 95% safe."


def _of_variants(variants: list[dict[str, Any]]) -> str:
    measure = what_matters([each["per_run"] for each in variants])
    sign, form = -1 if measure == "finished" else 1, form_of(measure)
    best, second, *_ = sorted(variants, key=lambda each: sign * each["per_run"][measure]["value"])
    a, b = best["per_run"][measure], second["per_run"][measure]
    figures = f"{_MEASURED[measure]} is {a['value']:{form}}, against {b['value']:{form}}"
    if variants[0] is best or variants[0] is second:  # then their runs were paired
        is_clear = _is_clear((best["difference"] or second["difference"])[measure])
    else:
        is_clear = a["low"] is not None and (a["low"] > b["high"] or a["high"] < b["low"])
    if is_clear:
        return f"{best['variant']} does best: {figures} for {second['variant']}."
    return f"These runs cannot tell {best['variant']} from {second['variant']}: {figures}."


def _of_nudges(nudges: list[dict[str, Any]]) -> str:
    if not nudges:
        return "No number that was nudged changes these journeys."
    top = nudges[0]
    measure, change = top["measure"], top["change"]
    told = f"from {top['from']} to {top['to']}, it moves {_MEASURED[measure]}"
    told += f" by {change['value']:+{form_of(measure)}}"
    if _is_clear(change, _OF_MANY):
        return f"{top['setting']} matters most: {told}."
    return f"No number stands out from luck in so few runs. The first is {top['setting']}: {told}."


def _is_clear(change: dict[str, Any], widened: float = 1) -> bool:
    """Whether a difference is more than luck."""
    if change["low"] is None:
        return False
    reach = max(change["high"] - change["value"], change["value"] - change["low"])
    return bool(abs(change["value"]) > widened * reach)
