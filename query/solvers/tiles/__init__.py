"""What the two tile puzzles share. `solver`, `sampler` and `export` are the ways in.

`solver` sends a board of up to 10 cells to its `full_table` (`bulk` for arrays), one whose proof is
usually in reach to the `exact` search, and one whose goal has equal tiles to `alike`. `walks`
samples boards beyond a table.

Any other board goes to `any_size`, which closes a `bracket` on its distance: from above by
`shortening` a line with one `beam` after another, and from below by `deepening`, with an
`optional_table` if the shape has one. `space` says what a puzzle must provide for that.
"""
