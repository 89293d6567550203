"""The Solve page: from a pasted sheet to a reviewed answer key."""
