"""Make tables and store them in the database."""

from .building import build

__all__ = ["build"]
