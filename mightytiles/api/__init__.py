"""Whole jobs. The commands and the web page are thin wrappers round these."""
