"""How terrain, water, markers and whole maps look."""
