"""Plain shapes and text, with SVG and PDF back ends."""
