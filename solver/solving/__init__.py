"""From an Item to a Solution, by exact rules or by the generator."""
