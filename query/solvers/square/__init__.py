"""The squares above a full table. `solver` and `sampler` are the ways in.

The 4x4 has a class table. `stored_layers` reads it in the file, for one question; `layers` holds it
in memory, and `bulk` answers arrays from that. A board beyond the table goes to `outward_search`,
whose `outward_kernels` try the lines that `ordering` allows and test their ends with the `sieve`.

For other shapes, `space` gives `tiles.any_size` its parts: `constructive` for a first line,
`scoring` for the beams that shorten it, and `tableless_search` for the bound. That search and its
`goal_filter` both go through the boards by `tableless_walk`. A beam's score has a learned
weight for each of the `features`, which `course` trains.
"""
