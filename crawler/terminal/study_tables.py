"""A simulation's summary on the terminal."""

from typing import Any

from rich.table import Table
from rich.text import Text

from crawler.export import figures
from crawler.terminal.look import Look


def show(summary: dict[str, Any], reopening: str) -> None:
    """`reopening` is the command that would play the soonest death again."""
    console = Look().console
    console.print(Text(summary["answer"], "bold"))
    console.print(f"\n{summary['title']}")
    console.print(f"{figures.heading(summary)}.\n{summary['house_rules']}\n")
    # The headlines come last, where a terminal leaves them on the screen.
    tables = [*figures.details(summary, 6), *reversed(list(figures.headlines(summary, 15)))]
    for title, header, rows, *_ in tables:
        table = Table(box=None, header_style="dim", pad_edge=False)
        for number, head in enumerate(header):
            table.add_column(head, justify="right" if number else "left", overflow="fold")
        for row in rows:
            table.add_row(*map(Text, row))
        console.print(Text(title, "bold"), table, Text())
    console.print(Text(summary["answer"], "bold"))
    if reopening:
        console.print("To read the soonest death:")
        console.print(reopening, soft_wrap=True)
