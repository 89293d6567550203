"""Searching, summarising, auditing and exporting a data set."""
