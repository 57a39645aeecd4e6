"""The sliding puzzles above a full table. `solver` and `sampler` are the ways in.

For 11 to 16 cells, `solver` tries `near`, in plain Python, and then `table_search`. That is IDA*
with the kernel of `single_search` or `multi_search`, which both walk a tree (`tree_kernels`) along
the moves that a `machine` allows.

For larger boards, `space` gives `tiles.any_size` its parts: `constructive` for a first line,
`scoring` for the beams that shorten it, and `tableless_search` or the 5x5's `placement_search` for
the bound.
"""
