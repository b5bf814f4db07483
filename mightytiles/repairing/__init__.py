"""The nearest legal map to a given one."""
