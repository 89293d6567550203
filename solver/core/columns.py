"""A column sum (竖式, 直式) as a grid, which each export typesets in its own way."""

from solver.core.records import Many, Record


class ColumnRow(Record):
    cells: Many[str]
    """A digit, a digit with its point (`3.`), a sign, or nothing. Every row of a grid has as many."""
    is_small: bool = False
    """Carries, or the dots that mark borrowing."""
    rule_from: int | None = None
    """A line runs under the row, from this cell to the last."""
    struck: Many[int] = ()
    """Cells that are crossed out: a product's final zeros."""


class ColumnSum(Record):
    """In long division the first row is the quotient, ruled, and the second has the cell `)`."""

    caption: str = ""
    """`验算：`"""
    rows: Many[ColumnRow]

    @property
    def lines(self) -> list[str]:
        """For a fixed-width font, two characters to a cell."""
        lines = [self.caption] if self.caption else []
        for row in self.rows:
            lines.append("".join(cell.ljust(2) for cell in row.cells).rstrip())
            if row.rule_from is not None:
                lines.append("  " * row.rule_from + "-" * (2 * (len(row.cells) - row.rule_from) - 1))
        return list(filter(None, lines))
