"""The tree-structured equation generator (Lu 2019, chapter 3) and its search."""
