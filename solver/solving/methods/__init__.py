"""Working that is laid out by a taught method. Every line comes from a tree or a grid that can be checked."""
