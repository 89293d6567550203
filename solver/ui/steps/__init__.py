"""The Step by step page: one decode, a choice at a time."""
