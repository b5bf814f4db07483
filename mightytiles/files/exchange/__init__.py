"""Other programs' maps, and our own exports. Each becomes the keys that a TOML layout has."""
