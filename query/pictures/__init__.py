"""Draw a solution step by step: in the terminal, or as an SVG filmstrip."""
