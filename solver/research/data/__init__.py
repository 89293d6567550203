"""Data sets: download, load and split."""
