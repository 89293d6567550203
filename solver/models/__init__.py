"""The networks, their search, their traces and their checkpoints."""
