"""Inventory files."""
