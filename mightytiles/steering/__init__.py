"""Bring a legal map round to what is wanted of it, by small changes that keep it legal."""
