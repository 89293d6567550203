"""From files and pasted text to problems with quantities and units."""
