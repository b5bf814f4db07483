"""Terrains, faces, inventories, and matching faces to tiles."""
