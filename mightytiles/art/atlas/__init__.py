"""The map as one landscape. Its hexes have a radius of 100, and points are complex numbers."""
