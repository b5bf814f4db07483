"""Planets of 20 triangles, and the nested hexes inside them."""
