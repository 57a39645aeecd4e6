"""What a position is and how it is kept: rules, notations and the store. Nothing here is public."""

__all__: list[str] = []
