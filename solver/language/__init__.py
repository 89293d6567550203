"""Numerals, quantities and units in a sentence."""
