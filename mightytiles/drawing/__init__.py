"""Map art as plain shapes, with an SVG and a PDF back end."""
