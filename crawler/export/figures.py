"""A simulation's summary as tables of text, for the terminal and the page alike."""

from collections.abc import Iterator
from itertools import product, zip_longest
from typing import Any, Final, NamedTuple

from crawler.base.words import count
from crawler.play.simulation.summary import SHARES, Figure, share
from crawler.play.simulation.verdicts import form_of

LABELS: Final = {
    "finished": "Finished",
    "died": "Died",
    "days": "Days",
    "steps": "Steps",
    "vitality_lost": "Vitality lost",
    "rations": "Rations used",
    "torches": "Torches used",
    "danger_rolls": "Danger rolls",
    "wilds_rolls": "Wilds rolls",
    "common": "Common encounters",
    "uncommon": "Uncommon encounters",
    "rare": "Rare encounters",
    "special_events": "Special Events",
    "portals_found": "Portals found",
    "portals_taken": "Portals taken",
    "anchors": "Anchors",
    "recursions": "Recursions",
    "times_lost": "Times lost",
    "rations_wanted": "Rations wanted",
}
_ENDINGS: Final = {
    "arrival": "Arrived",
    "victory": "Won",
    "death": "Died",
    "out-of-days": "Out of days",
    "stalled": "Stalled",
}
_SPREAD: Final = ("median", "p95")
_COMPARED: Final = (
    *SHARES,
    "days",
    "vitality_lost",
    "rations",
    "common",
    "uncommon",
    "rare",
    "times_lost",
)


