"""Data sets, training, evaluation and the study of failures."""
