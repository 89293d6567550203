"""Glyphs and drawings on a page, as text. Lines, fractions and blanks exist there only as positions."""
