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


def page(study: Study, summary: dict[str, Any]) -> str:
    from crawler.export import heat_maps
    from crawler.export.page import templates

    (label, campaign, *_), tally = study.job.variants[0], study.tallies[0]
    places = {
        "Where parties walk": (tally.walked, "Entries"),
        "Where they meet trouble": (tally.troubled, "Encounters"),
        "Where they die": (tally.died, "Deaths"),
    }
    maps = {
        (f"{title} ({label})" if label else title): heat_maps.draw(
            campaign, counts, summary["runs"], unit
        )
        for title, (counts, unit) in places.items()
        if counts
    }
    return (
        templates()
        .get_template("study.html")
        .render(
            summary=summary,
            heading=figures.heading(summary),
            leading=figures.headlines(summary),
            maps=maps,
            following=figures.details(summary, longest=20)[::-1],
        )
    )
