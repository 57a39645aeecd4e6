"""The sliding puzzles above a full table. `solver` and `sampler` are the ways in.

For 11 to 16 cells, `solver` tries `near`, in plain Python, and then `table_search`. That gives
`tiles.deepening` its slices, with the kernel of `pattern_search` or `multi_search`. Both walk a
tree (`tree_kernels`) along the moves that a `machine` allows.

For larger boards, `space` gives `tiles.any_size` its parts: `constructive` for a first line,
`scoring` for the beams that shorten it, and `tableless_search` or, on the 5x5, `pattern_search` for
the bound. A beam's score is `base_score` plus a learned weight for each of the `features`, which
`windows` reads and `course` trains.
"""
