"""Layout files."""
