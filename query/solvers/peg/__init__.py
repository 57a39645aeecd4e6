"""Peg solitaire. `solver`, `sampler` and `arrays` are the ways in.

`solver` looks a position up if the database has its `table`. Otherwise, and for chains and counts,
it puts what is known of each position in one of the `claims`, and `proof` settles them by ever
wider runs of one search, the `sweep`. `game` and `results` have what they all share.

A narrow sweep runs in `plain` Python. A wide one is `compiled`: `packing` and `compiled_game` give
it the rules as arrays, `position_kernels` the moves, `hash_set` its sets, and `workspace` threads
and memory. It is pruned by `regions`, and by a table or the `pagodas` that `pagoda_kernels` find.
`small_boards` runs the plain sweep in a kernel, for a batch of boards of few pegs.
"""