class Figures(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    bars: list[Figure]
    """For a chart: one figure for each row, or none."""
    legend: str = ""


def _cells(figure: Figure, form: str) -> list[str]:
    value, low, high = figure["value"], figure["low"], figure["high"]
    if value is None:
        return ["-", ""]
    return [format(value, form), "" if low is None else f"{low:{form}} to {high:{form}}"]


def heading(summary: dict[str, Any]) -> str:
    cut = " (cut short)" if summary["interrupted"] else ""
    roaming = "" if summary["goal"] else ", roaming with no goal"
    return (
        f"{summary['runs']:,} runs{cut} of up to {summary['days']} days; "
        f"{summary['policy']} autopilot{roaming}; seed {summary['seed']}"
    )


def headlines(summary: dict[str, Any], longest: int) -> Iterator[Figures]:
    """What people want, the most wanted first: how any variants compare, and how runs ended."""
    if nudges := summary.get("sensitivity"):
        yield _ranking(nudges[:longest], len(nudges))
    if variants := summary.get("variants", []):
        yield _side_by_side(variants)
    if any(variant["named_endings"] for variant in variants):
        yield _named_endings(variants)
    for variant in variants[1:]:
        yield _comparison(variants[0], variant)
    yield _labelled(_endings(summary), summary)


def details(summary: dict[str, Any], longest: int) -> list[Figures]:
    """The rest, the least wanted first. `longest` cuts the lists of creatures and causes."""
    return [_labelled(table, summary) for table in _details(summary, longest) if table.rows]


def _labelled(table: Figures, summary: dict[str, Any]) -> Figures:
    first = f" ({summary['variants'][0]['variant']})" if "variants" in summary else ""
    return table._replace(title=table.title + first)


def _details(summary: dict[str, Any], longest: int) -> Iterator[Figures]:
    runs, met = summary["runs"], summary["encounters"]
    yield _rates(summary)
    for title, counts in (
        ("Encounters by creature", met["by_creature"]),
        ("Encounters by terrain", met["by_terrain"]),
        ("Special Events", summary["special_events"]),
        ("Causes of death", summary["causes"]),
        ("The campaign's endings", summary["named_endings"]),
    ):
        shown = list(counts.items())[:longest]
        if rest := list(counts.values())[longest:]:
            shown.append((count(len(rest), "other"), sum(rest)))
        rows = [[name, f"{n:,}", f"{n / runs:.3f}"] for name, n in shown]
        bars: list[Figure] = [
            {"value": n * (name in counts), "low": None, "high": None} for name, n in shown
        ]
        yield Figures(title, ["", "In all", "A run"], rows, bars)

    means = {LABELS[name]: f for name, f in summary["per_run"].items() if name not in SHARES}
    means["Days, if finished"] = summary["days_to_finish"]
    rows = [
        [label, *_cells(f, ".2f"), *(f"{round(f[k], 1):g}" if k in f else "" for k in _SPREAD)]
        for label, f in means.items()
        if f["value"]
    ]
    yield Figures("In a run", ["", "Mean", "95% interval", "Median", "95% within"], rows, [])


def _ranking(nudges: list[dict[str, Any]], of: int) -> Figures:
    """Its bars give the size of each change, whichever way it goes."""
    measure, rows, bars = nudges[0]["measure"], [], []
    for nudge in nudges:
        change = nudge["change"]
        cells = _cells(change, f"+{form_of(measure)}")
        rows.append([nudge["setting"], f"{nudge['from']} to {nudge['to']}", *cells])
        sign = -1 if change["value"] < 0 else 1
        ends = sorted(
            max(0, sign * change[end]) for end in ("low", "high") if change[end] is not None
        )
        bars.append(dict(zip_longest(("value", "low", "high"), [abs(change["value"]), *ends])))
    title = f"What matters most, of {count(of, 'number')} that bear on it"
    return Figures(title, ["", "Nudged", LABELS[measure], "95% interval"], rows, bars)


def _endings(summary: dict[str, Any]) -> Figures:
    endings = summary["endings"]
    unused = "arrival" if endings["victory"]["runs"] else "victory"
    endings = {_ENDINGS[name]: figure for name, figure in endings.items() if name != unused}
    rows = [[label, f"{f['runs']:,}", *_cells(f, ".1%")] for label, f in endings.items()]
    return Figures(
        "How runs ended", ["", "Runs", "Share", "95% interval"], rows, [*endings.values()]
    )


def _rates(summary: dict[str, Any]) -> Figures:
    counts = {f"{size}d6": results for size, results in summary["by_pool"].items()}
    counts |= summary["by_region"] | summary["by_check"]
    rates = [
        (name, result, figure)
        for name, results in summary["rates"].items()
        for result, figure in results.items()
        if (figure["exact"] or figure["value"]) and (result != "no" or "yes" not in results)
    ]
    rows = [
        [f"{name} {result}", f"{counts[name][result]:,}", *_cells(f, ".1%"), f"{f['exact']:.1%}"]
        for name, result, f in rates
    ]
    header = ["", "Times", "Seen", "95% interval", "Exact"]
    bars, legend = [f for *_, f in rates], "A red tick is the exact chance."
    return Figures("The dice, beside their printed odds", header, rows, bars, legend)


def _comparison(first: dict[str, Any], other: dict[str, Any]) -> Figures:
    rows, bars = [], []
    for name in _COMPARED:
        if name not in SHARES and not any(v["per_run"][name]["value"] for v in (first, other)):
            continue
        form = ".1%" if name in SHARES else ".2f"
        sides = [_cells(each["per_run"][name], form)[0] for each in (first, other)]
        rows.append([LABELS[name], *sides, *_cells(other["difference"][name], f"+{form}")])
        bars.append(_against(first["per_run"][name]["value"], other["difference"][name]))
    title = f"{other['variant']} (B) against {first['variant']} (A), on the same seeds"
    legend = "The bar is B and the red tick is A. Where the dark line misses the tick, they differ."
    return Figures(title, ["", "A", "B", "B - A", "95% interval"], rows, bars, legend)


def _against(first: float, difference: Figure) -> Figure:
    """A bar for a figure that differs so much from the first's, on a scale of its own."""
    ends = {key: None if n is None else max(0, first + n) for key, n in difference.items()}
    top = max(first, *(n or 0 for n in ends.values())) or 1
    return {key: None if n is None else n / top for key, n in (ends | {"exact": first}).items()}


def _named_endings(variants: list[dict[str, Any]]) -> Figures:
    names = dict.fromkeys(name for each in variants for name in each["named_endings"])
    rows, bars = [], []
    for name, each in product(names, variants):
        bars.append(share(each["named_endings"].get(name, 0), each["runs"]))
        rows.append([f"{name}: {each['variant']}", *_cells(bars[-1], ".1%")])
    return Figures("The campaign's endings, by variant", ["", "Share", "95% interval"], rows, bars)


def _side_by_side(variants: list[dict[str, Any]]) -> Figures:
    finished = [each["per_run"]["finished"] for each in variants]
    rows = [
        [
            each["variant"],
            *_cells(figure, ".1%"),
            _cells(each["per_run"]["died"], ".1%")[0],
            _cells(each["days_to_finish"], ".1f")[0],
            str(each["to_pack"]["rations"] or "-"),
        ]
        for each, figure in zip(variants, finished, strict=True)
    ]
    header = ["", "Finished", "95% interval", "Died", "Days", "Rations"]
    title = "Side by side, with the days to finish and the rations to pack"
    return Figures(title, header, rows, finished, "The bars are the share that finish.")
