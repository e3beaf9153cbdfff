"""A simulation's summary on the terminal."""

from typing import Any

from rich.table import Table
from rich.text import Text

from crawler.reports import figures
from crawler.terminal.look import Look


def show(summary: dict[str, Any]) -> None:
    console = Look().console
    for title, header, rows, _ in figures.tables(summary, longest=6):
        table = Table(box=None, header_style="dim", pad_edge=False)
        for number, head in enumerate(header):
            table.add_column(head, justify="right" if number else "left", overflow="fold")
        for row in rows:
            table.add_row(*map(Text, row))
        console.print(Text(title, "bold"), table, Text())
    console.print(Text(f"{summary['title']}: {figures.heading(summary)}.", "bold"))
    for worst in summary["worst"][:1]:
        again = f"--seed {summary['seed']} --reopen {worst['run']} --save worst"
        console.print(f"The soonest death was run {worst['run']}. To keep it, add: {again}")
    console.print(Text(summary["house_rules"], "dim"))
