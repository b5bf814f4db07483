"""Capitals, and fair shares for them."""
