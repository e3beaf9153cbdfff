"""What can be wrong with a roll table: overlaps, gaps, and calls that go nowhere or never end."""

from collections.abc import Callable, Iterable, Iterator

from crawler.errors import Malformed
from crawler.formats.findings import Findings, at_line
from crawler.names import fold, quote, unknown
from crawler.notation import Notation, looks_like_dice
from crawler.tables import CALL, DEEPEST, Row, Table, Tables

_MOST_TOTALS = 100_000


def _totals(dice: Notation) -> list[int] | None:
    """Every total in order, for dice that skip some (d66, 2d6x10). None if they skip none."""
    if all(abs(term.times) == 1 for term in dice.terms):
        return None
    totals = {dice.constant}
    for number, sides, times, keep in dice.terms:
        kept = abs(keep) or number
        if len(totals) * kept * sides > _MOST_TOTALS:
            return None
        totals = {
            total + each * times for total in totals for each in range(kept, kept * sides + 1)
        }
    return sorted(totals)


def _gaps(table: Table) -> Iterator[tuple[int, int, Row]]:
    """Each run of totals that the dice can roll and no row holds, with the row beside it."""
    lowest, highest = table.dice.span()
    totals, covered = _totals(table.dice), lowest - 1
    for row in [*table.rows, None]:
        low, high = covered + 1, min(row.low - 1, highest) if row else highest
        if low <= high:
            missed = [low, high] if totals is None else [t for t in totals if low <= t <= high]
            if missed:
                yield missed[0], missed[-1], row or table.rows[-1]
        covered = max(covered, row.high) if row else covered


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
        for low, high, row in gaps:
            before = [other for other in table.rows if other.high < low][-1:]
            beside = " and ".join(str(each) for each in dict.fromkeys([*before, row]))
            missing = str(low) if low == high else f"{low}-{high}"
            findings.problem(
                f"{at_line(file, row.line)}, {title}",
                f"no row holds {missing}, which {table.dice} can roll (see {beside}). "
                "Add a row, or widen one.",
            )
        _check_overlaps(table, file, findings)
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
                if name not in tables:
                    where = f"{at_line(file_of(table), row.line)}, table {quote(table.name)}"
                    said = unknown(name, (each.name for each in tables), "table")
                    findings.problem(f"{where}, row {row}", said)

    # Round by round, find the tables that can end within that many calls.
    ended: set[str] = set()
    needs = {fold(table.name): _needs(table, tables) for table in tables}
    for _ in range(DEEPEST):
        ended |= {name for name, ways in needs.items() if any(way <= ended for way in ways)}
    for table in mine:
        if fold(table.name) not in ended:
            findings.problem(
                f"{file_of(table)}, table {quote(table.name)}",
                f"every row calls tables for ever, or more than {DEEPEST} deep. "
                "Give one of them a row that calls none.",
            )


def _needs(table: Table, tables: Tables) -> set[frozenset[str]]:
    """For each row that can come up, the tables that must end if it is to."""
    lowest, highest = table.dice.span()
    return {
        frozenset(fold(name) for name in row.calls() if name in tables)
        for row in table.rows
        if not row.rolls_again() and row.low <= highest and row.high >= lowest
    }
