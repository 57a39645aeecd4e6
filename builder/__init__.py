"""Make tables and store them in the database, or remove them."""

from .building import build, remove

__all__ = ["build", "remove"]
