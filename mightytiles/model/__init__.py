"""A map, and all that is kept with it."""
