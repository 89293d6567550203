"""Finding the quantities in a problem, and bringing them to the units that it is worked in."""
