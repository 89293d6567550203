"""Exact numbers, expressions, and the records that every other package passes on."""
