"""The solvers. `solver` is their interface, and `analysis` has the questions that follow from it.

Each puzzle has a folder, which `parts` loads by name. `tiles` is what `slide` and `square` share.
"""
