"""What can be wrong with a roll table: overlaps, gaps, and calls that go nowhere or never end."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from math import inf

from crawler.base.errors import Malformed
from crawler.base.names import name_key, quote, unknown
from crawler.base.notation import Notation, looks_like_dice
from crawler.base.rolling import DEEPEST, MOST_ROLLS, Tables
from crawler.base.tables import CALL, OPEN_END, Row, Table
from crawler.files import ranges
from crawler.files.findings import Findings, at_line


def stand_in(name: str) -> Table:
    """Holds the place of a table that cannot be read, so that calls to it are not blamed too."""
    return Table(name, Notation("1"), [])


def _gaps(table: Table) -> Iterator[tuple[int, int, list[Row]]]:
    """Each run of totals that the dice can roll and no row holds, with the rows beside it."""
    lowest, highest = table.dice.span()
    totals, covered, before = ranges.totals(table.dice), lowest - 1, None
    for row in [*table.rows, None]:
        low, high = covered + 1, min(row.low - 1, highest) if row else highest
        missed = totals[bisect_left(totals, low) : bisect_right(totals, high)]
        if low <= high and missed:
            yield missed[0], missed[-1], [each for each in (before, row) if each]
        if row and row.high >= covered:
            covered, before = row.high, row


def check_rows(table: Table, file: object, findings: Findings) -> None:
    title = f"table {quote(table.name)}"
    gaps = list(_gaps(table))
    lowest, highest = table.dice.span()
    if not any(row.low <= highest and row.high >= lowest for row in table.rows):
        findings.problem(f"{file}, {title}", f"{table.dice} can roll no row. Mend the dice.")
    elif table.loose and gaps:
        findings.warn(
            f"{file}, {title}", f"{table.dice} can miss every row. A miss is rolled again."
        )
    elif not table.loose:
        for low, high, rows in gaps:
            row, beside = rows[-1], " and ".join(map(str, rows))
            missing = str(low) if low == high else f"{low}-{high}"
            findings.problem(
                f"{at_line(file, row.line)}, {title}",
                f"no row holds {missing}, which {table.dice} can roll (see {beside}). "
                "Add a row, or widen one.",
            )
        _check_overlaps(table, file, findings)
        # An open end shows that a modifier is meant to be added.
        if highest < table.rows[-1].low <= table.rows[-1].high < OPEN_END:
            said = f"{table.dice} stops at {highest}, so row {table.rows[-1]} needs a modifier."
            findings.warn(f"{file}, {title}", said)
    for row in table.rows:
        for call in CALL.finditer(row.text):
            try:
                if looks_like_dice(call[1]):
                    Notation(call[1])
            except Malformed as error:
                findings.problem(f"{at_line(file, row.line)}, {title}, row {row}", str(error))


def _check_overlaps(table: Table, file: object, findings: Findings) -> None:
    furthest = table.rows[0]
    for row in table.rows[1:]:
        if row.low <= furthest.high:
            findings.problem(
                f"{at_line(file, row.line)}, table {quote(table.name)}",
                f"rows {furthest} and {row} both hold {row.low}. Shorten one of them.",
            )
        furthest = max(furthest, row, key=lambda each: each.high)


def check_calls(
    mine: Iterable[Table], tables: Tables, file_of: Callable[[Table], object], findings: Findings
) -> None:
    """Check that each of some tables calls only tables that exist, and can come to an end."""
    mine = list(mine)
    for table in mine:
        for row in table.rows:
            for name in row.calls():
                if name not in tables and not findings.is_full:
                    where = f"{at_line(file_of(table), row.line)}, table {quote(table.name)}"
                    said = unknown(name, (each.name for each in tables), "table")
                    findings.problem(f"{where}, row {row}", said)

    fewest = _fewest_rolls(tables)
    for table in mine:
        where = f"{file_of(table)}, table {quote(table.name)}"
        rolls = [own + sum(fewest[call] for call in calls) for own, calls in _ways(table, tables)]
        if fewest[name_key(table.name)] == inf:
            findings.problem(
                where,
                f"every row calls tables for ever, or more than {DEEPEST} deep. "
                "Give one of them a row that calls none.",
            )
        elif any(MOST_ROLLS < each < inf for each in rolls):
            findings.problem(where, f"a row takes over {MOST_ROLLS:,} rolls. Call fewer.")


def _fewest_rolls(tables: Tables) -> dict[str, float]:
    """The fewest rolls in which each table can end, going one call deeper each round."""
    ways = {name_key(table.name): _ways(table, tables) for table in tables}
    fewest = dict.fromkeys(ways, inf)
    for _ in range(DEEPEST):
        before, fewest = (
            fewest,
            {
                name: min(
                    (own + sum(fewest[call] for call in calls) for own, calls in rows), default=inf
                )
                for name, rows in ways.items()
            },
        )
        if fewest == before:
            break
    return fewest


def _ways(table: Table, tables: Tables) -> set[tuple[int, tuple[str, ...]]]:
    """For each row that can come up, its own rolls and the tables that it calls."""
    lowest, highest = table.dice.span()
    rows = [row for row in table.rows if row.low <= highest and row.high >= lowest]
    if not rows:  # which has been reported already
        return {(1, ())}
    return {
        (
            1 + sum(looks_like_dice(call[1]) for call in CALL.finditer(row.text)),
            tuple(name_key(name) for name in row.calls() if name in tables),
        )
        for row in rows
        if not row.rolls_again()
    }
