"""Every module here is found by itself, and holds one subclass of `Want`."""
