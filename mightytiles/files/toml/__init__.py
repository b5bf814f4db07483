"""TOML, as values and as text."""
