"""Boards as people write them: the decoration comes off, and rows of words are left."""
