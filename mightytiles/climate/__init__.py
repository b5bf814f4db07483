"""Cragg's world generator: one module a pass."""
