"""The page with its own Python, as one file and as a static site."""
