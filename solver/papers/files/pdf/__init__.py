"""PDF pages, whose lines, fractions and blanks exist only as positions."""
