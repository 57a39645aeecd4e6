"""Grades of move lists."""
