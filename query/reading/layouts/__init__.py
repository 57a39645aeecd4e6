"""How each family of puzzles lays its boards out in text."""
