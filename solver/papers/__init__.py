"""From files and pasted text to a Paper of Items."""
