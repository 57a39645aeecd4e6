"""Hints for a game with no server: a table in one file, its reader, and a page that uses them."""
