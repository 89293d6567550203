"""Marking a class's answers against a key.

columns -> headings -> grids -> classes -> marker (with mistakes) -> report -> workbook, word
"""
