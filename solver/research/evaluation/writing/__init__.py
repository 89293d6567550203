"""Scoring the question writer against the questions that problems really ask."""
