"""PDF files, as the glyphs and drawings that `page_layout` reads."""
