"""The stored tables, as questions use them."""
