"""Cells, edges, outlines and the rim."""
