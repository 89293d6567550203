"""The thesis's sequence-to-sequence baseline."""
