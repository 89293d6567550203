"""Training the question writer."""
