"""A simulation, written to a file: its summary, a row for each run, or a page."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, Final

from crawler.export import figures, records
from crawler.files.outputs import Output
from crawler.play.simulation.batches import Batch, Job
from crawler.play.simulation.study import Study
from crawler.play.simulation.tally import Run

ROWS: Final = (".csv", ".db", ".sqlite")
ENDINGS: Final = (".html", ".json", *ROWS)
_MOST_MAPPED: Final = 8
"""Variants."""
_HEADER: Final = ("variant", *Run._fields)


def _rows(job: Job, batch: Batch) -> list[tuple[object, ...]]:
    """Run by run, so that the order does not depend on the size of a batch."""
    return [
        (variant.label, *run)
        for same_seed in zip(*batch.rows, strict=True)
        for variant, run in zip(job.variants, same_seed, strict=True)
    ]


@contextmanager
def row_writer(output: Output, job: Job) -> Iterator[Callable[[Batch], object]]:
    """Writes each batch as it comes. The file takes its name only when the block ends well."""
    with output.drafting() as draft:
        if output.ending == ".csv":
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.write(records.BOM + records.csv_lines([_HEADER]))
                yield lambda batch: file.write(records.csv_lines(_rows(job, batch)))
            return
        from sqlite_utils import Database

        from crawler.saves.save_file import guarded

        with guarded(output.path), closing(Database(draft)) as db, db.atomic():
            table = db.table("runs")
            table.create({"variant": str, **Run.__annotations__}, pk=("run", "variant"))
            yield lambda batch: table.insert_all([_HEADER, *_rows(job, batch)])


def _heat_maps(study: Study, variants: int) -> dict[str, str]:
    """Those of one kind stand together, on one scale, so that variants can be compared."""
    from crawler.export import heat_maps

    tallies, runs, maps = study.tallies[:variants], study.tallies[0].sums.count, {}
    for title, unit, counted in (
        ("Where parties walk", "Entries", [tally.walked for tally in tallies]),
        ("Where they meet trouble", "Encounters", [tally.troubled for tally in tallies]),
        ("Where they die", "Deaths", [tally.died for tally in tallies]),
    ):
        most = max(max(counts.values(), default=0) for counts in counted)
        for (label, campaign, *_), counts in zip(study.job.variants, counted, strict=False):
            if counts:
                picture = heat_maps.draw(campaign, counts, runs, unit, most)
                maps[f"{title} ({label})" if label else title] = picture
    return maps


def page(study: Study, summary: dict[str, Any], command: str, reopening: str) -> str:
    """`command` would make this study again, and `reopening` would play its soonest death."""
    from crawler.export.page import templates

    maps = _heat_maps(study, _MOST_MAPPED if "variants" in summary else 1)
    return (
        templates()
        .get_template("study.html")
        .render(
            summary=summary,
            heading=figures.heading(summary),
            leading=figures.headlines(summary, longest=40),
            command=command,
            reopening=reopening,
            maps=maps,
            following=figures.details(summary, longest=20)[::-1],
        )
    )
