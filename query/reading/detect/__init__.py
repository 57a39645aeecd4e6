"""Guess how a file is written, from a sample of it. Everything else follows the plan."""
