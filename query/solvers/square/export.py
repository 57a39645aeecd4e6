"""The square exports its full tables, and nothing else."""

from ..tiles.export import plan

__all__ = ["plan"]
