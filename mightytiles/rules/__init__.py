"""The checker: what is legal, and what is fair."""
