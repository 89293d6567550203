"""Why a model misses: classes of failure, slices, tags and comparisons."""
